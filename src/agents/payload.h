/* From the members of a payload to the fields of an event. */
#pragma once

#include "agents/event_json.h"
#include "ipc/fields.h"

bool has_text(json_object *object, const char *name, const char *text);
/* The object in a member that is one, or is JSON in a string. The caller puts it. */
json_object *get_nested_json(json_object *object, const char *name);

/* An agent's own text, and Perch's words with no subject. */
void event_set_text(AgentEvent *event, const char *text);
void event_set_words(AgentEvent *event, const char *words);
/* Names the project after its folder, or after the one that it is a worktree of. */
void event_set_project(AgentEvent *event, const char *folder);
/* Takes a list of objects, each with a "status". */
void event_set_plan(AgentEvent *event, json_object *steps);
