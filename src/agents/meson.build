agents_library = static_library(
  'agents',
  files('adapter.c', 'claude.c', 'event_json.c', 'programs.c', 'shell.c'),
  dependencies: ipc,
)
agents = declare_dependency(link_with: agents_library, dependencies: ipc)
