datadir = get_option('datadir')
install_data('perch.bash', rename: 'perch', install_dir: datadir / 'bash-completion/completions')
install_data('_perch', install_dir: datadir / 'zsh/site-functions')
install_data('perch.fish', install_dir: datadir / 'fish/vendor_completions.d')
