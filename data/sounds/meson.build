custom_target(
  'sounds',
  output: ['chirp.wav', 'failed.wav', 'finished.wav', 'level.wav', 'needs-you.wav', 'verified.wav'],
  command: [find_program('../../scripts/make-sounds'), '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: libexec_dir / 'sounds',
)
