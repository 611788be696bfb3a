/* The card that says what would be sent, and to where. */
#pragma once

#include "modules/file_interpret/plan.h"
#include "modules/module.h"

/* `files` is perch-read's result. Both lists are for the caller to free. */
char *files_names(json_object *files);
/* The first `most`, a line each, and how many more there are. */
char *files_notices(json_object *files, size_t most);

/* Fills in the texts of `prompt`, shows it and returns its id. */
int consent_ask(ModuleHost *host, Prompt prompt, json_object *files, const Plan *plan,
                const ChatServer *server);
