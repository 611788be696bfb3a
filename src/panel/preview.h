/* The bird as a widget, drawn by the pet's own renderer. It starts out still. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#include "figure/scene.h"

/* `size` is the bird's height, and the widget has room around it. */
GtkWidget *preview_new(Look look, int size, int width, int height);
/* A lively one cheers. */
void preview_set_look(GtkWidget *widget, Look look);
/* It cheers at a new look or accessory. */
void preview_set_style(GtkWidget *widget, FigureStyle style);
/* A lively one breathes, blinks and looks about. */
void preview_set_lively(GtkWidget *widget, bool is_lively);
