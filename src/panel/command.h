/* The panel does everything through `perch`, so that a window and a terminal cannot disagree. */
#pragma once

#include <gtk/gtk.h>
#include <json.h>

/* `failure` is NULL, or the line that `perch` printed, as a sentence. */
typedef void (*CommandDone)(const char *failure, void *user_data);
/* Runs `perch` with these arguments, which end with NULL. */
void command_run(const char *const *arguments, CommandDone done, void *user_data);

/* `output` is UTF-8, and empty if the program could not be run. */
typedef void (*CommandAnswered)(GtkWidget *widget, const char *output);
/* `perch doctor`, `perch pack found --json` and `perch-desktop catalogue`. A widget that has left
 * its window gets no answer. */
void command_ask_doctor(GtkWidget *widget, CommandAnswered answered);
void command_ask_found(GtkWidget *widget, CommandAnswered answered);
void command_ask_catalogue(GtkWidget *widget, CommandAnswered answered);
/* The same for `perch system_tools top --json`. */
void command_ask_heaviest(GtkWidget *widget, CommandAnswered answered);

/* `status` is NULL, for the last time, once no pet runs. A restart is not that. */
typedef void (*StatusSeen)(json_object *status, void *user_data);
typedef struct Watch Watch;

/* Reports the pet's status now and at each change. NULL if `perch` cannot be run. */
Watch *watch_start(StatusSeen seen, void *user_data, GError **error);
/* The same for each JSON line of another command, and NULL at its end. */
Watch *watch_command(const char *const *arguments, StatusSeen seen, void *user_data,
                     GError **error);
void watch_stop(Watch *watch);
