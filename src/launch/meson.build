executable(
  'perch-launch',
  'main.c',
  dependencies: [dependency('gio-unix-2.0', include_type: 'system'), ipc, language, store],
  install: true,
  install_dir: libexec_dir,
)
