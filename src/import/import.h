/* What perch-import does. Each of these reports as it goes, and returns whether all went well. */
#pragma once

#include <stdbool.h>

bool import_source(const char *path);
/* Converts and reviews, and installs nothing. */
bool check_source(const char *path);

/* installed.c */

bool check_installed(const char *id);
bool remove_installed(const char *id);
bool unblend_installed(const char *id, bool unblends);
