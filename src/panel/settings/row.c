#include "panel/settings/row.h"

#include <glib/gi18n.h>

#define ROW_KEY "perch-row"
#define GAP 12
#define STACKED_GAP 8
/* The text gives way to the controls down to this width, or its own if that is less. */
#define NARROWEST_TEXT 190

typedef struct Split {
    GtkWidget *text;
    GtkWidget *controls;
    int text_width;
    int controls_width;
    bool is_stacked;
} Split;

static int natural_size(GtkWidget *widget, GtkOrientation orientation, int for_size) {
    int size = 0;
    gtk_widget_measure(widget, orientation, for_size, NULL, &size, NULL, NULL);
    return size;
}

static int least_width(GtkWidget *widget) {
    int size = 0;
    gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &size, NULL, NULL, NULL);
    return size;
}

static Split split(GtkWidget *pair, int width) {
    GtkWidget *text = gtk_widget_get_first_child(pair);
    GtkWidget *controls = gtk_widget_get_last_child(pair);
    int controls_width = natural_size(controls, GTK_ORIENTATION_HORIZONTAL, -1);
    int wanted = MIN(natural_size(text, GTK_ORIENTATION_HORIZONTAL, -1), NARROWEST_TEXT);
    int left_over = width - GAP - controls_width;
    return left_over >= MAX(wanted, least_width(text))
               ? (Split){text, controls, left_over, controls_width}
               : (Split){text, controls, width, width, true};
}

static GtkSizeRequestMode request_mode(GtkWidget *pair) {
    (void)pair;
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *pair, GtkOrientation orientation, int for_size, int *least,
                    int *natural, int *least_baseline, int *natural_baseline) {
    GtkWidget *text = gtk_widget_get_first_child(pair);
    GtkWidget *controls = gtk_widget_get_last_child(pair);
    int widest = natural_size(text, GTK_ORIENTATION_HORIZONTAL, -1) + GAP +
                 natural_size(controls, GTK_ORIENTATION_HORIZONTAL, -1);
    *least_baseline = *natural_baseline = -1;
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *least = MAX(least_width(text), least_width(controls));
        *natural = widest;
        return;
    }
    Split parts = split(pair, for_size < 0 ? widest : for_size);
    int first = natural_size(text, orientation, parts.text_width);
    int second = natural_size(controls, orientation, parts.controls_width);
    *least = *natural = parts.is_stacked ? first + STACKED_GAP + second : MAX(first, second);
}

static void allocate(GtkWidget *pair, int width, int height, int baseline) {
    (void)baseline;
    Split parts = split(pair, width);
    GtkAllocation text = {0, 0, parts.text_width, height};
    GtkAllocation controls = {width - parts.controls_width, 0, parts.controls_width, height};
    if (parts.is_stacked) {
        text.height = natural_size(parts.text, GTK_ORIENTATION_VERTICAL, width);
        controls.y = text.height + STACKED_GAP;
        controls.height = height - controls.y;
    } else if (gtk_widget_get_direction(pair) == GTK_TEXT_DIR_RTL) {
        text.x = width - text.width;
        controls.x = 0;
    }
    gtk_widget_size_allocate(parts.text, &text, -1);
    gtk_widget_size_allocate(parts.controls, &controls, -1);
}

static GtkWidget *text_new(Row *row) {
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *text = column_new(3);
    gtk_widget_set_valign(text, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(heading), row->title);
    gtk_box_append(GTK_BOX(heading), row->tag);
    gtk_box_append(GTK_BOX(text), heading);
    gtk_box_append(GTK_BOX(text), row->description);
    gtk_box_append(GTK_BOX(text), row->remark);
    return text;
}

Row *row_new(const char *title, const char *description) {
    Row *row = g_new(Row, 1);
    *row = (Row){
        .header = g_object_new(GTK_TYPE_BOX, "spacing", GAP, "height-request", 34, NULL),
        .title = note_new(title, NULL),
        .tag = g_object_new(GTK_TYPE_LABEL, "visible", false, "valign", GTK_ALIGN_CENTER,
                            CLASSES("tag"), NULL),
        .description = note_new(description, "subtitle"),
        .remark = note_new(NULL, "caption"),
        .controls = g_object_new(GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL),
        .body = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                             CLASSES("row-body"), NULL),
    };
    GtkWidget *pair = g_object_new(GTK_TYPE_BOX, "hexpand", true, NULL);
    gtk_box_append(GTK_BOX(pair), text_new(row));
    gtk_box_append(GTK_BOX(pair), row->controls);
    gtk_widget_set_layout_manager(pair, gtk_custom_layout_new(request_mode, measure, allocate));
    gtk_box_append(GTK_BOX(row->header), pair);
    gtk_box_append(GTK_BOX(row->body), row->header);
    row->widget = g_object_new(ADW_TYPE_PREFERENCES_ROW, "child", row->body, "activatable", false,
                               "focusable", false, NULL);
    widget_name(row->widget, title);
    g_object_set_data_full(G_OBJECT(row->widget), ROW_KEY, row, g_free);
    return row;
}

Row *row_of(void *widget) {
    return g_object_get_data(widget, ROW_KEY);
}

void row_set_glyph(Row *row, const char *name) {
    gtk_box_prepend(GTK_BOX(row->header), glyph_new(name, 24));
}

void row_add(Row *row, GtkWidget *control) {
    gtk_box_append(GTK_BOX(row->controls), control);
}

void row_flip_on_click(Row *row, GtkWidget *toggle) {
    g_autoptr(GPropertyAction) flip = g_property_action_new("flip", toggle, "active");
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(flip));
    gtk_widget_insert_action_group(row->widget, "row", G_ACTION_GROUP(actions));
    g_object_set(row->widget, "activatable", true, "action-name", "row.flip", NULL);
}

GtkWidget *row_add_switch(Row *row) {
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    row_flip_on_click(row, toggle);
    row_add(row, toggle);
    row_name(row, toggle);
    return toggle;
}

void row_remark(Row *row, const char *text, const char *class) {
    note_set(row->remark, text);
    gtk_widget_set_css_classes(row->remark, (const char *[]){"caption", class, NULL});
}

void row_tag_scope(Row *row, bool is_for_one_pet) {
    note_set(row->tag, is_for_one_pet ? _("This pet") : _("All pets"));
    widget_set_class(row->tag, "own", is_for_one_pet);
}

void row_name(const Row *row, void *control) {
    g_autofree char *description = g_strjoin(" ", gtk_label_get_text(GTK_LABEL(row->description)),
                                             gtk_label_get_text(GTK_LABEL(row->tag)), NULL);
    widget_name(control, gtk_label_get_text(GTK_LABEL(row->title)));
    gtk_accessible_update_property(control, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   g_strstrip(description), -1);
}
