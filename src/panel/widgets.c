#include "panel/widgets.h"

#include "ui/icons.h"

void widget_name(void *widget, const char *name) {
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void widget_set_class(void *widget, const char *class, bool has) {
    if (has) {
        gtk_widget_add_css_class(widget, class);
    } else {
        gtk_widget_remove_css_class(widget, class);
    }
}

GtkWidget *note_new(const char *text, const char *class) {
    GtkWidget *note = g_object_new(GTK_TYPE_LABEL, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "xalign", 0.0F, CLASSES(class), NULL);
    note_set(note, text);
    return note;
}

void note_set(GtkWidget *note, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    if (!g_str_equal(valid, gtk_label_get_text(GTK_LABEL(note)))) {
        gtk_label_set_text(GTK_LABEL(note), valid);
    }
    gtk_widget_set_visible(note, *valid != '\0');
}

GtkWidget *column_new(int spacing) {
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
}

GtkWidget *icon_button_new(const char *icon, const char *name) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(button, "flat");
    widget_name(button, name);
    return button;
}

GtkWidget *named_button_new(const char *label, const char *name) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(label), "hexpand",
                                     true, CLASSES("text-button"), NULL);
    widget_name(button, name);
    return button;
}

GtkWidget *list_new(const char *name) {
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   CLASSES("boxed-list"), NULL);
    widget_name(list, name);
    return list;
}

void list_clear(GtkListBox *list) {
    GtkListBoxRow *row = NULL;
    while ((row = gtk_list_box_get_row_at_index(list, 0))) {
        gtk_list_box_remove(list, GTK_WIDGET(row));
    }
}

static void draw_glyph(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *icon) {
    (void)area;
    bool is_light = !adw_style_manager_get_dark(adw_style_manager_get_default());
    Pen pen = {cr, .theme = &THEMES[is_light], .scale = 1};
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    icon_draw(&pen, icon, (Point){(float)width / 2, (float)height / 2}, (float)MIN(width, height),
              icon_colour(&pen, icon), pen.theme->well);
}

GtkWidget *glyph_new(const char *name, int size) {
    GtkWidget *glyph =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size, "valign",
                     GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(glyph), draw_glyph, (void *)icon_named(name),
                                   NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), glyph, G_CONNECT_SWAPPED);
    return glyph;
}

AdwPreferencesGroup *group_add(AdwPreferencesPage *page, const char *title,
                               const char *description) {
    g_autofree char *heading = g_markup_escape_text(title, -1);
    g_autofree char *text = g_markup_escape_text(description ? description : "", -1);
    AdwPreferencesGroup *group =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", heading, "description", text, NULL);
    adw_preferences_page_add(page, group);
    return group;
}
