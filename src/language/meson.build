language_library = static_library('language', 'language.c', dependencies: [core, layout])
language = declare_dependency(link_with: language_library, dependencies: [core, layout])
