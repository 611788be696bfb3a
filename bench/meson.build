executable('bench-frame', 'frame.c', dependencies: figure)
executable('bench-sprites', 'sprites.c', dependencies: platform_dependencies)
