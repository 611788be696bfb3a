/* Remarks: the pet looks at a window that the user has stayed in, and says a word about it. */
#include "modules/proactive/proactive.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "ipc/fields.h"
#include "modules/proactive/ledger_file.h"
#include "store/activation.h"
#include "store/config.h"

typedef struct Job {
    Proactive *self;
    IpcRequest *request; /* May be NULL. */
    AllowList list;
    bool pauses;
    GError *error;
} Job;

static Job *job_new(Proactive *self) {
    Job *job = g_new0(Job, 1);
    job->self = self;
    return job;
}

static void read_list(void *data) {
    Job *job = data;
    allow_list_load(&job->list, &job->error);
}

static void take_list(void *data) {
    g_autofree Job *job = data;
    g_autoptr(GError) error = job->error;
    Proactive *self = job->self;
    self->list = job->list;
    g_free(self->list_problem);
    self->list_problem = error ? g_strdup(error->message) : NULL;
    self->host->redraw(self->host);
    if (job->request) {
        ipc_request_reply(job->request, NULL);
    }
}

static void reread_list(Proactive *self, IpcRequest *request) {
    Job *job = job_new(self);
    job->request = request;
    self->host->run_job(self->host, read_list, take_list, job);
}

static void take_settings(Proactive *self) {
    const GlobalSettings *settings = self->host->settings;
    self->settings_serial = self->host->settings_serial;
    self->server = chat_server(settings, self->purpose);
    /* A dry run must not hold up the real one after it. */
    if (self->is_dry_run != settings->proactive.is_dry_run) {
        self->is_dry_run = settings->proactive.is_dry_run;
        self->rests_until = TIME_LONG_AGO;
        g_hash_table_remove_all(self->last_seen);
    }
    reread_list(self, NULL);
}

/* A stay begins anew after any bar, so that the pet does not pounce as one lifts. */
static void follow_stay(Proactive *self, bool is_barred) {
    const World *world = self->host->world;
    uint32_t key = is_barred || bar_of_window(self)
                       ? 0
                       : allow_list_match(&self->list, desk_focused_window(&world->desk))->keys[0];
    if (key != self->stays_in) {
        self->stays_in = key;
        self->stays_since = world->senses.now;
    }
}

static void update(void *state) {
    Proactive *self = state;
    ModuleHost *host = self->host;
    const Senses *senses = &host->world->senses;
    Time wall = host->wall_clock(host);
    if (self->settings_serial != host->settings_serial) {
        take_settings(self);
    }
    day_clock_follow(&self->clock, wall);
    if (ledger_follow(&self->ledger, self->clock.day, wall)) {
        attempt_save_ledger(self);
    }
    self->owes_notice &= self->ledger.failures >= FAILURES_THAT_STOP;
    attempt_follow(self);
    if (self->attempt.phase) {
        return;
    }
    bool is_barred = bar_of_choices(self) || bar_of_moment(self);
    follow_stay(self, is_barred);
    if (self->owes_notice && !is_barred) {
        attempt_tell_of_stop(self);
        attempt_follow(self);
    } else if (self->stays_in && !bar_of_time(self) && senses->now >= senses->speech_ends) {
        attempt_begin(self);
    }
}

/* A cooldown's end needs no wake-up of its own, since a user who is there causes frames. */
static Time next_wake(void *state) {
    const Proactive *self = state;
    Time times[] = {self->attempt.due, self->locked_until,
                    self->stays_in ? self->stays_since + preset_of(self).dwell : TIME_NEVER};
    return time_step_reaching(
        time_first_after(self->host->world->senses.now, times, LENGTH_OF(times)));
}

static void take_input(void *state, Input input) {
    Proactive *self = state;
    if ((input.kind == INPUT_PRESS || input.kind == INPUT_RIGHT_PRESS) &&
        world_pet(self->host->world, input.target)) {
        attempt_note_touch(self);
    }
}

/* The command changes the list itself, so that no socket request can allow an application. */
static bool take_request(void *state, IpcRequest *request, GError **error) {
    int action = 0;
    if (!ipc_field_choice(ipc_request_body(request), "action", IPC_REQUIRED,
                          (const char *[]){"refresh"}, 1, &action, error)) {
        return false;
    }
    reread_list(state, request);
    return true;
}

static void store_pause(void *data) {
    Job *job = data;
    config_set(setting_find("proactive.paused"), 0, job->pauses ? "true" : "false", &job->error);
}

static void tell_pause(void *data) {
    g_autofree Job *job = data;
    g_autoptr(GError) error = job->error;
    job->self->host->say(job->self->host, error         ? error->message
                                          : job->pauses ? _("Remarks are paused.")
                                                        : _("Remarks are on again."));
}

static void flip_pause(void *state, int value G_GNUC_UNUSED) {
    Proactive *self = state;
    Job *job = job_new(self);
    job->pauses = !self->host->settings->proactive.is_paused;
    self->host->run_job(self->host, store_pause, tell_pause, job);
}

static EntryState state_of_pause(void *state, int value G_GNUC_UNUSED) {
    return ((Proactive *)state)->host->settings->proactive.is_paused ? ENTRY_CHOSEN : ENTRY_READY;
}

static void report(void *state, json_object *status) {
    const Proactive *self = state;
    json_object *data = put_object(status, "proactive");
    bars_report(self, data);
    put_int(data, "count", self->ledger.count);
    put_int(data, "cap", preset_of(self).cap);
    put_int(data, "failures", self->ledger.failures);
    put_text(data, "cause", *self->ledger.cause ? self->ledger.cause : NULL);
    put_text(data, "last", self->outcome);
}

static void list_problems(void *state, GPtrArray *problems) {
    const Proactive *self = state;
    if (self->list_problem) {
        g_ptr_array_add(problems, g_strdup(self->list_problem));
    }
    if (self->ledger_problem) {
        g_ptr_array_add(problems, g_strdup(self->ledger_problem));
    }
    if (bar_of_choices(self) == BAR_NEW_SERVER) {
        g_ptr_array_add(problems,
                        g_strdup_printf(_("remarks wait, since their pictures would now go to %s; "
                                          "run `perch proactive agree` to allow that"),
                                        self->server.destination));
    }
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    g_auto(GStrv) enabled = activation_load(NULL);
    Proactive *self = g_new0(Proactive, 1);
    self->host = host;
    self->purpose = remarks_purpose(enabled);
    self->settings_serial = -1;
    self->attempt.due = TIME_NEVER;
    self->rests_until = self->locked_until = TIME_LONG_AGO;
    self->last_seen = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    day_clock_follow(&self->clock, host->wall_clock(host));
    if (!ledger_load(&self->ledger, self->clock.day)) {
        self->owes_notice = true;
        ledger_save(&self->ledger, NULL);
    }
    return self;
}

static void stop(void *state) {
    Proactive *self = state;
    attempt_clear(&self->attempt);
    g_hash_table_unref(self->last_seen);
    g_free(self->list_problem);
    g_free(self->ledger_problem);
    g_free(self);
}

static const MenuEntry MENU[] = {
    MENU_TALK,
    {"pause-remarks", "talk", N_("Pause Remarks"), "remark", .run = flip_pause,
     .state = state_of_pause},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .update = update,
    .next_wake = next_wake,
    .request = take_request,
    .input = take_input,
    .report = report,
    .menu = MENU,
    .list_problems = list_problems,
};
