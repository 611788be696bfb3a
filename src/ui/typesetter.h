/* Fonts. They load on first use, which may take long. Use it from one thread at a time. */
#pragma once

#include <pango/pangocairo.h>

typedef struct Typesetter Typesetter;

Typesetter *typesetter_new(void);
void typesetter_free(Typesetter *typesetter);

/* Plain text, cut with an ellipsis at `width`. `font` is such as "Sans Bold". The caller unrefs it.
 */
PangoLayout *typesetter_lay_out(Typesetter *typesetter, const char *text, const char *font,
                                float pixels, float width);
