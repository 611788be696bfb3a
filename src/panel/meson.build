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
  files(
    'agent_list.c',
    'command.c',
    'hatch_window.c',
    'instance.c',
    'main.c',
    'preview.c',
    'settings/agents.c',
    'settings/banners.c',
    'settings/catalogue.c',
    'settings/chooser.c',
    'settings/controls.c',
    'settings/hotkey_control.c',
    'settings/menu.c',
    'settings/model.c',
    'settings/modules.c',
    'settings/pages.c',
    'settings/pet_card.c',
    'settings/pet_controls.c',
    'settings/phrases.c',
    'settings/resets.c',
    'settings/row.c',
    'settings/setting_row.c',
    'settings/snapshot.c',
    'settings/widgets.c',
    'settings/window.c',
  ),
  c_args: [
    '-DPERCH_BINDIR_FROM_LIBEXEC="@0@"'.format(bindir_from_libexec),
    # So that what later versions deprecate is no warning.
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
  dependencies: [adwaita, connect, figure, ipc, language, store, ui],
  install: true,
  install_dir: libexec_dir,
)
