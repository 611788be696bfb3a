store_library = static_library(
  'store',
  files(
    'activation.c',
    'autostart.c',
    'combination.c',
    'config.c',
    'document.c',
    'growth_file.c',
    'members.c',
    'menu_layout.c',
    'own_phrases.c',
    'phrase_file.c',
    'place_json.c',
    'settings.c',
    'spelling.c',
    'stored_file.c',
    'typos.c',
    # @weather
    # @todo
    'todo_clock.c',
    'todo_file.c',
    'todo_order.c',
    'todo_report.c',
    'todo_rules.c',
    'todo_when.c',
    # @festival
    # @music
    # @tools
    'launch_list.c',
    'metric_list.c',
    # @end
  ),
  dependencies: [core, layout, json_c],
)
store = declare_dependency(link_with: store_library, dependencies: [core, layout, json_c])
