subdir('unit')
subdir('e2e')
subdir('fuzz')
executable('dump-figure', 'dump_figure.c', dependencies: figure)
