# Each of these has to be one file, so it is the shared parts and its own.
joined = {
  'opencode-plugin.js': ['plugins/forward.js', 'plugins/opencode.js'],
  'dsh-plugin.js': ['plugins/forward.js', 'plugins/dsh.js'],
  'gnome-43.js': ['gnome/43.js', 'reporter.js', 'gnome/extension.js'],
  'gnome-45.js': ['gnome/45.js', 'reporter.js', 'gnome/extension.js'],
  'kwin-script.js': ['reporter.js', 'kwin/script.js'],
}
foreach name, parts : joined
  custom_target(
    input: parts,
    output: name,
    command: ['cat', '@INPUT@'],
    capture: true,
    build_by_default: true,
    install: true,
    install_dir: libexec_dir,
  )
endforeach

# Portals know a program by this file.
i18n = import('i18n')
i18n.merge_file(
  input: 'app.perch.Perch.desktop.in',
  output: 'app.perch.Perch.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)
i18n.merge_file(
  input: 'app.perch.Perch.metainfo.xml.in',
  output: 'app.perch.Perch.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

icons_dir = get_option('datadir') / 'icons/hicolor'
install_data('icons/app.perch.Perch.svg', install_dir: icons_dir / 'scalable/apps')
install_data('icons/app.perch.Perch-symbolic.svg', install_dir: icons_dir / 'symbolic/apps')

subdir('completions')
if has['wayland'] or has['chat']
  subdir('protocols')
endif
subdir('sounds')
subdir('voices')
