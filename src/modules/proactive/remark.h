/* What the model is asked, and what is kept of its reply. */
#pragma once

#include <json.h>

#include "chat/server.h"

/* For perch-talk. It names no conversation, so nothing is saved and no history goes with it. */
json_object *remark_request(ChatPurpose purpose, const char *origin, const char *application,
                            json_object *picture);
/* Its first two sentences, or NULL if the model declined. The caller frees it. */
char *remark_in_reply(const char *reply);
