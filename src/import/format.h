/* One row for each kind of pack that can be imported. */
#pragma once

#include "import/draft.h"

/* A character that has been found. */
typedef struct Find {
    const Entry *folder; /* Its own. Credits and licences are sought from here upward. */
    char *id;            /* As its own program would call it. The importer makes a safe id of it. */
} Find;

typedef struct Format {
    const char *name; /* The manifest's `format`. */
    int grade;        /* Rises when the converter has come to make something better. */
    /* Each folder is asked, from the top. If this one is a character's own, it returns the id,
     * which the caller frees, and nothing below it is asked. Else NULL. */
    char *(*recognise)(const Entry *folder);
    bool (*convert)(const Find *find, Draft *draft, GError **error);
} Format;

extern const Format NATIVE_FORMAT;
/* Pictures named after roles, with no manifest. */
extern const Format LOOSE_FORMAT;
extern const Format CLAWD_FORMAT;
extern const Format CODEX_FORMAT;
extern const Format DSH_PET_FORMAT;
extern const Format SHIMEJI_FORMAT;
