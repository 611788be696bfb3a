bridge_state_source = files('agent_link/bridge_state.c')

# Those that go with an option.
options = {
  'weather': 'net',
  'music': 'net',
  'voice': 'speech',
  'chat': 'chat',
  'file_interpret': 'chat',
  'vision': 'chat',
  'proactive': 'chat',
}

modules = {
  'agent_link': [
    files(
      'agent_link/agent_link.c',
      'agent_link/bridge.c',
      'agent_link/bridge_probe.c',
      'agent_link/bridge_record.c',
      'agent_link/bridge_sessions.c',
      'agent_link/bridge_state.c',
      'agent_link/bridge_tail.c',
      'agent_link/liveness.c',
      'agent_link/remote.c',
      'agent_link/state_file.c',
      'agent_link/terminals.c',
      'agent_link/tmux.c',
    ),
    [agents, core, gio],
  ],
  'dynamic_island': [
    files(
      'dynamic_island/art.c',
      'dynamic_island/balance.c',
      'dynamic_island/card.c',
      'dynamic_island/card_art.c',
      'dynamic_island/card_content.c',
      'dynamic_island/content.c',
      'dynamic_island/detail.c',
      'dynamic_island/frame_rate.c',
      'dynamic_island/gauges.c',
      'dynamic_island/halo.c',
      'dynamic_island/island.c',
      'dynamic_island/metrics.c',
      'dynamic_island/portrait.c',
      'dynamic_island/touch.c',
    ),
    [chat, flat, store, ui],
  ],
  'weather': [
    files(
      'weather/cache.c',
      'weather/cities.c',
      'weather/forecast.c',
      'weather/places.c',
      'weather/service.c',
      'weather/weather.c',
      'weather/wording.c',
    ),
    [ipc, net, store],
  ],
  'todo': [
    files('todo/herald.c', 'todo/round.c', 'todo/todo.c', 'todo/watch.c'),
    [ipc, store],
  ],
  'festival': [
    files(
      'day_clock.c',
      'festival/calendar.c',
      'festival/chinese_years.c',
      'festival/festival.c',
      'festival/festivals.c',
      'festival/occasions.c',
      'festival/own_dates.c',
    ),
    [ipc, store],
  ],
  'divination': [
    files(
      'day_clock.c',
      'divination/cup.c',
      'divination/divination.c',
      'divination/fortunes.c',
      'divination/slip_art.c',
    ),
    [ipc, store, ui],
  ],
  'voice': [
    files(
      'day_clock.c',
      'voice/call.c',
      'voice/chime.c',
      'voice/speaker.c',
      'voice/voice.c',
    ),
    [core, ipc, libraries['speech']],
  ],
  'music': [
    files(
      'music/caption.c',
      'music/lrc.c',
      'music/lrclib.c',
      'music/lyrics_files.c',
      'music/music.c',
      'music/players.c',
      'music/search.c',
      'music/track.c',
    ),
    [gio, net, store, ui],
  ],
  'quick_launch': [files('quick_launch/quick_launch.c', '../desktop/spawning.c'), [ipc, store]],
  'system_tools': [
    files(
      'system_tools/heaviest.c',
      'system_tools/service.c',
      'system_tools/system_tools.c',
      'system_tools/vigil.c',
    ),
    [agents, gio, store],
  ],
  'chat': [files('chat/chat.c', 'chat/journal.c'), [core, ipc]],
  'file_interpret': [
    files(
      '../desktop/archives.c',
      'file_interpret/consent.c',
      'file_interpret/file_interpret.c',
      'file_interpret/plan.c',
      'file_interpret/record.c',
    ),
    [chat],
  ],
  'vision': [files('vision/vision.c'), [chat, core]],
  'proactive': [
    files(
      'day_clock.c',
      'proactive/allow_list.c',
      'proactive/attempt.c',
      'proactive/bars.c',
      'proactive/ledger_file.c',
      'proactive/lock.c',
      'proactive/proactive.c',
      'proactive/remark.c',
      'proactive/rule.c',
    ),
    [chat, core, gio],
  ],
}

# Libraries rather than Meson's modules, so that a missing symbol fails the link and not the load.
foreach id, parts : modules
  if id in options and not has[options[id]]
    continue
  endif
  shared_library(
    id,
    parts[0],
    'own_core.c',
    name_prefix: '',
    c_args: '-DWORLD_IS_READ_ONLY',
    gnu_symbol_visibility: 'hidden',
    dependencies: [parts[1], cairo.partial_dependency(compile_args: true)],
    install: true,
    install_dir: libexec_dir / 'modules',
  )
endforeach

if not has['net']
  subdir_done()
endif

# With no address it is built only for tests/e2e, whose mock answers for this one as a proxy.
release_address = get_option('release_address')
trial_release = release_address == '' ? ['-DPERCH_RELEASE_ADDRESS="http://perch.invalid/new"'] : []
shared_library(
  'update',
  'update/update.c',
  name_prefix: '',
  c_args: trial_release,
  gnu_symbol_visibility: 'hidden',
  dependencies: [ipc, net, cairo.partial_dependency(compile_args: true)],
  build_by_default: builds_tests,
  install: release_address != '',
  install_dir: libexec_dir / 'modules',
)
