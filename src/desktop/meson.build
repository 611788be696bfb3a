frame_cache_source = files('frame_cache.c')

executable(
  'perch-desktop',
  frame_cache_source,
  files(
    'captions.c',
    'carry.c',
    'input.c',
    'loop.c',
    'main.c',
    'profile.c',
    'report.c',
    'requests.c',
    'simulation.c',
    'view.c',
    'worker.c',
  ),
  dependencies: [agents, figure, ipc, platform, store, ui],
  install: true,
  install_dir: libexec_dir,
)
