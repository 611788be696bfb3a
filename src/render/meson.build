executable(
  'perch-render',
  'main.c',
  dependencies: [flat, gpu_loader],
  install: true,
  install_dir: libexec_dir,
)
