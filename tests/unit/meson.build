# Each folder adds its programs to this table: name -> [sources, dependencies].
unit_tests = {}

subdir('core')
subdir('figure')
subdir('store')
subdir('ipc')
subdir('agents')

foreach name, parts : unit_tests
  test(
    name,
    executable('test-' + name, parts[0], dependencies: [glib, parts[1]], build_by_default: false),
    protocol: 'tap',
    timeout: 300,
    env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests'},
  )
endforeach
