/* The lines of one run of a recording. Each function appends one to `out`. */
#pragma once

#include <glib.h>

#include "core/stimulus.h"

typedef struct Writer Writer;

Writer *writer_new(const World *world);
void writer_free(Writer *writer);

void write_header(GString *out);
/* Call it before the world takes the stimulus. */
void write_stimulus(Writer *writer, GString *out, const Stimulus *stimulus);
/* What the host's translator made of one of the core's own texts. It appends nothing for one that
 * is written already. */
void write_translation(Writer *writer, GString *out, const char *text, unsigned long count,
                       const char *translation);
void write_checkpoint(const Writer *writer, GString *out);
void write_end(GString *out, const char *reason);
