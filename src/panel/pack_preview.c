#include "panel/pack_preview.h"

#include <string.h>

#include "pack/easel.h"

#define PLAYER_KEY "perch-player"
#define MARGIN 12

typedef struct Drawing {
    Pack *pack;
    Cel cel;
    cairo_surface_t *surface; /* NULL if the frame cannot be read. */
    Point origin;
} Drawing;

typedef struct Player {
    Pack *pack;
    int size;
    guint tick; /* 0 while it is still. */
    Time began;
    Drawing shown;
    bool is_drawing; /* Meanwhile these two are the other thread's. */
    Drawing next;
    Easel *easel;
} Player;

static Player *player_of(void *widget) {
    return g_object_get_data(widget, PLAYER_KEY);
}

static void drawing_clear(Drawing *drawing) {
    pack_unref(drawing->pack);
    cairo_surface_destroy(drawing->surface);
    *drawing = (Drawing){0};
}

static int usual_idle_clip(const Character *character) {
    Casting idle = character->roles[ROLE_IDLE];
    const Choice *usual = idle.choices;
    for (const Choice *each = idle.choices; each < idle.choices + idle.count; each++) {
        usual = each->weight > usual->weight ? each : usual;
    }
    return usual->clip;
}

static Cel wanted_cel(GtkWidget *widget) {
    const Player *player = player_of(widget);
    const Character *character = &player->pack->character;
    int index = usual_idle_clip(character);
    const Clip *clip = &character->clips[index];
    Time elapsed = player->tick ? g_get_monotonic_time() - player->began : 0;
    float room = (float)gtk_drawing_area_get_content_width(GTK_DRAWING_AREA(widget)) - 2 * MARGIN;
    float size = fminf((float)player->size, character->height * room / (2 * character->half_width));
    size = character_fit(character, size * (float)gtk_widget_get_scale_factor(widget));
    return (Cel){(int16_t)index, (int16_t)clip_frame_at(clip, elapsed % clip_lasts(clip)),
                 (int16_t)fmaxf(size, 1), CEL_FULL_WIDTH};
}

static void draw_next(GTask *task, void *source G_GNUC_UNUSED, void *data,
                      GCancellable *cancellable G_GNUC_UNUSED) {
    Player *player = data;
    Drawing *next = &player->next;
    next->surface = easel_draw(player->easel, next->pack, next->cel, 0, &next->origin, NULL);
    g_task_return_boolean(task, true);
}

static void catch_up(GtkWidget *widget);

static void on_drawn(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED,
                     void *data) {
    g_autoptr(GtkWidget) widget = data;
    Player *player = player_of(widget);
    drawing_clear(&player->shown);
    player->shown = player->next;
    player->is_drawing = false;
    gtk_widget_queue_draw(widget);
    /* A lively one waits for its tick, which stops while it cannot be seen. */
    if (!player->tick) {
        catch_up(widget);
    }
}

static void catch_up(GtkWidget *widget) {
    Player *player = player_of(widget);
    if (!player->pack || player->is_drawing) {
        return;
    }
    Cel cel = wanted_cel(widget);
    if (player->pack != player->shown.pack || memcmp(&cel, &player->shown.cel, sizeof cel) != 0) {
        player->is_drawing = true;
        player->next = (Drawing){pack_ref(player->pack), cel};
        /* Not the task's own reference, which the other thread might be the last to drop. */
        g_autoptr(GTask) task = g_task_new(NULL, NULL, on_drawn, g_object_ref(widget));
        g_task_set_task_data(task, player, NULL);
        g_task_run_in_thread(task, draw_next);
    }
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                        void *data G_GNUC_UNUSED) {
    catch_up(widget);
    return G_SOURCE_CONTINUE;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    const Player *player = data;
    const Drawing *shown = &player->shown;
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    int middle = width * scale / 2;
    int ground = MIN((height - MARGIN) * scale, (height * scale + shown->cel.size) / 2 + MARGIN);
    if (shown->surface && shown->pack == player->pack) {
        cairo_scale(cr, 1.0 / scale, 1.0 / scale);
        cairo_set_source_surface(cr, shown->surface, (double)middle - shown->origin.x,
                                 (double)ground - shown->origin.y);
        cairo_paint(cr);
    }
}

static void player_free(void *data) {
    Player *player = data;
    drawing_clear(&player->shown);
    easel_free(player->easel);
    pack_unref(player->pack);
    g_free(player);
}

GtkWidget *pack_preview_new(int width, int height) {
    Player *player = g_memdup2(&(Player){.easel = easel_new()}, sizeof(Player));
    GtkWidget *widget =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height,
                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    g_object_set_data_full(G_OBJECT(widget), PLAYER_KEY, player, player_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(widget), draw, player, NULL);
    g_signal_connect(widget, "notify::scale-factor", G_CALLBACK(catch_up), NULL);
    return widget;
}

void pack_preview_show(GtkWidget *widget, Pack *pack, int size, bool is_lively) {
    Player *player = player_of(widget);
    if (pack != player->pack) {
        pack_unref(player->pack);
        player->pack = pack ? pack_ref(pack) : NULL;
        player->began = g_get_monotonic_time();
    }
    player->size = size;
    if (pack && is_lively && !player->tick) {
        player->tick = gtk_widget_add_tick_callback(widget, on_tick, NULL, NULL);
    } else if (!(pack && is_lively) && player->tick) {
        gtk_widget_remove_tick_callback(widget, player->tick);
        player->tick = 0;
    }
    catch_up(widget);
}
