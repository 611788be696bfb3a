#include <glib/gi18n.h>

#include "look/picture.h"
#include "panel/region/region.h"
#include "ui/paint.h"

#define KEY "perch-picker"
#define SMALLEST_SIDE 6
#define GAP 12
#define TAG_PADDING 8
#define DIMNESS 0.5
#define BLUE 0x2874e8
#define WHITE 0xffffff

typedef struct Picker {
    GtkWidget *overlay;
    GtkWidget *area;
    GdkPixbuf *screen;
    cairo_pattern_t *pixels; /* The same, as cairo draws it fast. */
    PickerListener listener;
    Point start;
    Box chosen; /* In the area's coordinates. Empty for none. */
} Picker;

static Box area_box(const Picker *self) {
    return (Box){0, 0, gtk_widget_get_width(self->area), gtk_widget_get_height(self->area)};
}

static GdkPixbuf *crop(const Picker *self) {
    bool is_large = MIN(box_width(self->chosen), box_height(self->chosen)) >= SMALLEST_SIDE;
    return is_large ? picture_crop(self->screen, area_box(self), self->chosen) : NULL;
}

/* Its bottom is centred on `foot`, as far as the screen allows. */
static void draw_tag(const Picker *self, cairo_t *cr, const char *text, Point foot) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->area, text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    Point size = {width + 4 * TAG_PADDING, height + 2 * TAG_PADDING};
    Box room = box_grow(area_box(self), -TAG_PADDING);
    Point at = {roundf(clamp(foot.x - size.x / 2, room.left, room.right - size.x)),
                roundf(clamp(foot.y - size.y, room.top, room.bottom - size.y))};
    paint_round_box(cr, (Box){at.x, at.y, at.x + size.x, at.y + size.y}, size.y / 2);
    paint_colour(cr, BLUE, 1);
    cairo_fill(cr);
    paint_colour(cr, WHITE, 1);
    cairo_move_to(cr, at.x + 2 * TAG_PADDING, at.y + TAG_PADDING);
    pango_cairo_show_layout(cr, layout);
}

static void add_box(cairo_t *cr, Box box) {
    cairo_rectangle(cr, box.left, box.top, box_width(box), box_height(box));
}

static void draw(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                 void *data) {
    const Picker *self = data;
    cairo_save(cr);
    cairo_scale(cr, (double)width / gdk_pixbuf_get_width(self->screen),
                (double)height / gdk_pixbuf_get_height(self->screen));
    cairo_set_source(cr, self->pixels);
    cairo_paint(cr);
    cairo_restore(cr);

    add_box(cr, area_box(self));
    add_box(cr, self->chosen);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    paint_colour(cr, 0, DIMNESS);
    cairo_fill(cr);

    g_autoptr(GdkPixbuf) region = crop(self);
    if (!region) {
        draw_tag(self, cr, _("Drag over what the pet should look at. Escape cancels."),
                 (Point){(float)width / 2, 6 * GAP});
        return;
    }
    add_box(cr, box_grow(self->chosen, 1));
    paint_colour(cr, BLUE, 1);
    cairo_stroke(cr);
    g_autofree char *size =
        g_strdup_printf("%d × %d", gdk_pixbuf_get_width(region), gdk_pixbuf_get_height(region));
    draw_tag(self, cr, size, (Point){box_centre(self->chosen).x, self->chosen.top - TAG_PADDING});
}

static void on_drag(Picker *self, double across, double down) {
    Point from = self->start;
    Point to = box_clamp(area_box(self),
                         point_add(from, (Point){roundf((float)across), roundf((float)down)}));
    self->chosen = box_union(box_around(from, 0), box_around(to, 0));
    gtk_widget_queue_draw(self->area);
}

static void on_drag_begin(Picker *self, double x, double y) {
    self->listener.picked(self->overlay, NULL, self->listener.data);
    self->start = (Point){roundf((float)x), roundf((float)y)};
}

static void on_drag_end(Picker *self, double across, double down) {
    on_drag(self, across, down);
    g_autoptr(GdkPixbuf) region = crop(self);
    self->listener.picked(self->overlay, region, self->listener.data);
}

/* Below the rectangle, or at a side; and over it only if it leaves no room. */
static gboolean place_beside(Picker *self, GtkWidget *child, GdkRectangle *place) {
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &place->width, NULL, NULL, NULL);
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, place->width, NULL, &place->height, NULL,
                       NULL);
    Point size = {place->width, place->height};
    Box room = box_grow(area_box(self), -GAP);
    Box corners = {room.left, room.top, room.right - size.x, room.bottom - size.y};
    Box around = box_grow(self->chosen, GAP);
    Point centred = point_subtract(box_centre(around), point_scale(size, 0.5F));
    const Point tries[] = {{centred.x, around.bottom},
                           {around.right, centred.y},
                           {around.left - size.x, centred.y},
                           {centred.x, around.top - 3 * GAP - size.y},
                           {centred.x, room.bottom}};
    for (int i = 0; i < LENGTH_OF(tries); i++) {
        Point at = box_clamp(corners, tries[i]);
        place->x = (int)at.x;
        place->y = (int)at.y;
        if (!box_overlaps(self->chosen, (Box){at.x, at.y, at.x + size.x, at.y + size.y})) {
            break;
        }
    }
    return true;
}

static cairo_pattern_t *pattern_of(GdkPixbuf *screen) {
    cairo_t *cr = paint_begin(1, 1, 1);
    gdk_cairo_set_source_pixbuf(cr, screen, 0, 0);
    cairo_pattern_t *pattern = cairo_pattern_reference(cairo_get_source(cr));
    cairo_surface_destroy(paint_end(cr));
    return pattern;
}

static void picker_free(void *data) {
    g_autofree Picker *self = data;
    g_object_unref(self->screen);
    cairo_pattern_destroy(self->pixels);
}

void picker_clear(GtkWidget *picker) {
    Picker *self = g_object_get_data(G_OBJECT(picker), KEY);
    self->chosen = (Box){0};
    gtk_widget_queue_draw(self->area);
}

GtkWidget *picker_new(GdkPixbuf *screen, PickerListener listener) {
    Picker *self = g_new(Picker, 1);
    *self = (Picker){gtk_overlay_new(), gtk_drawing_area_new(), g_object_ref(screen),
                     pattern_of(screen), listener};
    g_object_set_data_full(G_OBJECT(self->overlay), KEY, self, picker_free);
    gtk_overlay_set_child(GTK_OVERLAY(self->overlay), self->area);
    g_signal_connect_swapped(self->overlay, "get-child-position", G_CALLBACK(place_beside), self);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    gtk_widget_set_cursor_from_name(self->area, "crosshair");

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
    return self->overlay;
}
