figure_args = cc.get_supported_arguments('-fno-math-errno', '-ffp-contract=fast')

raycasters = {'BASELINE': []}
if host_machine.cpu_family() == 'x86_64'
  raycasters += {'AVX2': ['-mavx2', '-mfma']}
endif

raycaster_libraries = []
foreach name, arguments : raycasters
  raycaster_libraries += static_library(
    'raycast-' + name.to_lower(),
    'cpu/raycast.c',
    c_args: [figure_args, arguments, '-DRAYCASTER=RAYCASTER_' + name],
    include_directories: src_include,
  )
endforeach

figure_library = static_library(
  'figure',
  files('cpu/plan.c', 'cpu/renderer.c', 'bird.c', 'face.c', 'props.c', 'palette.c', 'rig.c', 'scene.c', 'transform.c'),
  c_args: figure_args,
  link_whole: raycaster_libraries,
  dependencies: core,
)
figure = declare_dependency(link_with: figure_library, dependencies: core)
