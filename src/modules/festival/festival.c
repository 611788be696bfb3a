/* Special days: one greeting on each, and something to wear. */
#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "ipc/fields.h"
#include "modules/festival/occasions.h"
#include "modules/module.h"
#include "store/file_table.h"
#include "store/stored_file.h"

/* So that the pet has landed. */
#define SETTLES_FOR SECONDS(3)
#define CHEERS_FOR SECONDS(4)

typedef struct Festivities {
    ModuleHost *host;
    DayClock clock;
    int settings_serial;
    GArray *own_dates;
    GPtrArray *problems; /* With those. */
    GArray *occasions;
    char greeted[DAY_TEXT_BYTES]; /* The day of the last greeting. */
    bool owes_greeting;
    Time settled_at;
    char *save_problem;
    Time save_at; /* Of the next try, or TIME_NEVER. */
    bool has_told_of_it;
} Festivities;

typedef struct Job {
    Festivities *self;
    GError *error;
    /* To note a greeting, */
    char day[DAY_TEXT_BYTES];
    /* or to answer a request. */
    IpcRequest *request;
    bool (*change)(const OwnDate *own, GError **error); /* Or NULL. */
    OwnDate own;
    GArray *own_dates;
    GPtrArray *problems;
} Job;

static void set_greeted(Document *document, const void *day) {
    g_autofree char *json = g_strdup_printf("\"%s\"", (const char *)day);
    document_set(document, "greeted", json);
}

static void save_greeted(void *data) {
    Job *job = data;
    g_autofree char *path = file_path_of(FILE_GREETING);
    stored_file_edit(path, set_greeted, job->day, &job->error);
}

static void note_save(void *data) {
    g_autofree Job *job = data;
    g_autoptr(GError) error = job->error;
    Festivities *self = job->self;
    ModuleHost *host = self->host;
    g_free(self->save_problem);
    self->save_problem =
        error ? g_strdup_printf(_("today’s greeting may come again: %s"), error->message) : NULL;
    self->save_at =
        error ? host->steady_clock(host) + SECONDS(STORED_FILE_RETRY_SECONDS) : TIME_NEVER;
    self->has_told_of_it &= error != NULL;
    host->redraw(host);
}

static void begin_save(Festivities *self) {
    Job *job = g_memdup2(&(Job){self}, sizeof(Job));
    g_strlcpy(job->day, self->greeted, sizeof job->day);
    self->save_at = TIME_NEVER;
    self->host->run_job(self->host, save_greeted, note_save, job);
}

/* NULL past the end. */
static const Occasion *occasion_at(const Festivities *self, guint index) {
    return index < self->occasions->len ? &g_array_index(self->occasions, Occasion, index) : NULL;
}

static const Occasion *today_at(const Festivities *self, guint index) {
    const Occasion *occasion = occasion_at(self, index);
    return occasion && occasion->day == self->clock.day ? occasion : NULL;
}

static void look_ahead(Festivities *self) {
    ModuleHost *host = self->host;
    const FestivalSettings *settings = &host->settings->festival;
    char day[DAY_TEXT_BYTES];
    g_clear_pointer(&self->occasions, g_array_unref);
    self->occasions = occasions_from(self->clock.day, settings, self->own_dates);
    self->settings_serial = host->settings_serial;
    const Occasion *today = today_at(self, 0);
    self->owes_greeting = today && strcmp(day_format(today->day, day), self->greeted) != 0;
}

static void greet(Festivities *self) {
    ModuleHost *host = self->host;
    g_autofree char *first = occasion_greeting(today_at(self, 0));
    g_autoptr(GString) greeting = g_string_new(first);
    for (guint i = 1; today_at(self, i); i++) {
        g_string_append_c(greeting, ' ');
        g_string_append_printf(greeting, _("Also today: %s."), occasion_name(today_at(self, i)));
    }
    host->say(host, greeting->str);
    host->speak(host, greeting->str);
    host->act(host, &self->greeted,
              (Act){MOOD_HAPPY, .ends = host->world->senses.now + CHEERS_FOR});
    day_format(self->clock.day, self->greeted);
    self->owes_greeting = false;
    begin_save(self);
}

