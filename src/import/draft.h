/* A pack that is being made, in a folder of its own. Once whole, it is checked and installed. */
#pragma once

#include "import/error.h"
#include "import/pictures.h"
#include "pack/pack.h"

typedef struct Draft {
    char *folder;
    json_object *manifest; /* It starts with version, format, name, and empty clips and roles. */
    const char *earlier;   /* The folder of the installed pack that it will replace, or NULL. */
    GPtrArray *warnings;
    void (*on_progress)(double share, void *data);
    void *data;
} Draft;

/* `folder` exists, and stays the caller's to install or remove. */
Draft *draft_new(const char *folder, const char *format, const char *name);
/* Writes the manifest into the folder. */
bool draft_write(const Draft *draft, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* One translated sentence, which names the file. The same one is kept once. */
void draft_warn(Draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The first few of `names` (char *), for a warning. The caller frees it. */
char *list_briefly(const GPtrArray *names);
/* Takes the error. A bad file becomes a warning, which gives true; a refusal goes to `error`. */
bool draft_forgive(Draft *draft, GError *fault, GError **error);
void draft_progress(Draft *draft, int done, int total);

/* Returns the clip's object, in which the caller sets other fields. A name that is taken is an
 * error of the caller's. */
json_object *draft_add_clip(Draft *draft, const char *name);
bool draft_has_clip(const Draft *draft, const char *name);
void draft_remove_clip(Draft *draft, const char *name);
/* Appends a frame whose top left corner is `at`. It is stored cut to what is drawn, losslessly, and
 * once however often it is used. */
bool draft_add_frame(Draft *draft, json_object *clip, const Picture *picture, Point at, double ms,
                     GError **error);
/* Does nothing if there is no such clip. */
void draft_cast(Draft *draft, Role role, const char *clip, double weight);
bool draft_has_role(const Draft *draft, Role role);
/* Sets body_box, and pixel_art if it is that, from the character at rest, drawn at `at`. */
void draft_measure_body(Draft *draft, const Picture *picture, Point at);

/* Sets one of the manifest's texts, cut to the length allowed. "" changes nothing. */
void draft_take_text(Draft *draft, const char *name, const char *text);
/* From the `author` and `license` of another program's manifest. */
void draft_take_credits(Draft *draft, json_object *foreign);
