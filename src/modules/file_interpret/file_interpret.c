/* A summary of the files that are dropped on the pet: read, ask, send, and offer the chat. */
#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "chat/errand.h"
#include "desktop/archives.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "modules/file_interpret/consent.h"
#include "modules/file_interpret/record.h"
#include "read/read.h"

#define ID "file_interpret"
#define CONSENT_PATIENCE SECONDS(60)
#define OFFER_PATIENCE SECONDS(45)
#define ACT_TIME SECONDS(4)
#define BUBBLE_BYTES 1200
#define SHORTEST_GIST_BYTES 24

typedef enum Phase {
    PHASE_IDLE,
    PHASE_READING,
    PHASE_ASKING,
    PHASE_SENDING,
    PHASE_SAVING,
    PHASE_COUNT,
} Phase;

typedef struct Reader {
    ModuleHost *host;
    Phase phase;
    int slot;
    Errand *errand;
    int prompt; /* 0 for none. */
    bool owes_refusal;

    json_object *files;
    ChatServer server; /* As the card showed it. */
    Plan plan;
    Record *record;
    GString *notes;
    char outcome[BUBBLE_BYTES]; /* What the pet said at the end. */
    const char *offer;          /* The title of the card that leads to the chat, or NULL. */

    /* The last conversation that was saved. */
    char character[SETTING_TEXT_BYTES];
    char *conversation;
} Reader;

static void tell(Reader *reader, const char *text, Mood mood) {
    ModuleHost *host = reader->host;
    char line[BUBBLE_BYTES];
    text_fit(line, sizeof line, text);
    host->say(host, line);
    host->act(host, reader, (Act){mood, .ends = host->steady_clock(host) + ACT_TIME});
}

static void forget_files(Reader *reader) {
    errand_abandon(g_steal_pointer(&reader->errand));
    g_clear_pointer(&reader->files, json_object_put);
    g_clear_pointer(&reader->record, record_release);
    plan_clear(&reader->plan);
    g_string_truncate(reader->notes, 0);
    reader->phase = PHASE_IDLE;
}

static void start_afresh(Reader *reader) {
    reader->host->withdraw_prompt(reader->host, reader->prompt);
    reader->prompt = 0;
    forget_files(reader);
    reader->host->redraw(reader->host);
}

static void open_chat(void *state, int value G_GNUC_UNUSED) {
    Reader *reader = state;
    reader->host->open_window(
        reader->host, (const char *[]){"chat", reader->character, reader->conversation, NULL});
}

static void on_offer_answered(void *state, Answer answer) {
    ((Reader *)state)->prompt = 0;
    if (answer == ANSWER_YES) {
        open_chat(state, 0);
    }
}

static void offer_chat(void *state) {
    Reader *reader = state;
    const Record *record = reader->record;
    if (record->error) {
        g_autofree char *line = g_strdup_printf(_("%s (It is not kept in a chat. %s)"),
                                                reader->outcome, record->error->message);
        tell(reader, line, MOOD_WORRIED);
    } else {
        g_strlcpy(reader->character, record->character, sizeof reader->character);
        g_free(reader->conversation);
        reader->conversation = g_strdup(record->id);
    }
    if (!record->error && reader->offer) {
        g_autofree char *names = files_names(reader->files);
        reader->prompt =
            reader->host->prompt(reader->host, &(Prompt){reader->offer,
                                                         names,
                                                         {_("Not Now"), _("Open Chat")},
                                                         on_offer_answered,
                                                         reader,
                                                         OFFER_PATIENCE,
                                                         reader->slot});
    }
    forget_files(reader);
    reader->host->redraw(reader->host);
}

/* The notes stay under the summary: later questions may have no room for the whole text. */
static void conclude(Reader *reader, Reply reply, const char *outcome, Mood mood) {
    g_autofree char *text = g_strchug(g_strconcat(reply.text, reader->notes->str, NULL));
    reply.text = text;
    reader->offer = g_str_equal(reply.state, "whole") ? _("Read the rest, or ask about it?")
                    : reply.error && *text            ? _("See what I have so far?")
                                                      : NULL;
    reader->phase = PHASE_SAVING;
    text_fit(reader->outcome, sizeof reader->outcome, outcome);
    tell(reader, outcome, mood);
    record_save(reader->record, reply, offer_chat, reader);
}

