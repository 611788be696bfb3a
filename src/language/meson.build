language_args = []
foreach name, folder : {'BINDIR': get_option('bindir'), 'LIBEXEC': libexec_dir}
  way = run_command(
    'realpath',
    '-ms',
    '--relative-to=' + get_option('prefix') / folder,
    get_option('prefix') / get_option('localedir'),
    check: true,
  ).stdout().strip()
  language_args += '-DPERCH_LOCALEDIR_FROM_@0@="@1@"'.format(name, way)
endforeach

language_library = static_library(
  'language',
  'language.c',
  c_args: language_args,
  dependencies: [core, glib],
)
language = declare_dependency(link_with: language_library, dependencies: [core, glib])
