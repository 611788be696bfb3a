#include "modules/voice/call.h"

#include <glib/gi18n.h>
#include <libspeechd.h>
#include <stdlib.h>
#include <string.h>

#include "core/time.h"
#include "ipc/fields.h"

/* Another program's speech may come first. */
#define BEGINS_WITHIN SECONDS(60)
/* A server whose sound device is stuck begins and never ends. Slow speech takes less. */
#define ENDS_WITHIN(bytes) (SECONDS(5) + MILLISECONDS(300) * (Time)(bytes))
#define HUSHES_WITHIN MILLISECONDS(300)
#define MAX_VOICES 1000

typedef enum Signal {
    SIGNAL_NONE,
    SIGNAL_BEGAN,
    SIGNAL_ENDED,
    SIGNAL_HUSH,
} Signal;

struct Call {
    char *text;
    const char *language;
    VoiceSettings settings;
    GAsyncQueue *signals;
    GAsyncQueue *hung_up; /* Gets one item, once the server has been told all. */
    json_object *voices;
    CallListener listener;
    void *data;
};

typedef struct Report {
    Call *call;
    CallNews news;
} Report;

/* libspeechd's callbacks carry no pointer. */
static Call *current;

static void send_signal(Call *call, Signal signal) {
    g_async_queue_push(call->signals, GINT_TO_POINTER(signal));
}

static void on_notification(size_t message G_GNUC_UNUSED, size_t client G_GNUC_UNUSED,
                            SPDNotificationType type) {
    send_signal(current, type == SPD_EVENT_BEGIN ? SIGNAL_BEGAN : SIGNAL_ENDED);
}

static gboolean deliver(void *data) {
    g_autofree Report *report = data;
    Call *call = report->call;
    if (call->listener) {
        call->listener(call->data, report->news, report->news == CALL_DONE ? call->voices : NULL);
    }
    if (report->news >= CALL_DONE) {
        json_object_put(call->voices);
        g_async_queue_unref(call->signals);
        g_async_queue_unref(call->hung_up);
        g_free(call->text);
        g_free(call);
    }
    return G_SOURCE_REMOVE;
}

static void tell(Call *call, CallNews news) {
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, g_memdup2(&(Report){call, news}, sizeof(Report)),
                    NULL);
}

static bool set_up(const Call *call, SPDConnection *connection) {
    const VoiceSettings *settings = &call->settings;
    connection->callback_begin = on_notification;
    connection->callback_end = on_notification;
    connection->callback_cancel = on_notification;
    return spd_set_notification_on(connection, SPD_ALL) == 0 &&
           spd_set_language(connection, call->language) == 0 &&
           (!*settings->name || spd_set_synthesis_voice(connection, settings->name) == 0) &&
           spd_set_voice_rate(connection, settings->rate) == 0 &&
           spd_set_voice_pitch(connection, settings->pitch) == 0 &&
           spd_set_volume(connection, 2 * settings->volume - 100) == 0;
}

/* The server takes any name without a word. Its list is long, so one that was found is kept. */
static bool has_voice(SPDConnection *connection, const char *name) {
    static char found[sizeof current->settings.name];
    if (!*name || strcmp(name, found) == 0) {
        return true;
    }
    g_autofree char *without_variant = g_strndup(name, strcspn(name, "+"));
    SPDVoice **voices = spd_list_synthesis_voices(connection);
    if (!voices) {
        return true;
    }
    for (SPDVoice **each = voices; *each; each++) {
        if ((*each)->name && g_ascii_strcasecmp((*each)->name, without_variant) == 0) {
            g_strlcpy(found, name, sizeof found);
        }
    }
    free_spd_voices(voices);
    return strcmp(name, found) == 0;
}

static CallNews say(Call *call, SPDConnection *connection) {
    if (!has_voice(connection, call->settings.name)) {
        return CALL_NO_VOICE;
    }
    /* This priority gives way to a screen reader's. */
    if (!set_up(call, connection) || spd_say(connection, SPD_TEXT, call->text) < 0) {
        return CALL_BROKEN;
    }
    Time deadline = g_get_monotonic_time() + BEGINS_WITHIN;
    tell(call, CALL_ALIVE);
    while (g_get_monotonic_time() < deadline) {
        Signal signal = GPOINTER_TO_INT(g_async_queue_timeout_pop(call->signals, SECONDS(1)));
        if (signal == SIGNAL_HUSH) {
            spd_cancel(connection);
        }
        if (signal == SIGNAL_HUSH || signal == SIGNAL_ENDED) {
            return CALL_DONE;
        }
        if (signal == SIGNAL_BEGAN) {
            deadline = g_get_monotonic_time() + ENDS_WITHIN(strlen(call->text));
        } else if (spd_set_voice_rate(connection, call->settings.rate) != 0) {
            /* Only a command shows that the server has died. */
            return CALL_BROKEN;
        }
        tell(call, signal == SIGNAL_BEGAN ? CALL_SOUNDS : CALL_ALIVE);
    }
    spd_cancel(connection);
    return CALL_UNHEARD;
}

static void put_valid_text(json_object *object, const char *name, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    put_text(object, name, valid);
}

static CallNews list_voices(Call *call, SPDConnection *connection) {
    SPDVoice **voices = spd_list_synthesis_voices(connection);
    if (!voices) {
        return CALL_BROKEN;
    }
    call->voices = json_object_new_array();
    for (SPDVoice **each = voices; *each && peek_length(call->voices) < MAX_VOICES; each++) {
        /* eSpeak NG lists each voice again for each of a hundred variants, as NAME+VARIANT. */
        if ((*each)->name && !strchr((*each)->name, '+')) {
            json_object *voice = append_object(call->voices);
            put_valid_text(voice, "name", (*each)->name);
            put_valid_text(voice, "language", (*each)->language);
        }
    }
    free_spd_voices(voices);
    return CALL_DONE;
}

static void *run(void *data) {
    Call *call = data;
    char *reason = NULL;
    CallNews news = CALL_NO_SERVER;
    SPDConnection *connection =
        spd_open2("perch", "voice", NULL, SPD_MODE_THREADED, NULL, true, &reason);
    if (connection) {
        news = call->text ? say(call, connection) : list_voices(call, connection);
        spd_close(connection);
    }
    g_async_queue_push(call->hung_up, call);
    free(reason);
    tell(call, news);
    return NULL;
}

Call *call_begin(const char *text, const VoiceSettings *settings, CallListener listener,
                 void *data) {
    /* TRANSLATORS: The code by which Speech Dispatcher knows your language. */
    const char *language = C_("spoken language", "en");
    Call call = {g_strdup(text),      language, *settings, g_async_queue_new(),
                 g_async_queue_new(), NULL,     listener,  data};
    current = g_memdup2(&call, sizeof call);
    g_thread_unref(g_thread_new("speech", run, current));
    return current;
}

void call_hush(Call *call) {
    send_signal(call, SIGNAL_HUSH);
}

void call_abandon(Call *call) {
    call->listener = NULL;
    call_hush(call);
    g_async_queue_timeout_pop(call->hung_up, HUSHES_WITHIN);
}
