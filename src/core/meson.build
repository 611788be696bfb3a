core_library = static_library(
  'core',
  files(
    'animator.c',
    'body.c',
    'cycles.c',
    'desk.c',
    'errands.c',
    'fall.c',
    'grip.c',
    'growth.c',
    'id_set.c',
    'look.c',
    'manners.c',
    'mind.c',
    'mood.c',
    'particles.c',
    'pet.c',
    'pose.c',
    'posture.c',
    'session.c',
    'sessions.c',
    'terrain.c',
    'world.c',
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
