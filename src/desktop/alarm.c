/* The time of day, and one alarm by it. Unlike the frame clock it counts a suspend, and it also
 * rings when the clock is set. */
#include "desktop/built_in.h"

#include <glib-unix.h>
#include <unistd.h>

#include "platform/system/wall_alarm.h"

Time alarm_wall_clock(ModuleHost *host) {
    const App *app = app_of(host);
    return app->has_fake_clock ? app->fake_epoch + app->fake_now : g_get_real_time();
}

static gboolean on_ring(int fd, GIOCondition condition, void *state) {
    (void)condition;
    App *app = state;
    wall_alarm_silence(fd);
    app->alarm.set_for = TIME_NEVER;
    loop_hurry(app);
    return G_SOURCE_CONTINUE;
}

Time alarm_set(App *app) {
    Alarm *alarm = &app->alarm;
    Time due = TIME_NEVER;
    FOR_EACH_ACTIVE (active, app) {
        due = active->module->next_alarm ? time_min(due, active->module->next_alarm(active->state))
                                         : due;
    }
    if (app->has_fake_clock) {
        return due == TIME_NEVER
                   ? due
                   : time_next_multiple(MAX(due - app->fake_epoch - 1, app->fake_now), TIME_STEP);
    }
    if (!alarm->watch && due != TIME_NEVER) {
        *alarm = (Alarm){wall_alarm_open(), .set_for = TIME_NEVER};
        alarm->watch = g_unix_fd_add(alarm->fd, G_IO_IN, on_ring, app);
    }
    if (alarm->watch && due != alarm->set_for) {
        /* One that a module leaves in the past must not spin the loop. */
        wall_alarm_set(alarm->fd, MAX(due, g_get_real_time() + TIME_FRAME));
        alarm->set_for = due;
    }
    return TIME_NEVER;
}

void alarm_finish(App *app) {
    if (app->alarm.watch) {
        g_clear_handle_id(&app->alarm.watch, g_source_remove);
        close(app->alarm.fd);
    }
}
