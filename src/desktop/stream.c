/* stream_capture_mode: slot 0 lives in a window, which to the world is its only screen. */
#include "desktop/app.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

#define HAS_NO_ALPHA _("With no compositor the background cannot be transparent, so it is green")

static const char *const BACKGROUND_NAMES[] = STREAM_BACKGROUND_NAMES;
static const uint32_t BACKGROUNDS[] = {STREAM_CLEAR, STREAM_GREEN, STREAM_BLUE, STREAM_MAGENTA};
G_STATIC_ASSERT(LENGTH_OF(BACKGROUNDS) == LENGTH_OF(BACKGROUND_NAMES));

static bool lacks_alpha(const App *app) {
    return app->stream.wish.background == STREAM_CLEAR && !app->platform->abilities.blends;
}

static void wish_for(App *app, bool is_open) {
    app->stream.wish = (StreamWish){is_open, BACKGROUNDS[app->profile.global.stream_background]};
    if (app->platform->ops->stream) {
        app->platform->ops->stream(app->platform, app->stream.wish);
    }
}

static int count_kept_in(const App *app) {
    int count = 0;
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        count += app->flock.members.has[slot] && !stream_admits(app, slot, NULL);
    }
    return count;
}

bool stream_admits(const App *app, int slot, GError **error) {
    if (app->stream.is_on && slot != STREAM_SLOT && slot != NO_SLOT) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, STREAM_REFUSAL);
        return false;
    }
    return true;
}

void stream_start(App *app) {
    if (app->stream.is_on) {
        wish_for(app, false);
    }
    if (count_kept_in(app) > 0) {
        app_warn(STREAM_REFUSAL);
    }
}

void stream_input(App *app, Input input) {
    if (input.kind == INPUT_CLOSE) {
        flock_close(app, STREAM_SLOT, NULL);
    }
}

void stream_follow(App *app) {
    Stream *stream = &app->stream;
    if (!stream->is_on) {
        return;
    }
    bool is_open = world_pet(&app->world, STREAM_SLOT) != NULL;
    if (is_open != stream->wish.is_open ||
        BACKGROUNDS[app->profile.global.stream_background] != stream->wish.background) {
        wish_for(app, is_open);
        input_desk_changed(app);
        input_images_lost(app);
    }
    bool was_told = stream->has_told_of_green;
    stream->has_told_of_green = is_open && lacks_alpha(app);
    if (stream->has_told_of_green && !was_told) {
        app_announce(app, HAS_NO_ALPHA);
    }
}

void stream_confine(const App *app, Desk *desk) {
    if (app->stream.is_on) {
        desk->window_count = desk->slot_count = 0;
        desk->screens[0].work = desk->screens[0].bounds;
        desk->screens[0].is_stand_in = true;
    }
}

void stream_report(const App *app, json_object *status) {
    put_text(status, "stream", NULL);
    if (app->stream.is_on) {
        json_object *stream = put_object(status, "stream");
        put_bool(stream, "open", app->stream.wish.is_open);
        put_text(stream, "background",
                 lacks_alpha(app) ? "green"
                                  : BACKGROUND_NAMES[app->profile.global.stream_background]);
        put_int(stream, "kept_in", count_kept_in(app));
        put_text(stream, "note", lacks_alpha(app) ? HAS_NO_ALPHA : NULL);
    }
}
