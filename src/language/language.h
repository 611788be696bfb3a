/* The user's language, for every text that is marked with <glib/gi18n.h> or core/words.h. */
#pragma once

/* Call it first, before any thread starts. Texts then come in the locale's language, always as
 * UTF-8, and numbers stay as JSON has them. Without it texts are English, and nothing is loaded. */
void language_start(void);
