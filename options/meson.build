# Decides which optional parts are built: `has[OPTION]`, and `libraries[OPTION]` to link with.
# src/layout/parts.c has what the user is told of one that is left out.
wayland_client = ['wayland-client', 'wayland-protocols >= 1.31']
needs = {
  'x11': ['xcb', 'xcb-randr', 'xcb-render', 'xcb-shape', 'xcb-shm', 'xcb-sync', 'xcb-xfixes'],
  'wayland': wayland_client + ['xcursor'],
  'gpu': ['epoxy'],
  'panel': ['libadwaita-1 >= 1.2', 'libcmark', 'x11'],
  'import': [
    'expat',
    'libarchive',
    'libavcodec',
    'libavformat',
    'libavutil',
    'libjpeg',
    'libpng',
    'librsvg-2.0 >= 2.52',
    'libwebp',
    'libwebpdemux',
    'zlib',
  ],
  'video': ['vpx'],
  'net': ['libsoup-3.0'],
  'chat': wayland_client + [
    'gdk-pixbuf-2.0',
    'libcmark',
    'libsecret-1',
    'poppler-glib >= 21.12',
    'xcb',
    'xcb-composite',
    'xcb-shape',
  ],
  'speech': ['speech-dispatcher'],
}

has = {}
libraries = {}
built_parts = configuration_data()
builds_tests = get_option('tests')
foreach part, names : needs
  option = get_option(part)
  found = []
  if part == 'chat'
    option = option.require(has['net'], error_message: 'chat needs net; pass -Dchat=disabled')
  elif part == 'import'
    # It has no pkg-config file.
    found += cc.find_library('gif', required: option)
  endif
  foreach name : names
    words = name.split(' >= ')
    version = words.length() > 1 ? '>= ' + words[1] : []
    found += dependency(words[0], version: version, required: option, include_type: 'system')
  endforeach

  is_whole = true
  foreach library : found
    is_whole = is_whole and library.found()
  endforeach
  has += {part: is_whole}
  libraries += {part: is_whole ? found : []}
  built_parts.set10('PERCH_HAS_' + part.to_upper(), is_whole)
  # The tests are of the whole program.
  builds_tests = builds_tests and is_whole
endforeach

if get_option('release_address') != '' and not has['net']
  error('release_address needs net')
endif
summary(has + {'tests': builds_tests}, bool_yn: true, section: 'Parts')
