shared_module(
  'agent_link',
  files('agent_link/agent_link.c', 'agent_link/state_file.c'),
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  dependencies: agents,
  install: true,
  install_dir: libexec_dir / 'modules',
)
