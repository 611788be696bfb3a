folders = {
  'BINDIR': get_option('prefix') / get_option('bindir'),
  'LIBEXEC': get_option('prefix') / libexec_dir,
  'LOCALEDIR': get_option('prefix') / get_option('localedir'),
}
layout_args = ['-DPERCH_BINDIR="@0@"'.format(folders['BINDIR'])]
foreach ends : [['BINDIR', 'LIBEXEC'], ['LIBEXEC', 'BINDIR'], ['LOCALEDIR', 'BINDIR']]
  way = run_command(
    'realpath',
    '-ms',
    '--relative-to=' + folders[ends[1]],
    folders[ends[0]],
    check: true,
  ).stdout().strip()
  layout_args += '-DPERCH_@0@_FROM_@1@="@2@"'.format(ends[0], ends[1], way)
endforeach

configure_file(output: 'built_parts.h', configuration: built_parts)

layout_library = static_library(
  'layout',
  files('layout.c', 'parts.c'),
  c_args: layout_args,
  include_directories: src_include,
  dependencies: glib,
)
layout = declare_dependency(link_with: layout_library, dependencies: system)

# Apart, so that `perch` itself does not link GModule.
opener_library = static_library(
  'opener',
  files('library.c'),
  include_directories: src_include,
  dependencies: [layout, gmodule],
)
opener = declare_dependency(link_with: opener_library, dependencies: [layout, gmodule])
