/* All that perch-import says is JSON lines on standard output, which `perch pack` puts in words. */
#pragma once

#include "ipc/fields.h"
#include "pack/pack.h"

/* An object with one text in it. */
json_object *report_new(const char *key, const char *text);
/* The same with the id, and then name, format, clips and warnings. */
json_object *report_pack(const char *key, const char *id, const Pack *pack,
                         const GPtrArray *warnings);
/* Takes it. */
void report_send(json_object *report);
/* `subject` is what the error is about, or NULL. Returns false. */
bool report_error(const char *subject, const GError *error);
