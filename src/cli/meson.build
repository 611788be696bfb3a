perch = executable(
  'perch',
  files(
    'cli.c',
    'complete.c',
    'config.c',
    'connect.c',
    'control.c',
    'demo.c',
    'doctor.c',
    'event.c',
    'hatch.c',
    'help.c',
    'importer.c',
    'main.c',
    'manual.c',
    'module.c',
    'pack.c',
    'quiet.c',
    'render.c',
    'run.c',
    'settings.c',
    'status.c',
    'stream.c',
    'waybar.c',
    'update.c',
    'weather.c',
    'todo.c',
    'divination.c',
    'festival.c',
    'voice.c',
    'music.c',
    '../modules/system_tools/heaviest.c',
    '../modules/system_tools/service.c',
    'quick_launch.c',
    'system_tools.c',
    'tools.c',
    'ask.c',
    'chat.c',
    'chat_server.c',
    # @files
    # @vision
    'vision.c',
    # @proactive
  ),
  dependencies: [agents, chat, connect, ipc, language, pack, store],
  install: true,
)

# They are made from the tables of commands and settings, so the program has to run here.
if meson.can_run_host_binaries()
  foreach page : ['perch.1', 'perch-config.5']
    custom_target(
      input: meson.project_source_root() / 'data/man' / page + '.in',
      output: page,
      command: [perch, 'manual', '@INPUT@'],
      env: {'LC_ALL': 'C'},
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man' + page[-1],
    )
  endforeach
endif
