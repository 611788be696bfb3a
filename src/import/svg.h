/* An SVG as a still picture. */
#pragma once

#include "import/draft.h"

/* Fitted into that size. It may use pictures from within `theme`, and can reach nothing else; one
 * that is missing is a warning. An SVG that declares an entity is refused. */
Picture *svg_draw(Draft *draft, const Entry *file, const Entry *theme, int width, int height,
                  GError **error);
