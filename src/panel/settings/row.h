/* A row with a title, a tag, a description and controls, which go under the text where the two do
 * not fit side by side. Only its controls take the focus. */
#pragma once

#include "panel/widgets.h"

typedef struct Row {
    GtkWidget *widget;
    GtkWidget *header;
    GtkWidget *title;
    GtkWidget *tag;
    GtkWidget *description;
    GtkWidget *remark; /* A note under the description. */
    GtkWidget *controls;
    GtkWidget *body; /* A column, for what goes under all that. */
} Row;

/* It lives as long as its widget. `description` may be NULL. */
Row *row_new(const char *title, const char *description);
Row *row_of(void *widget);
void row_set_glyph(Row *row, const char *name);
void row_add(Row *row, GtkWidget *control);
/* A click anywhere on the row then flips this switch or toggle button. */
void row_flip_on_click(Row *row, GtkWidget *toggle);
/* A switch that a click anywhere on the row flips. */
GtkWidget *row_add_switch(Row *row);
/* `class` is a colour of the theme's, such as "error". NULL text takes the remark away. */
void row_remark(Row *row, const char *text, const char *class);
void row_tag_scope(Row *row, bool is_for_one_pet);
/* Gives a control the row's title and description for screen readers. */
void row_name(const Row *row, void *control);
