# A build with libFuzzer's coverage gets its main(); any other gets the driver's.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')
fuzzing = declare_dependency(
  link_whole: static_library(
    'fuzzing',
    ['fuzz.c', 'mutate.c'] + (has_libfuzzer ? [] : ['driver.c']),
    dependencies: glib,
    build_by_default: false,
  ),
  link_args: has_libfuzzer ? ['-fsanitize=fuzzer'] : [],
  dependencies: glib,
)

importer = perch_import.extract_objects(import_sources)
fuzz_targets = {
  'requests': {'needs': desktop_needs, 'objects': perch_desktop.extract_objects(desktop_sources)},
  'hooks': {'needs': [agents, core]},
  'documents': {'needs': chat},
  'packs': {'needs': import_needs, 'objects': importer},
  'clips': {'needs': import_needs, 'objects': importer},
  'texts': {
    'needs': [platform, store],
    'sources': files(
      '../../src/modules/dynamic_island/frame_rate.c',
      '../../src/modules/dynamic_island/gauges.c',
      '../../src/modules/music/lrc.c',
      '../../src/read/encoding.c',
    ),
  },
  'streams': {
    'needs': [agents, platform, talk_reading],
    'sources': [bridge_state_source, files('../../src/modules/agent_link/bridge_record.c')],
  },
  'typed': {'needs': store},
}

foreach name, target : fuzz_targets
  executable(
    'fuzz-' + name,
    name + '.c',
    target.get('sources', []),
    objects: target.get('objects', []),
    c_args: '-DCLIP_SEEDS="@0@"'.format(meson.current_source_dir() / 'seeds/clips'),
    dependencies: [fuzzing, target['needs']],
    build_by_default: false,
  )
endforeach
