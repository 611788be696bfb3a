gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
# Only its header: the library is opened when a sound is first played.
canberra = dependency('libcanberra', include_type: 'system').partial_dependency(compile_args: true)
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
    'quiet_mode.c',
    'report.c',
    'requests.c',
    'simulation.c',
    'sounds.c',
    'view.c',
    'view_captions.c',
    'voice_files.c',
    'worker.c',
  ),
  dependencies: [agents, figure, ipc, platform, store, ui, gio, gmodule, canberra, dependency('dl')],
  install: true,
  install_dir: libexec_dir,
)
