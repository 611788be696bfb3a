/* The pet's part in a chat: it opens the windows, thinks and talks. perch-talk does the rest. */
#include <glib/gi18n.h>
#include <gmodule.h>

#include "ipc/fields.h"
#include "modules/chat/journal.h"
#include "pack/costume.h"

#define LONGEST_GESTURE SECONDS(6)

typedef enum Phase {
    PHASE_THINKING,
    PHASE_TALKING,
    PHASE_PUZZLED,
    PHASE_COUNT,
} Phase;

static const char *const PHASES[PHASE_COUNT] = {"thinking", "talking", "puzzled"};
static const Mood MOODS[PHASE_COUNT] = {MOOD_THINKING, MOOD_SPEAKING, MOOD_CONFUSED};

typedef struct Chat {
    ModuleHost *host;
    GQueue speakers; /* One for each reply on its way. The last is acted out. */
    Journal journal;
} Chat;

typedef struct Speaker {
    Chat *chat;
    IpcRequest *request; /* It is held until its client goes. */
    Phase phase;
} Speaker;

static void act_out(Chat *chat) {
    const Speaker *last = g_queue_peek_tail(&chat->speakers);
    chat->host->act(chat->host, &chat->speakers,
                    last ? (Act){MOODS[last->phase], .ends = TIME_NEVER} : (Act){0});
    chat->host->redraw(chat->host);
}

static void speaker_free(void *data) {
    g_autofree Speaker *speaker = data;
    ipc_request_reply(speaker->request, NULL);
}

static void on_speaker_gone(void *speaker) {
    Chat *chat = ((Speaker *)speaker)->chat;
    g_queue_remove(&chat->speakers, speaker);
    speaker_free(speaker);
    act_out(chat);
}

static void follow_speaker(Chat *chat, IpcRequest *request, Phase phase) {
    Speaker *speaker = g_memdup2(&(Speaker){chat, request, phase}, sizeof(Speaker));
    g_queue_push_tail(&chat->speakers, speaker);
    ipc_request_on_abandon(request, on_speaker_gone, speaker);
    act_out(chat);
}

static void say(Chat *chat, const char *text, Phase phase) {
    ModuleHost *host = chat->host;
    host->say(host, text);
    Time lasts = time_min(speech_duration(text), LONGEST_GESTURE);
    host->act(host, chat, (Act){MOODS[phase], .ends = host->steady_clock(host) + lasts});
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    enum {
        ACT,
        SAY,
        NEWS
    };
    static const char *const ACTIONS[] = {"act", "say", "news"};
    Chat *chat = state;
    json_object *body = ipc_request_body(request);
    int action = NEWS;
    int phase = PHASE_TALKING;
    const char *text = "";
    if (!ipc_field_choice(body, "action", IPC_REQUIRED, ACTIONS, LENGTH_OF(ACTIONS), &action,
                          error) ||
        !ipc_field_choice(body, "phase", IPC_OPTIONAL, PHASES, PHASE_COUNT, &phase, error) ||
        !ipc_field_text(body, "text", IPC_OPTIONAL, IPC_MAX_SAY_CHARACTERS, &text, error)) {
        return false;
    }
    if (action == ACT) {
        follow_speaker(chat, request, phase);
        return true;
    }
    if (action == SAY && *text) {
        say(chat, text, phase);
    }
    ipc_request_reply(request, action == NEWS ? journal_news(&chat->journal, chat->host) : NULL);
    return true;
}

static void sessions_changed(void *state) {
    Chat *chat = state;
    journal_follow(&chat->journal, chat->host);
}

static void report(void *state, json_object *status) {
    const Speaker *last = g_queue_peek_tail(&((Chat *)state)->speakers);
    put_text(put_object(status, "chat"), "phase", last ? PHASES[last->phase] : NULL);
}

static void open_window(void *state, int is_quick) {
    ModuleHost *host = ((Chat *)state)->host;
    g_autofree char *slot = g_strdup_printf("%d", host->menu_slot);
    const Costume *worn = NULL;
    for (int i = 0; i < host->world->pet_count; i++) {
        const Pet *pet = &host->world->pets[i];
        worn = pet->slot == host->menu_slot ? costume_of(pet->traits.character) : worn;
    }
    const char *character = worn ? worn->pack->id : PACK_BIRD;
    host->open_window(
        host, (const char *[]){is_quick ? "ask" : "chat", is_quick ? slot : character, NULL});
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Chat *chat = g_new0(Chat, 1);
    chat->host = host;
    return chat;
}

static void stop(void *state) {
    g_autofree Chat *chat = state;
    g_queue_clear_full(&chat->speakers, speaker_free);
}

static const MenuEntry MENU[] = {
    MENU_TALK,
    {"ask", "talk", N_("Ask"), "ask", true, open_window},
    {"chat", "talk", N_("Chat"), "talk", false, open_window},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .sessions_changed = sessions_changed,
    .request = take_request,
    .report = report,
    .menu = MENU,
};
