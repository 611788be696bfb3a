subdir('unit')
executable('dump-figure', 'dump_figure.c', dependencies: figure)
