/* The line that is being sung, beside the lead pet. It takes no clicks. */
#pragma once

#include "ui/panel.h"

typedef struct LyricCaption {
    Panel panel;
    Box box; /* Empty while it does not show. */
} LyricCaption;

LyricCaption lyric_caption_new(ModuleHost *host);
/* Shows nothing for NULL, or while anything else of the pet's wants the user's eye. */
void lyric_caption_show(LyricCaption *caption, const char *line, GArray *sprites);
