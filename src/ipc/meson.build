ipc_library = static_library(
  'ipc',
  files('client.c', 'fields.c', 'listener.c', 'protocol.c', 'server.c', 'text.c'),
  include_directories: src_include,
  dependencies: [json, system],
)
ipc = declare_dependency(
  link_with: ipc_library,
  include_directories: src_include,
  dependencies: [json, system],
)
