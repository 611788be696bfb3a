# A plugin has to be one file, so each is the shared part and its own.
foreach agent : ['opencode', 'dsh']
  custom_target(
    input: ['plugins/forward.js', 'plugins' / agent + '.js'],
    output: agent + '-plugin.js',
    command: ['cat', '@INPUT@'],
    capture: true,
    build_by_default: true,
    install: true,
    install_dir: libexec_dir,
  )
endforeach

subdir('protocols')
subdir('sounds')
subdir('voices')
