core_library = static_library(
  'core',
  files(
    'id_set.c',
    'look.c',
    'mood.c',
    'pose.c',
    'session.c',
    'sessions.c',
  ),
  # Fused operations would make a run differ between processors.
  c_args: cc.get_supported_arguments('-ffp-contract=off'),
  include_directories: src_include,
)
core = declare_dependency(
  link_with: core_library,
  include_directories: src_include,
  dependencies: libm,
)
