#include "platform/crowd_shape.h"

#define PERIOD_MS 150

/* Of places and sizes only, since a breath or a blink leaves a core much as it was. */
static uint64_t key_of(const GArray *sprites) {
    uint64_t key = 0;
    for (guint i = 0; i < sprites->len; i++) {
        const Sprite *sprite = &g_array_index(sprites, Sprite, i);
        const int facts[] = {sprite->x / 4, sprite->y / 4, sprite->image->height / 8};
        for (int j = 0; sprite->is_in_crowd && j < LENGTH_OF(facts); j++) {
            key = (key + (uint32_t)facts[j]) * 0x9e3779b97f4a7c15U + 1;
        }
    }
    return key;
}

static gboolean on_timer(void *data) {
    CrowdShape *shape = data;
    shape->timer = 0;
    shape->on_due(shape->owner);
    return G_SOURCE_REMOVE;
}

static GArray *list_cores(const GArray *sprites) {
    GArray *runs = g_array_new(false, false, sizeof(Run));
    for (guint i = 0; i < sprites->len; i++) {
        const Sprite *sprite = &g_array_index(sprites, Sprite, i);
        for (int j = 0; sprite->is_in_crowd && j < IMAGE_CORE_BANDS; j++) {
            Run run = sprite->image->core[j];
            run.x = (int16_t)(run.x + sprite->x);
            run.y = (int16_t)(run.y + sprite->y);
            g_array_append_vals(runs, &run, run.width > 0);
        }
    }
    return runs;
}

bool crowd_shape_follow(CrowdShape *shape, const GArray *sprites) {
    uint64_t key = shape->timer ? shape->key : key_of(sprites);
    if (key == shape->key) {
        return false;
    }
    gint64 wait = PERIOD_MS - (g_get_monotonic_time() - shape->made_at) / 1000;
    if (wait > 0) {
        shape->timer = g_timeout_add((guint)wait, on_timer, shape);
        return false;
    }
    g_clear_pointer(&shape->runs, g_array_unref);
    shape->runs = key ? list_cores(sprites) : NULL;
    shape->key = key;
    shape->made_at = g_get_monotonic_time();
    return true;
}

void crowd_shape_finish(CrowdShape *shape) {
    g_clear_handle_id(&shape->timer, g_source_remove);
    g_clear_pointer(&shape->runs, g_array_unref);
}
