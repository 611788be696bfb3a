/* What is spoken aloud: the time, that an agent needs you, and the words of others. */
#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "ipc/fields.h"
#include "modules/voice/chime.h"
#include "modules/voice/speaker.h"

/* Any later, the machine was asleep. */
#define CHIMES_WITHIN SECONDS(10)

typedef struct Announcer {
    ModuleHost *host;
    Speaker speaker;
    int settings_serial;
    DayClock clock;
    Chimes chimes;
    Time alarm;
    bool was_quiet;
    /* The keys of those that are open. NULL until it has seen the sessions. */
    GHashTable *requests;
} Announcer;

static void speak(void *state, const char *text) {
    Announcer *self = state;
    if (!voice_is_quiet(self->host->world)) {
        speaker_add(&self->speaker, text, NULL);
    }
}

static void tell_time(Announcer *self) {
    g_autofree char *words = chime_words(self->clock.minute);
    self->host->say(self->host, words);
    speaker_add(&self->speaker, words, NULL);
}

static void set_alarm(Announcer *self) {
    int ahead = chimes_minutes_to_next(&self->chimes, self->clock.minute);
    self->alarm = ahead ? day_clock_alarm(&self->clock, ahead) : TIME_NEVER;
}

static void read_settings(Announcer *self) {
    self->settings_serial = self->host->settings_serial;
    chimes_read(&self->chimes, &self->host->settings->voice);
    set_alarm(self);
}

static void update(void *state) {
    Announcer *self = state;
    ModuleHost *host = self->host;
    Time wall = host->wall_clock(host);
    bool is_quiet = voice_is_quiet(host->world);
    if (is_quiet && !self->was_quiet) {
        speaker_hush(&self->speaker);
    }
    self->was_quiet = is_quiet;
    if (day_clock_follow(&self->clock, wall)) {
        bool is_on_time = wall >= self->alarm && wall - self->alarm < CHIMES_WITHIN;
        if (is_on_time && self->chimes.rings_at[self->clock.minute] && !is_quiet) {
            tell_time(self);
        }
        set_alarm(self);
    }
    if (self->settings_serial != host->settings_serial) {
        read_settings(self);
    }
    speaker_update(&self->speaker);
}

static Time next_alarm(void *state) {
    return ((Announcer *)state)->alarm;
}

/* Adds the session's requests to `open`, and returns whether any is not in `known`. */
static bool note_requests(const Session *session, GHashTable *known, GHashTable *open) {
    bool has_new = false;
    for (int i = 0; i < MAX(session->request_count, 1); i++) {
        OpenRequest request = i < session->request_count ? session->requests[i] : (OpenRequest){0};
        uint64_t key = session_key(session) ^ ((uint64_t)request.helper << 32 | request.request);
        has_new |= known && !g_hash_table_contains(known, &key);
        g_hash_table_add(open, g_memdup2(&key, sizeof key));
    }
    return has_new;
}

/* Those that came through a restart have been told of. */
static void sessions_changed(void *state) {
    Announcer *self = state;
    const Sessions *sessions = &self->host->world->sessions;
    g_autoptr(GHashTable) known = self->requests;
    self->requests = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (const Session *each = sessions->list; each < sessions->list + sessions->count; each++) {
        if (each->state == SESSION_NEEDS_YOU && note_requests(each, known, self->requests) &&
            self->host->settings->voice.tells_needs) {
            char who[WHO_BYTES];
            agent_name_who(who, each->agent, each->project);
            g_autofree char *words = g_strdup_printf(_("%s needs you"), who);
            speak(self, words);
        }
    }
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    enum {
        SAY,
        VOICES,
        STOP
    };
    static const char *const ACTIONS[] = {"say", "voices", "stop"};
    Announcer *self = state;
    json_object *body = ipc_request_body(request);
    int action = SAY;
    const char *text = "";
    if (!ipc_field_choice(body, "action", IPC_REQUIRED, ACTIONS, LENGTH_OF(ACTIONS), &action,
                          error) ||
        !ipc_field_text(body, "text", IPC_OPTIONAL, SPEAKER_MAX_CHARACTERS, &text, error)) {
        return false;
    }
    if (action == STOP) {
        speaker_hush(&self->speaker);
        ipc_request_reply(request, NULL);
    } else if (action == SAY && !text[strspn(text, " \t\r\n")]) {
        ipc_request_fail(request, "%s", _("there is no text to speak"));
    } else {
        speaker_add(&self->speaker, action == SAY ? text : NULL, request);
    }
    return true;
}

static void report(void *state, json_object *status) {
    const Speaker *speaker = &((Announcer *)state)->speaker;
    json_object *data = put_object(status, "voice");
    put_text(data, "text", speaker->errand.text);
    put_bool(data, "sounding", speaker->is_sounding);
    put_int(data, "waiting", speaker->waiting.length);
    put_int(data, "spoken", speaker->spoken);
}

static void list_problems(void *state, GPtrArray *problems) {
    const Announcer *self = state;
    if (self->speaker.problem) {
        g_ptr_array_add(problems, g_strdup(self->speaker.problem));
    }
    if (*self->chimes.fault) {
        g_ptr_array_add(problems,
                        g_strdup_printf(_("voice.chime_times: \"%s\" is not a time such as 09:30"),
                                        self->chimes.fault));
    }
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Announcer *self = g_new0(Announcer, 1);
    self->host = self->speaker.host = host;
    day_clock_follow(&self->clock, host->wall_clock(host));
    read_settings(self);
    return self;
}

static void stop(void *state) {
    g_autofree Announcer *self = state;
    speaker_finish(&self->speaker);
    g_clear_pointer(&self->requests, g_hash_table_unref);
}

static void tell_time_now(void *state, int value G_GNUC_UNUSED) {
    update(state);
    tell_time(state);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"tell-time", "everyday", N_("Tell the Time"), "voice", .run = tell_time_now},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .sessions_changed = sessions_changed,
    .update = update,
    .next_alarm = next_alarm,
    .request = take_request,
    .speak = speak,
    .report = report,
    .menu = MENU,
    .list_problems = list_problems,
};
