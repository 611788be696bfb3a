platform_dependencies = [core, ipc, gio, cairo, dependency('zlib', include_type: 'system')]
foreach name : ['xcb', 'xcb-randr', 'xcb-render', 'xcb-shape', 'xcb-shm', 'xcb-sync', 'xcb-xfixes']
  platform_dependencies += dependency(name, include_type: 'system')
endforeach

platform_library = static_library(
  'platform',
  files(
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
  dependencies: platform_dependencies,
)
platform = declare_dependency(link_with: platform_library, dependencies: platform_dependencies)
