/* The requests that a summary takes. A long text is cut into parts, the model makes notes on each,
 * and those are merged, in rounds if they are many. Their number is known beforehand. No I/O. */
#pragma once

#include "chat/server.h"

#include <json.h>

typedef struct Plan {
    json_object *steps; /* For each request, its attachments. The parts come first. */
    int parts;
    int done;
    size_t note_bytes;
} Plan;

Plan plan_make(json_object *attachments, const ChatServer *server);
void plan_clear(Plan *plan);
int plan_requests(const Plan *plan);
bool plan_is_at_last(const Plan *plan);

/* The next one, for perch-talk. */
json_object *plan_request(const Plan *plan, const ChatServer *server);
/* The reply to any but the last. */
void plan_take_notes(Plan *plan, const char *notes);
