bindir = get_option('prefix') / get_option('bindir')
libexec_from_bindir = run_command(
  'realpath',
  '-ms',
  '--relative-to=' + bindir,
  get_option('prefix') / libexec_dir,
  check: true,
).stdout().strip()

executable(
  'perch',
  files(
    'cli.c',
    'config.c',
    'connect.c',
    'control.c',
    'demo.c',
    'doctor.c',
    'event.c',
    'hatch.c',
    'main.c',
    'module.c',
    'quiet.c',
    'render.c',
    'run.c',
    'settings.c',
    'status.c',
    'stream.c',
  ),
  c_args: [
    '-DPERCH_BINDIR="@0@"'.format(bindir),
    '-DPERCH_LIBEXEC_FROM_BINDIR="@0@"'.format(libexec_from_bindir),
  ],
  dependencies: [agents, connect, ipc, language, store],
  install: true,
)