/* There is one greeting a day, so it waits until it will be seen and is in nobody's way. */
static bool is_good_moment(const Festivities *self) {
    const World *world = self->host->world;
    const Senses *senses = &world->senses;
    return senses->now >= self->settled_at && senses->now >= senses->speech_ends &&
           presence_holds(senses->presence, senses->now) && senses->level > 0 &&
           !senses->agent_needs_you && !voice_is_quiet(world) &&
           pet_is_visible(world_lead(world)) && !world_has_open_menu(world);
}

static void update(void *state) {
    Festivities *self = state;
    ModuleHost *host = self->host;
    Day before = self->clock.day;
    day_clock_follow(&self->clock, host->wall_clock(host));
    if (self->clock.day != before || self->settings_serial != host->settings_serial) {
        look_ahead(self);
    }
    const Occasion *today = host->settings->festival.dresses_up ? today_at(self, 0) : NULL;
    host->act(host, self, today ? (Act){MOOD_IDLE, occasion_gear(today), TIME_NEVER} : (Act){0});
    if (self->owes_greeting && is_good_moment(self)) {
        greet(self);
    } else if (host->world->senses.now >= self->save_at) {
        begin_save(self);
    } else if (self->save_problem && !self->has_told_of_it && is_good_moment(self)) {
        self->has_told_of_it = true;
        host->say(host, self->save_problem);
    }
}

static Time next_wake(void *state) {
    const Festivities *self = state;
    const World *world = self->host->world;
    const Time times[] = {self->settled_at, world->senses.speech_ends, world->quiet.ends};
    Time next = self->owes_greeting ? time_first_after(world->senses.now, times, LENGTH_OF(times))
                                    : TIME_NEVER;
    next = time_min(next, self->save_at);
    return next == TIME_NEVER ? next : time_next_multiple(next, TIME_FRAME);
}

static Time next_alarm(void *state) {
    const DayClock *clock = &((Festivities *)state)->clock;
    return day_clock_alarm(clock, MINUTES_A_DAY - clock->minute);
}

static void report_occasion(const Occasion *occasion, json_object *data) {
    char text[DAY_TEXT_BYTES];
    put_text(data, "id", occasion->own ? NULL : occasion->festival->id);
    put_text(data, "name", occasion_name(occasion));
    put_text(data, "day", day_format(occasion->day, text));
    if (occasion->own) {
        put_text(data, "date", own_date_format(occasion->own, text));
        put_bool(data, "lunar", occasion->own->rule.kind == RULE_LUNAR);
    }
}

static void report(void *state, json_object *status) {
    const Festivities *self = state;
    json_object *data = put_object(status, "festival");
    json_object *today = put_array(data, "today");
    json_object *own = put_array(data, "own");
    put_text(data, "next", NULL);
    for (guint i = 0; occasion_at(self, i); i++) {
        if (today_at(self, i)) {
            report_occasion(occasion_at(self, i), append_object(today));
        } else if (!peek(data, "next")) {
            report_occasion(occasion_at(self, i), put_object(data, "next"));
        }
        if (occasion_at(self, i)->own) {
            report_occasion(occasion_at(self, i), append_object(own));
        }
    }
}

static void change_dates(void *data) {
    Job *job = data;
    if (job->change) {
        job->change(&job->own, &job->error);
    }
    job->problems = g_ptr_array_new_with_free_func(g_free);
    job->own_dates = own_dates_load(job->problems);
}

