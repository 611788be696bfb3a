#include "modules/voice/speaker.h"

#include <glib/gi18n.h>

#include "ipc/text.h"

#define ANSWERS_WITHIN_SECONDS 10
/* An act that passes comes before one that lasts. */
#define SPEAKS_AT_MOST SECONDS(60 * 60)

static const char *const PROBLEMS[] = {
    [CALL_NO_SERVER] = N_("Speech Dispatcher could not be started; check that it is installed"),
    [CALL_NO_VOICE] = N_("voice.name names no voice; `perch voice voices` lists them"),
    [CALL_BROKEN] = N_("Speech Dispatcher has stopped answering"),
    [CALL_UNHEARD] = N_("Speech Dispatcher makes no sound; check it with spd-say"),
};

/* `problem` is NULL if all is well. */
static void answer(Errand *errand, const char *problem, json_object *voices) {
    IpcRequest *request = g_steal_pointer(&errand->request);
    if (request && problem) {
        ipc_request_fail(request, "%s", problem);
    } else if (request) {
        json_object *reply = json_object_new_object();
        if (!errand->text) {
            json_object_object_add(reply, "voices", json_object_get(voices));
        }
        ipc_request_reply(request, reply);
    }
}

static void drop_waiting(Speaker *speaker, const char *problem) {
    while (speaker->waiting.length > 0) {
        g_autofree Errand *errand = g_queue_pop_head(&speaker->waiting);
        answer(errand, problem, NULL);
        g_free(errand->text);
    }
}

static void set_sounding(Speaker *speaker, bool is_sounding) {
    ModuleHost *host = speaker->host;
    Act speaking = {MOOD_SPEAKING, .ends = host->world->senses.now + SPEAKS_AT_MOST};
    speaker->is_sounding = is_sounding;
    speaker->spoken += is_sounding;
    host->act(host, speaker, is_sounding ? speaking : (Act){0});
    host->redraw(host);
}

/* Whoever asked is told. Otherwise the pet tells, but not twice running. */
static void fail(Speaker *speaker, CallNews news) {
    const char *problem = _(PROBLEMS[news]);
    speaker->owes_problem |= !speaker->errand.request && !speaker->problem;
    speaker->problem = problem;
    answer(&speaker->errand, problem, NULL);
    drop_waiting(speaker, problem);
    set_sounding(speaker, false);
    speaker_update(speaker);
}

static gboolean on_silence(void *data) {
    Speaker *speaker = data;
    speaker->watchdog = 0;
    call_hush(speaker->call);
    fail(speaker, CALL_BROKEN);
    return G_SOURCE_REMOVE;
}

static void watch(Speaker *speaker) {
    speaker->watchdog = g_timeout_add_seconds(ANSWERS_WITHIN_SECONDS, on_silence, speaker);
}

static void begin_next(Speaker *speaker);

static void on_news(void *data, CallNews news, json_object *voices) {
    Speaker *speaker = data;
    g_clear_handle_id(&speaker->watchdog, g_source_remove);
    if (news > CALL_DONE) {
        fail(speaker, news);
    } else {
        answer(&speaker->errand, NULL, voices);
    }
    if (news == CALL_SOUNDS || news == CALL_DONE) {
        speaker->problem = NULL;
        speaker->owes_problem = false;
        set_sounding(speaker, news == CALL_SOUNDS);
    }
    if (news < CALL_DONE) {
        watch(speaker);
        return;
    }
    speaker->call = NULL;
    g_clear_pointer(&speaker->errand.text, g_free);
    begin_next(speaker);
}

static void begin_next(Speaker *speaker) {
    g_autofree Errand *next = speaker->call ? NULL : g_queue_pop_head(&speaker->waiting);
    if (next) {
        speaker->errand = *next;
        speaker->call = call_begin(next->text, &speaker->host->settings->voice, on_news, speaker);
        watch(speaker);
    }
}

void speaker_add(Speaker *speaker, const char *text, IpcRequest *request) {
    char line[4 * SPEAKER_MAX_CHARACTERS + 4];
    Errand errand = {.request = request};
    if (speaker->call && !speaker->watchdog) {
        answer(&errand, speaker->problem, NULL);
        return;
    }
    if (speaker->waiting.length >= SPEAKER_MAX_WAITING) {
        answer(&errand, _("too much is waiting to be spoken; `perch voice stop` clears it"), NULL);
        return;
    }
    if (text) {
        text_fit(line, sizeof line, text);
        errand.text = g_strdup(line);
    }
    if (text && speaker->call) {
        answer(&errand, NULL, NULL);
    }
    Errand *kept = g_memdup2(&errand, sizeof errand);
    g_queue_push_nth(&speaker->waiting, kept, text ? -1 : 0);
    begin_next(speaker);
}

void speaker_update(Speaker *speaker) {
    const Senses *senses = &speaker->host->world->senses;
    if (speaker->owes_problem && senses->now >= senses->speech_ends) {
        speaker->owes_problem = false;
        speaker->host->say(speaker->host, speaker->problem);
    }
}

void speaker_hush(Speaker *speaker) {
    drop_waiting(speaker, _("speech was stopped"));
    if (speaker->call) {
        call_hush(speaker->call);
    }
}

void speaker_finish(Speaker *speaker) {
    speaker_hush(speaker);
    answer(&speaker->errand, _("speech was stopped"), NULL);
    g_clear_pointer(&speaker->call, call_abandon);
    g_clear_handle_id(&speaker->watchdog, g_source_remove);
    g_free(speaker->errand.text);
}
