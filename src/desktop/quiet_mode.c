/* Quiet mode's request, its ring of the menu and its part of the status. */
#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "ipc/fields.h"

static void keep_quiet(void *state, int minutes) {
    App *app = state;
    loop_catch_up(app);
    TELL(app, STIMULUS_QUIET, .minutes = minutes);
    TELL(app, STIMULUS_NOTICE);
    loop_hurry(app);
}

bool quiet_mode_request(App *app, IpcRequest *request, GError **error) {
    int minutes = 0;
    if (!ipc_field_int(ipc_request_body(request), "minutes", IPC_REQUIRED, 0, QUIET_MOST_MINUTES,
                       &minutes, NULL) ||
        (minutes > 0 && minutes < QUIET_LEAST_MINUTES)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("\"minutes\" must be a whole number from %d to %d, or 0 to end it"),
                    QUIET_LEAST_MINUTES, QUIET_MOST_MINUTES);
        return false;
    }
    keep_quiet(app, minutes);
    ipc_request_reply(request, NULL);
    report_to_watchers(app);
    return true;
}

static EntryState only_while_quiet(void *app, int value) {
    (void)value;
    return voice_is_quiet(&((App *)app)->world) ? ENTRY_READY : ENTRY_ABSENT;
}

static const MenuEntry MENU[] = {
    {"quiet", NULL, N_("Quiet"), "quiet"},
    {"quiet.15", "quiet", N_("15 minutes"), "timer", 15, keep_quiet},
    {"quiet.30", "quiet", N_("30 minutes"), "timer", 30, keep_quiet},
    {"quiet.60", "quiet", N_("1 hour"), "timer", 60, keep_quiet},
    {"quiet.120", "quiet", N_("2 hours"), "timer", 120, keep_quiet},
    {"quiet.off", "quiet", N_("End quiet"), "bell", 0, keep_quiet, only_while_quiet},
    {0},
};

static void report(void *app, json_object *status) {
    const World *world = &((App *)app)->world;
    put_text(status, "quiet", NULL);
    if (voice_is_quiet(world)) {
        json_object *quiet = put_object(status, "quiet");
        put_int(quiet, "minutes_left", quiet_minutes_left(&world->quiet, world->senses.now));
        put_int(quiet, "held", world->quiet.held);
    }
}

const Module QUIET_MODE = {.report = report, .menu = MENU};
