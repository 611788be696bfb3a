executable('fetch', 'fetch.c', dependencies: net)

# The programs as a build with a release address has them. Only the two tables that name the update
# check are compiled again; the linker takes the rest from an archive of the real program.
foreach name, parts : {
  'perch': [perch, '../../src/cli/main.c', [agents, chat, connect, ipc, language, pack, store]],
  'perch-desktop': [perch_desktop, [], desktop_needs],
}
  executable(
    name + '-released',
    '../../src/store/activation.c',
    parts[1],
    c_args: trial_release,
    link_with: static_library(name, objects: parts[0].extract_all_objects(recursive: false)),
    dependencies: parts[2],
  )
endforeach
