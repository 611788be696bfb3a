look_dependencies = [cairo, chat, libm]
foreach name : [
  'gdk-pixbuf-2.0',
  'gio-unix-2.0',
  'wayland-client',
  'xcb',
  'xcb-composite',
  'xcb-shape',
]
  look_dependencies += dependency(name, include_type: 'system')
endforeach

executable(
  'perch-look',
  files(
    '../platform/capture/portal.c',
    '../platform/capture/wayland.c',
    '../platform/capture/x11.c',
    'main.c',
    'picture.c',
  ),
  protocol_sources,
  include_directories: protocol_include,
  dependencies: look_dependencies,
  install: true,
  install_dir: libexec_dir,
)
