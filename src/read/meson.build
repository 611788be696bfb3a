executable(
  'perch-read',
  files('encoding.c', 'main.c', 'parser.c', 'pdf.c', 'picture.c', 'reading.c'),
  dependencies: [
    chat,
    dependency('gdk-pixbuf-2.0', include_type: 'system'),
    dependency('poppler-glib', include_type: 'system'),
  ],
  install: true,
  install_dir: libexec_dir,
)
