frame_cache_source = files('frame_cache.c')

executable(
  'perch-desktop',
  frame_cache_source,
  files(
    'appearance.c',
    'asks.c',
    'captions.c',
    'carry.c',
    'input.c',
    'loop.c',
    'main.c',
    'modules.c',
    'profile.c',
    'progress.c',
    'renderers.c',
    'report.c',
    'requests.c',
    'simulation.c',
    'view.c',
    'view_captions.c',
    'worker.c',
  ),
  dependencies: [agents, flat, gpu_loader, ipc, platform, store, ui, gio, gmodule],
  install: true,
  install_dir: libexec_dir,
)
