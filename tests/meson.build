subdir('unit')
subdir('e2e')
executable('dump-figure', 'dump_figure.c', dependencies: figure)
