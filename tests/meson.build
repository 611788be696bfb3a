subdir('unit')
subdir('e2e')
executable('dump-figure', 'dump_figure.c', dependencies: figure)
executable('core-alone', 'core_alone.c', dependencies: core)