/* What comes before the list of key points, unless that is only a heading. */
static char *gist_of(const char *plain) {
    const char *list = strstr(plain, " • ");
    return !*plain ? g_strdup(_("The summary is in the chat."))
           : list && list - plain >= SHORTEST_GIST_BYTES ? g_strndup(plain, list - plain)
                                                         : g_strdup(plain);
}

static void send_next(Reader *reader);

static void keep_notes(Reader *reader, const char *notes) {
    const Plan *plan = &reader->plan;
    if (plan->done < plan->parts && *notes) {
        g_autofree char *heading = g_strdup_printf(_("Part %d of %d"), plan->done + 1, plan->parts);
        g_string_append_printf(reader->notes, "\n\n### %s\n\n%s", heading, notes);
    }
}

static void on_replied(json_object *result, const char *error, void *state) {
    Reader *reader = state;
    const char *text = peek_text(result, "text");
    bool is_last = plan_is_at_last(&reader->plan);
    reader->errand = NULL;
    if (!error && !text[strspn(text, " \t\r\n")]) {
        error = _("The model gave no summary. Drop the file again, or try another model.");
    }
    if (!is_last) {
        keep_notes(reader, text);
    }
    if (error) {
        conclude(reader, (Reply){is_last ? text : "", "failed", error}, error, MOOD_CONFUSED);
    } else if (is_last) {
        g_autofree char *gist = gist_of(peek_text(result, "plain"));
        conclude(reader, (Reply){text, "whole"}, gist, MOOD_PRESENTING);
    } else {
        plan_take_notes(&reader->plan, text);
        record_save(reader->record, (Reply){reader->notes->str, "unfinished"}, NULL, NULL);
        send_next(reader);
    }
}

static void send_next(Reader *reader) {
    ModuleHost *host = reader->host;
    const Plan *plan = &reader->plan;
    g_autofree char *progress =
        plan->parts == 1 ? g_strdup(_("Reading…"))
        : plan->done < plan->parts
            ? g_strdup_printf(_("Reading part %d of %d…"), plan->done + 1, plan->parts)
            : g_strdup(_("Putting it all together…"));
    host->say(host, progress);
    host->act(host, reader, (Act){MOOD_READING, .ends = TIME_NEVER});
    reader->errand = errand_start(ERRAND_TALK, plan_request(plan, &reader->server),
                                  (ErrandListener){.done = on_replied, .data = reader});
}

static void on_consent_answered(void *state, Answer answer) {
    Reader *reader = state;
    reader->prompt = 0;
    if (answer != ANSWER_YES) {
        forget_files(reader);
        return;
    }
    reader->phase = PHASE_SENDING;
    reader->record = record_begin(reader->host, reader->slot, reader->server.model, reader->files);
    send_next(reader);
}

static void on_read(json_object *files, const char *error, void *state) {
    Reader *reader = state;
    reader->errand = NULL;
    reader->server = chat_server(reader->host->settings, PURPOSE_CHAT);
    if (error || !*reader->server.origin) {
        forget_files(reader);
        tell(reader, error ? error : _("To get a summary, choose a server in Chat’s settings."),
             MOOD_CONFUSED);
        return;
    }
    Prompt prompt = {.answered = on_consent_answered,
                     .data = reader,
                     .patience = CONSENT_PATIENCE,
                     .pet_slot = reader->slot};
    reader->phase = PHASE_ASKING;
    reader->files = json_object_get(files);
    reader->plan = plan_make(peek(files, "attachments"), &reader->server);
    reader->prompt = consent_ask(reader->host, prompt, files, &reader->plan, &reader->server);
}

/* Takes `uris`. They replace files to which the user has not yet said yes. */
static void read_files(Reader *reader, json_object *uris, int slot) {
    json_object *request = errand_request("read");
    json_object_object_add(request, "paths", uris);
    put_bool(request, "images", false);
    start_afresh(reader);
    reader->phase = PHASE_READING;
    reader->slot = slot;
    reader->errand =
        errand_start(ERRAND_READ, request, (ErrandListener){.done = on_read, .data = reader});
}

