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
  files('bird.c', 'face.c', 'gear.c', 'palette.c', 'props.c', 'renderer.c', 'rig.c', 'scene.c', 'transform.c'),
  files('plan.c', 'cpu/renderer.c'),
  c_args: figure_args,
  link_whole: raycaster_libraries,
  dependencies: core,
)
figure = declare_dependency(link_with: figure_library, dependencies: core)

flat_library = static_library(
  'flat',
  files('flat/contour.c', 'flat/decals.c', 'flat/flat.c', 'flat/renderer.c', 'flat/surface.c'),
  c_args: figure_args,
  dependencies: [figure, cairo],
)
flat = declare_dependency(link_with: flat_library, dependencies: [figure, cairo])

# Programs depend on gpu_loader, which links nothing of OpenGL's.
gpu_loader = declare_dependency(sources: files('gpu/loader.c'), dependencies: [figure, opener])
if not has['gpu']
  subdir_done()
endif

shader = configuration_data()
shader.set_quoted('FIGURE_SHADER', import('fs').read('gpu/figure.frag').replace('\n', '\\n'))

gpu_library = shared_library(
  'gpu-renderer',
  files('gpu/context.c', 'gpu/program.c', 'gpu/renderer.c', 'gpu/uniforms.c'),
  configure_file(output: 'figure-shader.h', configuration: shader),
  c_args: '-DEGL_NO_X11',
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  dependencies: [figure, glib, libraries['gpu'], dependency('dl')],
  install: true,
  install_dir: libexec_dir,
)
gpu = declare_dependency(link_with: gpu_library, dependencies: [figure, glib])
