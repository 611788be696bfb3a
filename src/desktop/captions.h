/* The bubble's and the label's images. Text is set on a worker, since fonts load slowly. */
#pragma once

#include "desktop/worker.h"
#include "platform/platform.h"
#include "ui/bubble.h"

typedef struct Captions Captions;

/* `on_ready` is called when an image that was asked for has been made. */
Captions *captions_new(Platform *platform, bool is_inline, void (*on_ready)(void *user_data),
                       void *user_data);
void captions_free(Captions *captions);

/* The image of this text's page after reading for `read`, or until that is made, the one before it
 * or NULL. NULL text lets go of the image of that kind. It lives until the loop next turns. */
Image *captions_get(Captions *captions, const char *text, CaptionStyle style, Time read);
/* The page in the bubble's image and the words on it, or NULL unless that is what was asked for. */
const Page *captions_page(const Captions *captions, const char **words);
/* For others who set text: the fonts may be used only on this worker. */
Worker *captions_worker(const Captions *captions);
Typesetter *captions_typesetter(const Captions *captions);
/* Drops the images and keeps the fonts. */
void captions_forget(Captions *captions);
