stage = declare_dependency(
  link_with: static_library('stage', 'flock.c', 'stage.c', dependencies: [core, glib]),
  dependencies: core,
)

unit_tests = {
  'activation': store,
  'animation': stage,
  'behaviour': stage,
  'bridge': declare_dependency(sources: bridge_state_source, dependencies: [core, ipc]),
  'bump': stage,
  'character': stage,
  'collision': core,
  'crowd': stage,
  'document': store,
  'errands': stage,
  'figure': figure,
  'frames': declare_dependency(sources: frame_cache_source, dependencies: platform),
  'physics': stage,
  'play': stage,
  'properties': stage,
  'remarks': declare_dependency(
    sources: files('../../src/modules/proactive/rule.c'),
    dependencies: core,
  ),
  'renderers': declare_dependency(dependencies: [flat, gpu]),
  'replies': talk_reading,
  'server': ipc,
  'sessions': core,
  'shell': agents,
  'video': declare_dependency(dependencies: [pack_art, vpx]),
  'todo': store,
  'calendar': declare_dependency(
    sources: files(
      '../../src/modules/day_clock.c',
      '../../src/modules/festival/calendar.c',
      '../../src/modules/festival/chinese_years.c',
      '../../src/modules/festival/festivals.c',
    ),
    dependencies: core,
  ),
  'lrc': declare_dependency(
    sources: files('../../src/modules/music/lrc.c'),
    dependencies: [core, ipc],
  ),
}

unit_programs = []
foreach name, dependency : unit_tests
  program = executable(name, name + '.c', dependencies: [glib, dependency])
  test(name, program, depends: vp9_decoder, protocol: 'tap', timeout: 300)
  unit_programs += program
endforeach
alias_target('unit-tests', unit_programs, vp9_decoder)
