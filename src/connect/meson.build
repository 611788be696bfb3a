connect_library = static_library(
  'connect',
  files('change.c', 'clients.c', 'gnome_extension.c', 'hook_file.c', 'wiring.c'),
  dependencies: [agents, store],
)
connect = declare_dependency(link_with: connect_library, dependencies: [agents, store])
