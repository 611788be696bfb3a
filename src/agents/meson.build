agents_library = static_library(
  'agents',
  files(
    'adapter.c',
    'claude.c',
    'codex.c',
    'copilot.c',
    'cursor.c',
    'dsh.c',
    'event_json.c',
    'gemini.c',
    'hook_rows.c',
    'opencode.c',
    'payload.c',
    'permission.c',
    'process.c',
    'programs.c',
    'shell.c',
    'tools.c',
    'transcript.c',
  ),
  dependencies: [ipc, system],
)
agents = declare_dependency(link_with: agents_library, dependencies: [ipc, system])
