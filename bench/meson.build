executable('bench-frame', 'frame.c', dependencies: [flat, gpu])
executable('bench-sprites', 'sprites.c', dependencies: platform_dependencies)
subdir('video')
