/* An agent event as the fields of an "event" request. */
#pragma once

#include "core/agent_event.h"
#include "ipc/protocol.h"

/* Longer text is refused; text within this is cut to what the event holds. */
#define EVENT_MAX_TEXT_CHARACTERS 2000

json_object *agent_event_to_request(const AgentEvent *event);
/* Adds the fields that lead to the terminal of this process. */
void agent_event_put_own_terminal(json_object *request);
bool agent_event_from_request(json_object *body, AgentEvent *event, GError **error);

/* Stores an id of any length so that different ids stay different. */
void agent_event_set_id(char field[AGENT_ID_BYTES], const char *id);

/* For a text in Perch's own words, marked with N_(). A hook knows no language but English, so the
 * pet fills the wording again in the user's. */
void agent_event_set_words(AgentEvent *event, const char *wording, const char *subject);
