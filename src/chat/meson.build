chat_library = static_library(
  'chat',
  files(
    'chat_file.c',
    'conversation.c',
    'conversation_list.c',
    'errand.c',
    'errand_program.c',
    'notes.c',
    'persona.c',
    'server.c',
  ),
  dependencies: [ipc, language, pack, store],
)
chat = declare_dependency(link_with: chat_library, dependencies: [ipc, language, pack, store])
