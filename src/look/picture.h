/* A picture of the screen, made ready to send. It never leaves memory here. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <json.h>
#include <stdbool.h>

#include "core/geometry.h"

/* What put_box() wrote. False if that is not a box, or an empty one. */
bool picture_read_box(json_object *sides, Box *box);
/* The part `box` of a picture that shows `whole`, sharing its pixels. NULL if there is none. */
GdkPixbuf *picture_crop(GdkPixbuf *picture, Box whole, Box box);
/* Never larger than it was. A `max_side` of 0 leaves it as it is. */
GdkPixbuf *picture_shrink(GdkPixbuf *picture, int max_side);
/* As perch-talk takes it, and transient. */
json_object *picture_attachment(GdkPixbuf *picture, bool is_lossless, GError **error);
/* In base64. The caller frees it. */
char *picture_fingerprint(GdkPixbuf *picture);
