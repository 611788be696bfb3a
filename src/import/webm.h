/* Takes the VP9 streams out of a WebM file, bit for bit. */
#pragma once

#include "import/draft.h"

typedef struct Webm {
    int width;
    int height;
    int count;
    double fps;
    bool has_alpha;
    bool is_bt601;
    bool is_full_range;
    bool is_cut; /* It ends sooner than it says. */
} Webm;

/* Writes IVF files at `colour` and, if it has alpha, at `alpha`. Errors name the file. */
bool webm_split(const Entry *file, const char *colour, const char *alpha, Webm *webm,
                GError **error);
