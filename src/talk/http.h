/* One request to the server, with its key. The default main context runs while it waits. */
#pragma once

#include "talk/talk.h"

/* Gets the body of a 2xx as it comes, and returns whether it wants more. */
typedef bool (*HttpReader)(const char *bytes, size_t length, void *data);

/* A POST if there is a `body`. It succeeds once the response has ended, even early, or the reader
 * has had enough. It never leaves the server's origin. */
bool http_exchange(Talk *talk, const char *url, json_object *body, HttpReader read, void *data,
                   GError **error);
/* A GET of a JSON object, which the caller puts. */
json_object *http_get_json(Talk *talk, const char *url, GError **error);
