voices = ['chirpy.json', 'dry.json']
foreach voice : voices
  import('fs').copyfile(voice, install: true, install_dir: libexec_dir / 'voices')
endforeach

subdir('zh_CN')
