ui_dependencies = [
  figure,
  ipc,
  cairo,
  dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
]
ui_library = static_library(
  'ui',
  files(
    'bubble.c',
    'icons.c',
    'knob.c',
    'page.c',
    'paint.c',
    'panel.c',
    'particle_art.c',
    'pen.c',
    'pet_card_art.c',
    'play_art.c',
    'question_art.c',
    'ring_art.c',
    'typesetter.c',
  ),
  dependencies: ui_dependencies,
)
ui = declare_dependency(link_with: ui_library, dependencies: ui_dependencies)
