pack_library = static_library(
  'pack',
  files('manifest_clips.c', 'manifest_roles.c', 'pack.c', 'shelf.c'),
  dependencies: [ipc, store],
)
pack = declare_dependency(link_with: pack_library, dependencies: [ipc, store])
