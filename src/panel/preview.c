#include "panel/preview.h"

#include <string.h>

#include "core/animator.h"
#include "figure/figure.h"

#define PREVIEW_KEY "perch-preview"
#define CHEER_TIME MILLISECONDS(1300)
#define SHORTEST_GLANCE MILLISECONDS(1200)
/* After a longer gap, as when the window was hidden, it goes on from where it was. */
#define LONGEST_CATCH_UP MILLISECONDS(100)
/* The share of its size that is kept under its feet, for the shadow. */
#define GROUND_MARGIN 0.1

typedef struct Preview {
    FigureStyle style;
    Pose pose;

    guint tick; /* 0 while it is still. */
    Animator animator;
    Random random;
    Time now;
    Time cheer_ends;
    Time glance_ends;
} Preview;

static Preview *preview_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), PREVIEW_KEY);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *user_data) {
    Preview *preview = user_data;
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    /* One for all, since a list may hold a bird for every slot. */
    static Renderer *renderer;
    renderer = renderer ? renderer : renderer_new();
    FigureStyle style = preview->style;
    style.size *= scale;
    FigureFrame frame = figure_draw(renderer, &preview->pose, style);
    cairo_surface_t *image =
        cairo_image_surface_create_for_data((unsigned char *)frame.pixels, CAIRO_FORMAT_ARGB32,
                                            frame.width, frame.height, frame.stride * 4);
    int x = width * scale / 2 - frame.origin_x;
    int y = height * scale - (int)(style.size * GROUND_MARGIN) - frame.origin_y;
    cairo_scale(cr, 1.0 / scale, 1.0 / scale);
    cairo_set_source_surface(cr, image, x, y);
    cairo_paint(cr);
    /* GTK replays the drawing later. This has it copy the pixels, which are the renderer's. */
    cairo_surface_finish(image);
    cairo_surface_destroy(image);
}

static void step(Preview *preview) {
    static const Body STANDING = {.facing = 1};
    Random *random = &preview->random;
    bool cheers = preview->now < preview->cheer_ends;
    if (preview->now >= preview->glance_ends) {
        Point toward = {random_between(random, -1, 1), random_between(random, -0.6F, 0.6F)};
        animator_look(&preview->animator, toward);
        preview->glance_ends = preview->now + SHORTEST_GLANCE * (1 + random_below(random, 2));
    }
    Cues cues = {.body = &STANDING,
                 .scale = 1,
                 .mood = cheers ? MOOD_HAPPY : MOOD_IDLE,
                 .is_egg = preview->style.stage == STAGE_EGG};
    animator_step(&preview->animator, &cues, preview->now, random);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *user_data) {
    Preview *preview = user_data;
    Time now = gdk_frame_clock_get_frame_time(clock);
    preview->now =
        MAX(preview->now, now - now % TIME_STEP - LONGEST_CATCH_UP / TIME_STEP * TIME_STEP);
    while (preview->now + TIME_STEP <= now) {
        preview->now += TIME_STEP;
        step(preview);
    }
    PoseKey before = pose_key(&preview->pose);
    preview->pose = animator_pose(&preview->animator, preview->now);
    PoseKey after = pose_key(&preview->pose);
    if (memcmp(&before, &after, sizeof after) != 0) {
        gtk_widget_queue_draw(widget);
    }
    return G_SOURCE_CONTINUE;
}

GtkWidget *preview_new(Look look, int size, int width, int height) {
    Preview *preview = g_new(Preview, 1);
    *preview = (Preview){{look, size, STAGE_HATCHLING}, .random = {g_random_int()}};
    GtkWidget *widget =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height,
                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    g_object_set_data_full(G_OBJECT(widget), PREVIEW_KEY, preview, g_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(widget), draw, preview, NULL);
    return widget;
}

void preview_set_look(GtkWidget *widget, Look look) {
    Preview *preview = preview_of(widget);
    preview->style.look = look;
    preview->cheer_ends = preview->glance_ends = preview->now + CHEER_TIME;
    animator_look(&preview->animator, (Point){0, 0});
    gtk_widget_queue_draw(widget);
}

void preview_set_style(GtkWidget *widget, FigureStyle style) {
    Preview *preview = preview_of(widget);
    if (style.look != preview->style.look || style.accessory != preview->style.accessory) {
        preview_set_look(widget, style.look);
    }
    preview->style = style;
    gtk_widget_queue_draw(widget);
}

void preview_set_lively(GtkWidget *widget, bool is_lively) {
    Preview *preview = preview_of(widget);
    if (is_lively && !preview->tick) {
        preview->tick = gtk_widget_add_tick_callback(widget, on_tick, preview, NULL);
    } else if (!is_lively && preview->tick) {
        gtk_widget_remove_tick_callback(widget, preview->tick);
        preview->tick = 0;
        preview->pose = (Pose){0};
        gtk_widget_queue_draw(widget);
    }
}
