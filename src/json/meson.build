json_library = static_library(
  'json',
  files('members.c'),
  include_directories: src_include,
  dependencies: [glib, json_c],
)
json = declare_dependency(link_with: json_library, dependencies: [glib, json_c])
