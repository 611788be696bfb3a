/* Stand-ins for what is the user's. They are counted out in turn, so none can be worked back, and
 * two are equal just when what they stand for is. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Masks Masks;

Masks *masks_new(void);
void masks_free(Masks *masks);

/* The texts live as long as `masks`. What is empty or 0 stays so. */

/* Such as "#7". It goes by id_hash(), since a session remembers some ids by nothing else. */
const char *mask_id(Masks *masks, uint32_t hash);
int mask_pid(Masks *masks, int pid);
/* As many bytes, and as long to read, as the text and as any beginning of it. */
const char *mask_words(Masks *masks, const char *text);
/* The same, but it keeps placeholders. */
const char *mask_phrase(Masks *masks, const char *line);
/* One that the core knows by name stays as it is. */
const char *mask_agent(Masks *masks, const char *agent);
