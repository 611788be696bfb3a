/* Settings that a file gets wrong. Each keeps the value that it last had. */
#pragma once

#include "store/document.h"
#include "store/settings.h"

/* Takes the setting's value from the document. False, leaving `values`, if it has none that is
 * allowed. */
bool typos_read_setting(const Document *document, const Setting *setting, void *values);
/* Adds a line for each wrong value and each misspelt key. `problems` may be NULL. Returns whether
 * there were any. */
bool typos_report(const Document *document, const char *path, GPtrArray *problems);
/* A copy in which those settings are as in `earlier`, which may be NULL. */
Document *typos_mend(const Document *document, const Document *earlier);
