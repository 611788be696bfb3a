foreach voice : voices
  import('fs').copyfile(voice, install: true, install_dir: libexec_dir / 'voices/zh_CN')
endforeach
