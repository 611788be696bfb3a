executable('bench-frame', 'frame.c', dependencies: figure)