static bool is_busy(const Reader *reader) {
    return reader->phase >= PHASE_SENDING;
}

static void take_input(void *state, Input input) {
    Reader *reader = state;
    if (input.kind != INPUT_DROP || !world_pet(reader->host->world, input.target) ||
        dropped_pack_is_archive(input.paths[0])) {
        return;
    }
    if (is_busy(reader)) {
        reader->owes_refusal = true;
        return;
    }
    /* A path need not be UTF-8, as JSON must. */
    json_object *uris = json_object_new_array();
    for (const char *const *path = input.paths; *path; path++) {
        g_autofree char *uri = g_filename_to_uri(*path, NULL, NULL);
        json_object_array_add(uris, json_object_new_string(uri ? uri : *path));
    }
    read_files(reader, uris, input.target);
}

/* This comes after the pet's thanks for the file, which would else replace it. */
static void update(void *state) {
    Reader *reader = state;
    if (reader->owes_refusal) {
        reader->owes_refusal = false;
        reader->host->say(reader->host, _("I am still reading. Drop that again when I am done."));
    }
}

static void stop_reading(void *state, int value G_GNUC_UNUSED) {
    Reader *reader = state;
    if (reader->phase == PHASE_SENDING) {
        errand_abandon(g_steal_pointer(&reader->errand));
        conclude(reader, (Reply){"", "stopped"}, _("I have stopped reading."), MOOD_CONTENT);
    } else if (reader->phase != PHASE_SAVING) {
        start_afresh(reader);
    }
}

/* A request only puts the question. */
static bool take_request(void *state, IpcRequest *request, GError **error) {
    Reader *reader = state;
    json_object *body = ipc_request_body(request);
    json_object *uris = peek(body, "uris");
    int stops = 0;
    if (!ipc_field_choice(body, "action", IPC_REQUIRED, (const char *[]){"offer", "stop"}, 2,
                          &stops, error)) {
        return false;
    }
    if (!stops && (is_busy(reader) || peek_length(uris) == 0)) {
        g_set_error_literal(
            error, IPC_ERROR, IPC_ERROR_FAILED,
            is_busy(reader) ? _("it is still reading; wait, or run `perch file_interpret --stop`")
                            : _("There is no file to read."));
        return false;
    }
    if (stops) {
        stop_reading(reader, 0);
    } else {
        read_files(reader, json_object_get(uris), world_lead(reader->host->world)->slot);
    }
    ipc_request_reply(request, NULL);
    return true;
}

static void report(void *state, json_object *status) {
    static const char *const PHASES[PHASE_COUNT] = {"idle", "reading", "asking", "sending",
                                                    "saving"};
    const Reader *reader = state;
    json_object *data = put_object(status, ID);
    put_text(data, "phase", PHASES[reader->phase]);
    put_int(data, "requests", plan_requests(&reader->plan));
    put_int(data, "answered", reader->plan.done);
    put_text(data, "conversation", reader->conversation);
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Reader reader = {host, .notes = g_string_new(NULL)};
    return g_memdup2(&reader, sizeof reader);
}

/* What has come is on the disk already, as an unfinished reply. */
static void stop(void *state) {
    Reader *reader = state;
    forget_files(reader);
    g_string_free(reader->notes, true);
    g_free(reader->conversation);
    g_free(reader);
}

static EntryState stop_state(void *state, int value G_GNUC_UNUSED) {
    Phase phase = ((Reader *)state)->phase;
    return phase == PHASE_READING || phase == PHASE_SENDING ? ENTRY_READY : ENTRY_ABSENT;
}

static EntryState open_state(void *state, int value G_GNUC_UNUSED) {
    return ((Reader *)state)->conversation ? ENTRY_READY : ENTRY_ABSENT;
}

static const MenuEntry MENU[] = {
    MENU_TALK,
    {ID ".stop", "talk", N_("Stop Reading"), "stop-service", 0, stop_reading, stop_state},
    {ID ".open", "talk", N_("Last Summary"), "file", 0, open_chat, open_state},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .update = update,
    .request = take_request,
    .input = take_input,
    .report = report,
    .menu = MENU,
};
