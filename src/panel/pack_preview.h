/* A pack as a widget, which plays its idle clip. Frames are drawn on another thread. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#include "pack/pack.h"

GtkWidget *pack_preview_new(int width, int height);
/* `pack` may be NULL. `size` is the body's height, where that fits. One that is not lively keeps
 * its first frame. */
void pack_preview_show(GtkWidget *widget, Pack *pack, int size, bool is_lively);
