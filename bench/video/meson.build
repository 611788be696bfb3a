# Two folders deep, where layout_part() looks for the build tree.
executable('bench-video', 'video.c', dependencies: pack_art)
