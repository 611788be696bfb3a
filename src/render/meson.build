executable(
  'perch-render',
  'main.c',
  dependencies: [flat, gpu_loader, language],
  install: true,
  install_dir: libexec_dir,
)
