wayland_scanner = find_program('wayland-scanner')
packaged = dependency('wayland-protocols').get_variable('pkgdatadir')

protocol_sources = []
foreach xml : files(
  'cursor-shape.xml',
  'ext-idle-notify.xml',
  'kde-idle.xml',
  'wlr-layer-shell.xml',
  packaged / 'stable/viewporter/viewporter.xml',
  packaged / 'stable/xdg-shell/xdg-shell.xml',
  packaged / 'staging/fractional-scale/fractional-scale-v1.xml',
  packaged / 'unstable/xdg-decoration/xdg-decoration-unstable-v1.xml',
  packaged / 'unstable/xdg-output/xdg-output-unstable-v1.xml',
)
  foreach kind, suffix : {'client-header': 'h', 'private-code': 'c'}
    protocol_sources += custom_target(
      input: xml,
      output: '@BASENAME@.' + suffix,
      command: [wayland_scanner, kind, '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endforeach
protocol_include = include_directories('..')
