platform_dependencies = [core, ipc, layout, gio, cairo, dependency('zlib', include_type: 'system')]
platform_dependencies += dependency('xkbcommon', include_type: 'system')
platform_dependencies += [libraries['wayland'], libraries['x11']]

backend_sources = []
backend_include = []
if has['wayland']
  backend_include += protocol_include
  backend_sources += protocol_sources
  backend_sources += files(
    'wayland/buffers.c',
    'wayland/cursor.c',
    'wayland/cursor_theme.c',
    'wayland/display.c',
    'wayland/drops.c',
    'wayland/idle.c',
    'wayland/keyboard.c',
    'wayland/layer.c',
    'wayland/outputs.c',
    'wayland/pointer.c',
    'wayland/pool.c',
    'wayland/shape.c',
    'wayland/tile.c',
    'wayland/toplevel.c',
    'wayland/wayland.c',
  )
endif
if has['x11']
  backend_sources += files(
    'x11/activity.c',
    'x11/connection.c',
    'x11/drops.c',
    'x11/images.c',
    'x11/keyboard.c',
    'x11/layout.c',
    'x11/monitors.c',
    'x11/mouse.c',
    'x11/overlay.c',
    'x11/painter.c',
    'x11/shaper.c',
    'x11/stream_window.c',
    'x11/windows.c',
    'x11/x11.c',
  )
endif

platform_library = static_library(
  'platform',
  files(
    'crowd_shape.c',
    'headless/backdrop.c',
    'headless/film.c',
    'headless/headless.c',
    'platform.c',
    'providers/gnome.c',
    'providers/hyprland.c',
    'providers/hyprland_clients.c',
    'providers/kwin.c',
    'providers/link.c',
    'providers/mutter_idle.c',
    'providers/pace.c',
    'providers/provider.c',
    'providers/reports.c',
    'providers/shortcuts.c',
    'providers/stack.c',
    'providers/survey.c',
    'providers/survey_json.c',
    'providers/sway.c',
    'providers/sway_tree.c',
    'solid.c',
    'uri_list.c',
  ),
  backend_sources,
  include_directories: backend_include,
  dependencies: platform_dependencies,
)
platform = declare_dependency(link_with: platform_library, dependencies: platform_dependencies)
