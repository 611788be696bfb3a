platform_dependencies = [core, ipc, gio, cairo, dependency('zlib', include_type: 'system')]
foreach name : [
  'wayland-client',
  'wayland-cursor',
  'xcb',
  'xcb-randr',
  'xcb-render',
  'xcb-shape',
  'xcb-shm',
  'xcb-sync',
  'xcb-xfixes',
  'xkbcommon',
]
  platform_dependencies += dependency(name, include_type: 'system')
endforeach

platform_library = static_library(
  'platform',
  files(
    'headless/backdrop.c',
    'headless/film.c',
    'headless/headless.c',
    'platform.c',
    'providers/provider.c',
    'solid.c',
    'uri_list.c',
    'wayland/buffers.c',
    'wayland/cursor.c',
    'wayland/display.c',
    'wayland/drops.c',
    'wayland/idle.c',
    'wayland/keyboard.c',
    'wayland/layer.c',
    'wayland/outputs.c',
    'wayland/pointer.c',
    'wayland/pool.c',
    'wayland/tile.c',
    'wayland/wayland.c',
    'x11/activity.c',
    'x11/connection.c',
    'x11/drops.c',
    'x11/images.c',
    'x11/keyboard.c',
    'x11/layout.c',
    'x11/monitors.c',
    'x11/overlay.c',
    'x11/windows.c',
    'x11/x11.c',
  ),
  protocol_sources,
  include_directories: protocol_include,
  dependencies: platform_dependencies,
)
platform = declare_dependency(link_with: platform_library, dependencies: platform_dependencies)
