#include "desktop/app.h"

#include "core/seat.h"
#include "desktop/built_in.h"
#include "platform/headless/headless.h"

/* How long to leave a display that is behind before trying it again. */
#define RETRY_TIME (2 * TIME_FRAME)

typedef struct FrameClock {
    GSource source;
    App *app;
} FrameClock;

Time loop_now(const App *app) {
    return app->has_fake_clock ? app->fake_now : g_get_monotonic_time();
}

void loop_catch_up(App *app) {
    TELL(app, STIMULUS_TIME, .time = loop_now(app));
}

void loop_changed(App *app) {
    Time now = loop_now(app);
    bool has_frame_coming = app->next_frame <= now + TIME_FRAME && !app->has_fake_clock;
    app->lull.began = TIME_LONG_AGO;
    if (!has_frame_coming) {
        loop_hurry(app);
    }
}

void loop_hurry(App *app) {
    app->next_frame = app->lull.began = TIME_LONG_AGO;
}

void loop_show(App *app) {
    const GArray *sprites = app->view.sprites;
    modules_show(app);
    app->lull.sprites_under = (int)sprites->len;
    modules_show_moving(app);
    view_add_pets(&app->view, &app->world);
    guint below = sprites->len;
    modules_show_above(app);
    app->lull.sprites_over = (int)(sprites->len - below);
    view_present(&app->view);
}

static void show_again(View *view, int first, int count) {
    for (int i = first; i < first + count; i++) {
        sprites_add(view->sprites, g_array_index(view->shown, Sprite, i));
    }
}

static void show_in_lull(App *app) {
    View *view = &app->view;
    show_again(view, 0, app->lull.sprites_under);
    modules_show_moving(app);
    view_add_pets(view, &app->world);
    show_again(view, (int)view->shown->len - app->lull.sprites_over, app->lull.sprites_over);
    view_present(view);
}

static Interest interest_of(const Pet *pet) {
    PerchKind perch = pet->body.perch.kind;
    bool is_clear_of_windows =
        pet->body.motion == MOTION_RESTING && (perch == PERCH_FLOOR || perch == PERCH_AIR ||
                                               perch_is_solid(pet->body.perch) || seat_holds(pet));
    return !pet_is_visible(pet) || pet->mind.activity == ACTIVITY_NAPPING ? INTEREST_NONE
           : is_clear_of_windows                                          ? INTEREST_LOW
                                                                          : INTEREST_HIGH;
}

static void tell_interest(App *app, bool is_unseen) {
    Interest interest = INTEREST_NONE;
    FOR_EACH_PET (pet, &app->world) {
        interest = is_unseen ? INTEREST_NONE : MAX(interest, interest_of(pet));
    }
    if (interest != app->interest && app->platform->ops->set_interest) {
        app->platform->ops->set_interest(app->platform, interest);
    }
    app->interest = interest;
}

static bool is_dark(App *app) {
    return app->platform->ops->is_dark && app->platform->ops->is_dark(app->platform);
}

/* These two return when the next frame is due. */
static Time run_whole_frame(App *app, bool is_ready) {
    Time now = app->world.senses.now;
    app->lull.began = is_ready ? now : TIME_LONG_AGO;
    stream_follow(app);
    asks_release_settled(app);
    if (is_ready) {
        loop_show(app);
    }
    roosts_save_if_rehomed(app);
    roosts_review_packs(app);
    if (is_dark(app)) {
        /* A menu must still close in time, since it holds the keyboard. */
        app->lull.began = TIME_LONG_AGO;
        alarm_set(app);
        Time due = time_min(app->world.status_changes_at,
                            world_has_open_menu(&app->world) ? now + SECONDS(1) : TIME_NEVER);
        return time_step_reaching(due);
    }
    if (!is_ready) {
        return now + RETRY_TIME;
    }
    lull_begin(&app->lull, &app->world, modules_next_wake(app));
    return time_min(world_next_wake(&app->world),
                    time_min(view_next_wake(&app->view, now), app->lull.modules_wake_at));
}

static Time run_frame_of_lull(App *app, Time world_wakes_at) {
    show_in_lull(app);
    return time_min(world_wakes_at, time_min(view_next_wake(&app->view, app->world.senses.now),
                                             app->lull.modules_wake_at));
}

static void run_frame(App *app) {
    loop_catch_up(app);
    bool is_ready = app->platform->ops->is_ready(app->platform);
    bool may_rest = is_ready && app->lull.began != TIME_LONG_AGO && !is_dark(app);
    Time world_wakes_at = may_rest ? world_next_wake(&app->world) : TIME_NEVER;
    app->next_frame = may_rest && lull_holds(&app->lull, &app->world, world_wakes_at)
                          ? run_frame_of_lull(app, world_wakes_at)
                          : run_whole_frame(app, is_ready);
    if (app->platform->ops == &HEADLESS_PLATFORM) {
        headless_end_frame(app->platform, app->world.senses.now);
    }
    tell_interest(app, is_dark(app));
    report_to_watchers(app);
}

void loop_advance_fake_clock(App *app, Time span) {
    Time end = app->fake_now + span;
    while (app->next_frame <= end) {
        app->fake_now = MAX(app->fake_now, app->next_frame);
        run_frame(app);
    }
    app->fake_now = end;
    loop_catch_up(app);
}

static gboolean is_due(GSource *source) {
    const App *app = ((FrameClock *)source)->app;
    return app->next_frame <= (app->has_fake_clock ? app->fake_now : g_source_get_time(source));
}

/* Not g_source_set_ready_time(), which costs a second turn of the loop for every frame. */
static gboolean prepare(GSource *source, int *timeout) {
    const App *app = ((FrameClock *)source)->app;
    bool sleeps = app->has_fake_clock || app->next_frame == TIME_NEVER;
    *timeout = sleeps ? -1
                      : (int)CLAMP((app->next_frame - g_source_get_time(source) + 999) / 1000, 0,
                                   G_MAXINT);
    return is_due(source);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *user_data) {
    (void)callback;
    (void)user_data;
    App *app = ((FrameClock *)source)->app;
    if (app->ending == ENDING_NONE) {
        run_frame(app);
    }
    return G_SOURCE_CONTINUE;
}

void loop_start(App *app) {
    static GSourceFuncs functions = {prepare, is_due, dispatch};
    app->interest = INTEREST_LOW;
    app->lull.began = TIME_LONG_AGO;
    app->clock = g_source_new(&functions, sizeof(FrameClock));
    ((FrameClock *)app->clock)->app = app;
    g_source_attach(app->clock, NULL);
    run_frame(app);
}

void loop_stop(App *app) {
    g_source_destroy(app->clock);
    g_source_unref(app->clock);
    g_free(app->last_broadcast);
    json_object_put(app->last_brief);
}
