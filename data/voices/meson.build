foreach voice : ['chirpy.json', 'dry.json']
  import('fs').copyfile(voice, install: true, install_dir: libexec_dir / 'voices')
endforeach