static void answer(void *data) {
    g_autofree Job *job = data;
    g_autoptr(GError) error = job->error;
    Festivities *self = job->self;
    g_array_unref(self->own_dates);
    g_ptr_array_unref(self->problems);
    self->own_dates = job->own_dates;
    self->problems = job->problems;
    look_ahead(self);
    self->host->redraw(self->host);
    if (error) {
        ipc_request_fail(job->request, "%s", error->message);
        return;
    }
    json_object *reply = json_object_new_object();
    json_object *days = put_array(reply, "days");
    for (guint i = 0; occasion_at(self, i); i++) {
        const Occasion *occasion = occasion_at(self, i);
        if (!job->change || (occasion->own && strcmp(occasion->own->name, job->own.name) == 0)) {
            report_occasion(occasion, append_object(days));
        }
    }
    ipc_request_reply(job->request, reply);
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    enum {
        LIST,
        ADD,
        REMOVE
    };
    static const char *const ACTIONS[] = {"list", "add", "remove"};
    Festivities *self = state;
    json_object *body = ipc_request_body(request);
    Job job = {self, .request = request};
    int action = LIST;
    const char *name = "";
    const char *date = "01-01"; /* Only the name tells which to remove. */
    bool is_lunar = false;
    if (!ipc_field_choice(body, "action", IPC_OPTIONAL, ACTIONS, LENGTH_OF(ACTIONS), &action,
                          error) ||
        !ipc_field_text(body, "name", action == LIST ? IPC_OPTIONAL : IPC_REQUIRED,
                        OWN_NAME_CHARACTERS, &name, error) ||
        !ipc_field_text(body, "date", action == ADD ? IPC_REQUIRED : IPC_OPTIONAL,
                        OWN_NAME_CHARACTERS, &date, error) ||
        !ipc_field_bool(body, "lunar", IPC_OPTIONAL, &is_lunar, error) ||
        (action != LIST && !own_date_parse(&job.own, name, date, is_lunar, error))) {
        return false;
    }
    job.change = action == ADD ? own_dates_add : action == REMOVE ? own_dates_remove : NULL;
    self->host->run_job(self->host, change_dates, answer, g_memdup2(&job, sizeof job));
    return true;
}

static void tell_next(void *state, int value G_GNUC_UNUSED) {
    Festivities *self = state;
    const Occasion *next = occasion_at(self, 0);
    if (today_at(self, 0)) {
        greet(self);
        return;
    }
    int days = next ? next->day - self->clock.day : 0;
    g_autofree char *text =
        next ? g_strdup_printf(ngettext("%s is %d day away.", "%s is %d days away.", days),
                               occasion_name(next), days)
             : g_strdup(_("No days are switched on."));
    self->host->say(self->host, text);
}

static void list_problems(void *state, GPtrArray *problems) {
    const Festivities *self = state;
    problems_copy(problems, self->problems);
    if (self->save_problem) {
        g_ptr_array_add(problems, g_strdup(self->save_problem));
    }
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Festivities *self = g_new0(Festivities, 1);
    g_autofree char *path = file_path_of(FILE_GREETING);
    g_autoptr(Document) document = stored_file_peek(path);
    g_autoptr(json_object) stored = document_get_all(document);
    g_strlcpy(self->greeted, peek_text(stored, "greeted"), sizeof self->greeted);
    self->host = host;
    self->save_at = TIME_NEVER;
    self->problems = g_ptr_array_new_with_free_func(g_free);
    self->own_dates = own_dates_load(self->problems);
    self->settled_at = host->world->senses.now + SETTLES_FOR;
    day_clock_follow(&self->clock, host->wall_clock(host));
    look_ahead(self);
    return self;
}

static void stop(void *state) {
    g_autofree Festivities *self = state;
    g_array_unref(self->occasions);
    g_array_unref(self->own_dates);
    g_ptr_array_unref(self->problems);
    g_free(self->save_problem);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"festival", "everyday", N_("Next Festival"), "festival", .run = tell_next},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .update = update,
    .next_wake = next_wake,
    .next_alarm = next_alarm,
    .request = take_request,
    .report = report,
    .menu = MENU,
    .list_problems = list_problems,
};
