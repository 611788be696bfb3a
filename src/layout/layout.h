/* Where Perch's own files are. They are found from the running program, so that a prefix can be
 * moved and a build tree runs as it is. */
#pragma once

#define APP_ID "app.perch.Perch"

/* In each, `built_in` is the file's folder in a build tree. The caller frees the result. */

char *layout_perch(void);
/* In libexec/perch. */
char *layout_part(const char *name, const char *built_in);
char *layout_catalogues(void);
