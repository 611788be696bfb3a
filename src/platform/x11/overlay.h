/* The sprites of one screen, in one shaped window that no window manager sees.
 *
 * A compositor repaints everything when a window's shape changes. So under one, the shape is a
 * loose frame that changes seldom, and clicks go to an invisible twin that has the exact shape.
 * Under Xwayland each sprite has a window of its own instead. */
#pragma once

#include "platform/x11/images.h"

typedef struct Overlay Overlay;

Overlay *overlay_new(Images *images, Box bounds, bool blends);
void overlay_free(Overlay *overlay);

bool overlay_fits(const Overlay *overlay, Box bounds);
/* Shows those of the sprites that are on `screen`. There must be one: an overlay is freed rather
 * than unmapped, as picom stops drawing a window that is unmapped and mapped again quickly. */
void overlay_present(Overlay *overlay, int screen, const Sprite *sprites, int count);
void overlay_expose(Overlay *overlay, const xcb_expose_event_t *event);

xcb_window_t overlay_window(const Overlay *overlay);
void overlay_stack_above(Overlay *overlay, xcb_window_t sibling);
/* The target of the topmost sprite that takes clicks near the point, or TAKES_NO_CLICKS. A screen
 * may have no overlay. */
int overlays_target_at(Overlay *const overlays[DESK_MAX_SCREENS], Point point);
