/* What went wrong at the server, in words. The caller frees the texts. */
#pragma once

#include "talk/talk.h"

char *refusal_explain(const Talk *talk, int status, int retry_after, const char *body);
/* `sentence`, and then the server's own words, if any: on one line, cut, and without the key. */
char *refusal_quote(const Talk *talk, const char *sentence, const char *complaint);
/* For an answer that is not this API's. Returns false. */
bool refusal_of_nonsense(const Talk *talk, GError **error);
