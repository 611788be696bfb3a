bindir_from_libexec = run_command(
  'realpath',
  '-ms',
  '--relative-to=' + get_option('prefix') / libexec_dir,
  get_option('prefix') / get_option('bindir'),
  check: true,
).stdout().strip()

store_library = static_library(
  'store',
  files(
    'activation.c',
    'autostart.c',
    'combination.c',
    'config.c',
    'document.c',
    'growth_file.c',
    'members.c',
    'menu_layout.c',
    'own_phrases.c',
    'phrase_file.c',
    'place_json.c',
    'settings.c',
    'spelling.c',
    'stored_file.c',
    'typos.c',
  ),
  c_args: '-DPERCH_BINDIR_FROM_LIBEXEC="@0@"'.format(bindir_from_libexec),
  dependencies: [core, glib, json_c],
)
store = declare_dependency(link_with: store_library, dependencies: [core, glib, json_c])
