/* The packs that pets wear, each loaded once however many wear it. Any thread may call these. */
#pragma once

#include "pack/costume.h"

/* It touches the disk, and loads the pack anew if its manifest has changed. */
Costume *wardrobe_take(const char *id, GError **error);
/* NULL is fine. */
void wardrobe_return(Costume *costume);
/* It has proved damaged, and is refused from now on until its manifest changes. */
void wardrobe_condemn(const Pack *pack, const char *fault);
void wardrobe_finish(void);
