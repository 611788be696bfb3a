recording_library = static_library(
  'recording',
  files('checkpoint.c', 'fields.c', 'masks.c', 'reader.c', 'writer.c'),
  dependencies: [core, ipc, cairo],
)
recording = declare_dependency(link_with: recording_library, dependencies: [core, ipc])
