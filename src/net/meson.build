if not has['net']
  net = []
  subdir_done()
endif

libsoup = libraries['net']
soup_library = static_library(
  'soup-parts',
  'soup_parts.c',
  gnu_symbol_visibility: 'hidden',
  include_directories: src_include,
  dependencies: libsoup,
)
soup = declare_dependency(link_with: soup_library, dependencies: libsoup)

shared_module(
  'net-transport',
  'transport.c',
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  include_directories: src_include,
  dependencies: soup,
  install: true,
  install_dir: libexec_dir,
)

net_library = static_library(
  'net',
  files('net.c', 'proxy.c'),
  include_directories: src_include,
  dependencies: [gio, opener],
)
net = declare_dependency(
  link_with: net_library,
  include_directories: src_include,
  dependencies: [gio, opener],
)
