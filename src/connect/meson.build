connect_library = static_library(
  'connect',
  files('change.c', 'clients.c', 'hook_file.c', 'wiring.c'),
  dependencies: [agents, store],
)
connect = declare_dependency(link_with: connect_library, dependencies: [agents, store])
