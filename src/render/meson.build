executable(
  'perch-render',
  'main.c',
  dependencies: [figure, cairo],
  install: true,
  install_dir: libexec_dir,
)
