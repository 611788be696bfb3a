adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

bindir_from_libexec = run_command(
  'realpath',
  '-ms',
  '--relative-to=' + get_option('prefix') / libexec_dir,
  get_option('prefix') / get_option('bindir'),
  check: true,
).stdout().strip()

executable(
  'perch-panel',
  files('agent_list.c', 'command.c', 'hatch_window.c', 'instance.c', 'main.c', 'preview.c'),
  c_args: [
    '-DPERCH_BINDIR_FROM_LIBEXEC="@0@"'.format(bindir_from_libexec),
    # So that what later versions deprecate is no warning.
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
  dependencies: [adwaita, connect, figure, ipc, language, store],
  install: true,
  install_dir: libexec_dir,
)
