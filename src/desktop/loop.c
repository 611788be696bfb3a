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
    if (!has_frame_coming) {
        loop_hurry(app);
    }
}

void loop_hurry(App *app) {
    app->next_frame = TIME_LONG_AGO;
}

void loop_show(App *app) {
    modules_show(app);
    view_add_pets(&app->view, &app->world);
    modules_show_above(app);
    view_present(&app->view);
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

static void tell_interest(App *app, bool is_dark) {
    Interest interest = INTEREST_NONE;
    FOR_EACH_PET (pet, &app->world) {
        interest = is_dark ? INTEREST_NONE : MAX(interest, interest_of(pet));
    }
    if (interest != app->interest && app->platform->ops->set_interest) {
        app->platform->ops->set_interest(app->platform, interest);
    }
    app->interest = interest;
}

static void run_frame(App *app) {
    loop_catch_up(app);
    stream_follow(app);
    Time now = app->world.senses.now;
    asks_release_settled(app);
    bool is_ready = app->platform->ops->is_ready(app->platform);
    if (is_ready) {
        loop_show(app);
    }
    if (app->platform->ops == &HEADLESS_PLATFORM) {
        headless_end_frame(app->platform, now);
    }
    bool is_dark = app->platform->ops->is_dark && app->platform->ops->is_dark(app->platform);
    tell_interest(app, is_dark);
    roosts_save_if_rehomed(app);
    roosts_review_packs(app);
    report_to_watchers(app);
    if (is_dark) {
        /* A menu must still close in time, since it holds the keyboard. */
        alarm_set(app);
        Time due = time_min(app->world.status_changes_at,
                            world_has_open_menu(&app->world) ? now + SECONDS(1) : TIME_NEVER);
        app->next_frame = due == TIME_NEVER ? due : time_next_multiple(due, TIME_STEP);
    } else if (is_ready) {
        app->next_frame =
            time_min(world_next_wake(&app->world),
                     time_min(view_next_wake(&app->view, now), modules_next_wake(app)));
    } else {
        app->next_frame = now + RETRY_TIME;
    }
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
