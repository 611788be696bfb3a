/* A reply as the bubble shows it. */
#pragma once

#define PLAIN_MAX_CHARACTERS 400

/* Markdown's words without its marks or its longer code, cut after a sentence where there are
 * too many. The caller frees it. */
char *plain_text(const char *markdown);
