# What Perch asks of the operating system beyond GLib and POSIX. Each system has a folder.
system_library = static_library(
  'system',
  files(
    'linux/file_watch.c',
    'linux/files.c',
    'linux/machine.c',
    'linux/processes.c',
    'linux/self.c',
    'linux/wall_alarm.c',
  ),
  include_directories: src_include,
  dependencies: glib,
)
system = declare_dependency(link_with: system_library, dependencies: glib)
