gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
frame_cache_source = files('frame_cache.c')

executable(
  'perch-desktop',
  frame_cache_source,
  files(
    'appearance.c',
    'asks.c',
    'badges.c',
    'bus.c',
    'captions.c',
    'carry.c',
    'dropped_files.c',
    'hatching.c',
    'input.c',
    'loop.c',
    'main.c',
    'modules.c',
    'perches.c',
    'profile.c',
    'progress.c',
    'report.c',
    'requests.c',
    'simulation.c',
    'view.c',
    'view_captions.c',
    'worker.c',
  ),
  dependencies: [agents, figure, ipc, platform, store, ui, gio, gmodule],
  install: true,
  install_dir: libexec_dir,
)
