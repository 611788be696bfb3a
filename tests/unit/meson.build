stage = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: [core, glib]),
  dependencies: core,
)

unit_tests = {
  'activation': store,
  'animation': stage,
  'behaviour': stage,
  'bridge': declare_dependency(sources: bridge_state_source, dependencies: [core, ipc]),
  'character': stage,
  'collision': core,
  'crowd': stage,
  'document': store,
  'figure': figure,
  'frames': declare_dependency(sources: frame_cache_source, dependencies: platform),
  'physics': stage,
  'play': stage,
  'properties': stage,
  'renderers': declare_dependency(dependencies: [flat, gpu]),
  'server': ipc,
  'sessions': core,
  'shell': agents,
  'video': declare_dependency(dependencies: [pack_art, vpx]),
}

foreach name, dependency : unit_tests
  test(
    name,
    executable(name, name + '.c', dependencies: [glib, dependency]),
    depends: vp9_decoder,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
