executable('fetch', 'fetch.c', dependencies: net)
