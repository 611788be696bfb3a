pack_library = static_library(
  'pack',
  files('manifest_clips.c', 'manifest_roles.c', 'pack.c', 'shelf.c'),
  dependencies: [ipc, store],
)
pack = declare_dependency(link_with: pack_library, dependencies: [ipc, store])

# The loops of yuv.c must be vectorised even in a distribution's build at -O2.
pack_art_library = static_library(
  'pack-art',
  files('easel.c', 'edges.c', 'ivf.c', 'video.c', 'yuv.c'),
  c_args: '-ftree-vectorize',
  dependencies: [pack, opener, cairo],
)
pack_art = declare_dependency(link_with: pack_art_library, dependencies: [pack, opener, cairo])

if has['video']
  vpx = libraries['video']
  vp9_decoder = shared_module(
    'vp9-decoder',
    'vp9.c',
    name_prefix: '',
    gnu_symbol_visibility: 'hidden',
    include_directories: src_include,
    dependencies: [vpx, glib, cairo, json_c],
    install: true,
    install_dir: libexec_dir,
  )
endif
