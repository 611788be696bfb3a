/* Where the pet's lines and sounds are kept. These touch the disk, and the caller frees paths. */
#pragma once

#include "store/phrase_file.h"
#include "store/settings.h"

char *voice_files_sound(const char *name);
void voice_files_load_shipped(Phrasebook *book, int voice, GPtrArray *problems);
/* Fills an empty book with the pet's voice, and the user's own lines over it. */
void voice_files_load(Phrasebook books[VOICE_COUNT], GPtrArray *problems);
