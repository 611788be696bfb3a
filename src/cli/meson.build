bindir = get_option('prefix') / get_option('bindir')
libexec_from_bindir = run_command(
  'realpath',
  '-ms',
  '--relative-to=' + bindir,
  get_option('prefix') / libexec_dir,
  check: true,
).stdout().strip()

perch = executable(
  'perch',
  files(
    'cli.c',
    'complete.c',
    'config.c',
    'connect.c',
    'control.c',
    'demo.c',
    'doctor.c',
    'event.c',
    'hatch.c',
    'help.c',
    'main.c',
    'manual.c',
    'module.c',
    'quiet.c',
    'render.c',
    'run.c',
    'settings.c',
    'status.c',
    'stream.c',
    'waybar.c',
  ),
  c_args: [
    '-DPERCH_BINDIR="@0@"'.format(bindir),
    '-DPERCH_LIBEXEC_FROM_BINDIR="@0@"'.format(libexec_from_bindir),
  ],
  dependencies: [agents, connect, ipc, language, store],
  install: true,
)

# They are made from the tables of commands and settings, so the program has to run here.
if meson.can_run_host_binaries()
  foreach page : ['perch.1', 'perch-config.5']
    custom_target(
      input: meson.project_source_root() / 'data/man' / page + '.in',
      output: page,
      command: [perch, 'manual', '@INPUT@'],
      env: {'LC_ALL': 'C'},
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man' + page[-1],
    )
  endforeach
endif
