cmark = dependency('libcmark', include_type: 'system')

# What reads a server's bytes, apart so that it can be tested and fuzzed without one.
talk_reading_library = static_library(
  'talk-reading',
  files('anthropic.c', 'dialect.c', 'event_stream.c', 'openai.c', 'plain_text.c', 'reply.c'),
  dependencies: [cmark, ipc],
)
talk_reading = declare_dependency(link_with: talk_reading_library, dependencies: [cmark, ipc])

executable(
  'perch-talk',
  files(
    'completion.c',
    'history.c',
    'http.c',
    'keys.c',
    'main.c',
    'pet_link.c',
    'queries.c',
    'refusal.c',
    'send.c',
    'system_prompt.c',
    'transcript.c',
  ),
  dependencies: [chat, net, soup, talk_reading, dependency('libsecret-1', include_type: 'system')],
  install: true,
  install_dir: libexec_dir,
)
