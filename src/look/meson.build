picture_dependencies = [ipc, libm, dependency('gdk-pixbuf-2.0', include_type: 'system')]
screen_picture = declare_dependency(
  link_with: static_library('screen_picture', 'picture.c', dependencies: picture_dependencies),
  dependencies: picture_dependencies,
)

look_dependencies = [cairo, chat, screen_picture]
foreach name : ['gio-unix-2.0', 'wayland-client', 'xcb', 'xcb-composite', 'xcb-shape']
  look_dependencies += dependency(name, include_type: 'system')
endforeach

executable(
  'perch-look',
  files('main.c', 'portal.c', 'wayland.c', 'x11.c'),
  protocol_sources,
  include_directories: protocol_include,
  dependencies: look_dependencies,
  install: true,
  install_dir: libexec_dir,
)
