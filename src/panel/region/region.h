/* The parts of `perch-panel region`. */
#pragma once

#include <adwaita.h>

#include "core/geometry.h"

/* One monitor, frozen, on which a rectangle is dragged. */

typedef struct PickerListener {
    /* NULL as a drag begins, and if it ends as a mere click. */
    void (*picked)(GtkWidget *picker, GdkPixbuf *region, void *data);
    void *data;
} PickerListener;

/* A GtkOverlay. What is laid over it stands beside the rectangle. */
GtkWidget *picker_new(GdkPixbuf *screen, PickerListener listener);
void picker_clear(GtkWidget *picker);

/* What may be done with a region, and the answer. */

typedef struct SheetListener {
    void (*copied)(void *data);
    void (*sending)(void *data); /* Before each try. */
    void *data;
} SheetListener;

GtkWidget *sheet_new(SheetListener listener);
void sheet_show_region(GtkWidget *sheet, GdkPixbuf *region);

/* Keeps the process, with no window in sight, for as long as the clipboard holds what it copied. */
void clipboard_outlive_windows(void);
