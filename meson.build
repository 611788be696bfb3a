project(
  'perch',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'auto_features=enabled'],
)

cc = meson.get_compiler('c')
libexec_dir = get_option('libexecdir') / 'perch'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPERCH_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wformat=2',
    '-Wvla',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)
if get_option('release_address') != ''
  add_project_arguments(
    '-DPERCH_RELEASE_ADDRESS="@0@"'.format(get_option('release_address')),
    language: 'c',
  )
endif

libm = cc.find_library('m', required: false)
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio = dependency('gio-2.0', include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
json_c = dependency('json-c', version: '>= 0.16', include_type: 'system')
cairo = dependency('cairo', version: '>= 1.16', include_type: 'system')

src_include = include_directories('src')

subdir('options')
subdir('data')
subdir('po')
subdir('src/core')
subdir('src/platform/system')
subdir('src/layout')
subdir('src/language')
subdir('src/figure')
subdir('src/json')
subdir('src/store')
subdir('src/ipc')
subdir('src/net')
subdir('src/pack')
subdir('src/chat')
subdir('src/agents')
subdir('src/connect')
subdir('src/ui')
subdir('src/modules')
subdir('src/platform')
subdir('src/recording')
subdir('src/desktop')
subdir('src/render')
subdir('src/launch')
if has['import']
  subdir('src/import')
endif
if has['chat']
  subdir('src/talk')
  subdir('src/read')
  subdir('src/look')
endif
if has['panel']
  subdir('src/panel')
endif
subdir('src/cli')

if builds_tests
  subdir('tests')
  subdir('bench')
endif
