gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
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
    'menu/entries.c',
    'menu/menu.c',
    'menu/pet_card.c',
    'menu/registry.c',
    'menu/ring.c',
    'modules.c',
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
