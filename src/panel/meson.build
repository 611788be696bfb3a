adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
cmark = dependency('libcmark', include_type: 'system')

executable(
  'perch-panel',
  files(
    'agent_list.c',
    'command.c',
    'hatch_window.c',
    'instance.c',
    'main.c',
    'pack_preview.c',
    'preview.c',
    'settings/agents.c',
    'settings/banners.c',
    'settings/catalogue.c',
    'settings/character_control.c',
    'settings/character_finds.c',
    'settings/character_import.c',
    'settings/characters.c',
    'settings/chooser.c',
    'settings/controls.c',
    'settings/hotkey_control.c',
    'settings/importing.c',
    'settings/menu.c',
    'settings/model.c',
    'settings/modules.c',
    'settings/pages.c',
    'settings/pet_card.c',
    'settings/pet_controls.c',
    'settings/phrases.c',
    'settings/resets.c',
    'settings/row.c',
    'settings/setting_row.c',
    'settings/snapshot.c',
    'settings/wardrobe.c',
    'settings/widgets.c',
    'settings/window.c',
    'settings/weather.c',
    'settings/todos.c',
    'settings/divination.c',
    'settings/festival.c',
    'settings/voice.c',
    'settings/music.c',
    '../modules/system_tools/service.c',
    'settings/metrics_control.c',
    'settings/quick_launch.c',
    'settings/system_tools.c',
    # @window
    # @front
    # @files
    # @vision
    '../look/picture.c',
    'region/clipboard.c',
    'region/picker.c',
    'region/sheet.c',
    'region/window.c',
    # @proactive
  ),
  c_args: [
    # So that what later versions deprecate is no warning.
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
  dependencies: [adwaita, agents, chat, cmark, connect, figure, ipc, language, pack_art, store, ui],
  install: true,
  install_dir: libexec_dir,
)
