/* The window's side of the files. It follows them, and makes changes in order, on another thread.
 */
#pragma once

#include <gtk/gtk.h>

#include "panel/command.h"
#include "panel/settings/snapshot.h"
#include "panel/settings/wardrobe.h"

/* importing.h changes it. */
typedef struct Import {
    Watch *watch;   /* NULL unless one runs. */
    GQueue waiting; /* Paths. */
    char *subject;
    double progress;
    bool has_answered;     /* Of the character that it is at. */
    json_object *outcomes; /* The command's reports, or NULL. Another import has another array. */
} Import;

#define PERCH_TYPE_MODEL (model_get_type())
G_DECLARE_FINAL_TYPE(Model, model, PERCH, MODEL, GObject)

struct _Model {
    GObject parent;
    Snapshot *now;
    int slot;           /* The pet that is chosen. It need not be out. */
    char *failure;      /* Of the last change or command, or NULL. */
    int commands_begun; /* By model_run(). */
    int commands_ended;
    GPtrArray *wardrobe; /* Outfit. NULL until it has been read. */
    int wardrobe_readings;
    bool is_reading_wardrobe;
    Import import;

    GPtrArray *queued; /* Edit */
    bool is_working;
    bool is_stale;
    bool is_wardrobe_stale;
    bool is_showing;
    guint reload_source;
    GPtrArray *monitors;
};

typedef struct Edit Edit;
struct Edit {
    /* Runs on the other thread. */
    bool (*make)(Edit *edit, GError **error);
    const void *subject;
    int number;
    char **words;    /* The edit owns them. */
    bool supersedes; /* It takes the place of a like one that is still waiting. */
    int *new_slot;   /* Set by the model: where make() may put a pet to choose. */
};

/* The first pet that is out is chosen. */
Model *model_new(void);

/* Calls `show` now and after every change, for as long as the widget lives. What it does to
 * controls is not taken for the user's doing. The widget keeps the model, for model_of(). */
void model_follow(Model *model, void *widget, void (*show)(GtkWidget *widget));
Model *model_of(void *widget);
/* False while a change is on its way, and `now` may be behind the controls. */
bool model_is_settled(const Model *model);
/* Whether one of model_run() has yet to end. */
bool model_runs_command(const Model *model);

/* For what no file tells of. */
void model_reload_soon(Model *model);
void model_reread_wardrobe(Model *model);
/* For a change that was made to the model itself. */
void model_announce(Model *model);

void model_choose(Model *model, int slot);
const PetSettings *model_pet(const Model *model);
/* The struct that holds the setting's value, for the chosen pet. */
void *model_values(const Model *model, const Setting *setting);

/* Returns false, and does nothing, if the value is not allowed. */
bool model_set(Model *model, const Setting *setting, const char *text);
void model_edit(Model *model, Edit edit);
/* Runs `perch` with these arguments, which end with NULL. */
void model_run(Model *model, const char *const *arguments);
void model_dismiss_failure(Model *model);
