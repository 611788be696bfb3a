/* A message: it is saved, sent, and its answer is passed on, acted out and saved as it comes. */
#include <glib/gi18n.h>
#include <string.h>

#include "chat/errand_program.h"
#include "chat/notes.h"
#include "ipc/fields.h"
#include "store/config.h"
#include "store/members.h"
#include "talk/completion.h"
#include "talk/pet_link.h"
#include "talk/plain_text.h"
#include "talk/system_prompt.h"
#include "talk/transcript.h"

#define MAX_MESSAGE_CHARACTERS 200000
#define MAX_ATTACHMENTS 16
#define SAVE_EVERY_MS 2000

typedef struct Sending {
    Talk *talk;
    Transcript *transcript;
    Reply *reply;
    size_t told[STRAND_COUNT];
    bool acts;
    bool uses_bubble;
    bool is_local; /* A note. Neither it nor its answer is ever sent as history. */
    bool has_unsaved;
} Sending;

static const char *const STRANDS[] = STRAND_NAMES;

static json_object *message_new(const char *role, bool is_local) {
    json_object *message = json_object_new_object();
    put_text(message, "role", role);
    put_int(message, "time", g_get_real_time() / G_USEC_PER_SEC);
    if (is_local) {
        put_bool(message, "local", true);
    }
    return message;
}

static bool save(Sending *sending, const char *state, const GError *failure, GError **error) {
    json_object *answer = message_new("assistant", sending->is_local);
    put_text(answer, "model", sending->is_local ? "" : sending->talk->server.model);
    for (Strand strand = 0; strand < STRAND_COUNT; strand++) {
        put_text(answer, STRANDS[strand], sending->reply->strands[strand]->str);
    }
    put_text(answer, "state", state);
    if (failure) {
        put_text(answer, "error", failure->message);
    }
    sending->has_unsaved = false;
    return transcript_save(sending->transcript, answer, error);
}

static gboolean on_time_to_save(void *data) {
    Sending *sending = data;
    if (sending->has_unsaved) {
        save(sending, "unfinished", NULL, NULL);
    }
    return G_SOURCE_CONTINUE;
}

static bool pass_on(void *data) {
    Sending *sending = data;
    for (Strand strand = 0; strand < STRAND_COUNT; strand++) {
        const GString *text = sending->reply->strands[strand];
        if (text->len == sending->told[strand]) {
            continue;
        }
        /* With a bubble, it talks once there is a bubble to talk in. */
        if (strand == STRAND_TEXT && !sending->told[strand] && sending->acts &&
            !sending->uses_bubble) {
            pet_link_act("talking");
        }
        json_object *line = errand_line(STRANDS[strand]);
        put_text(line, "text", text->str + sending->told[strand]);
        errand_tell(line);
        sending->told[strand] = text->len;
        sending->has_unsaved = true;
    }
    return true;
}

static bool take_note(Sending *sending, GError **error) {
    if (!notes_add(note_in_message(peek_text(sending->transcript->question, "text")), error)) {
        return false;
    }
    reply_add(sending->reply, STRAND_TEXT,
              _("I’ll remember that. My notes are in the settings, under Chat."));
    return pass_on(sending);
}

static bool ask_model(Sending *sending, const char *name, GError **error) {
    Talk *talk = sending->talk;
    const Transcript *transcript = sending->transcript;
    if (sending->acts) {
        pet_link_act("thinking");
    }
    talk->shows_screen = message_has_transient(transcript->question);
    g_autofree char *system = system_prompt(talk, transcript->character, name, error);
    if (!system) {
        return false;
    }
    long room = talk->shows_screen ? 0 : talk->settings.chat.history_characters;
    g_autoptr(GPtrArray) turns =
        history_turns(transcript->messages, transcript->earlier_count, room, transcript->question);
    guint timer = g_timeout_add(SAVE_EVERY_MS, on_time_to_save, sending);
    bool is_whole =
        completion_run(talk, (Completion){system, turns, sending->reply, pass_on, sending}, error);
    g_source_remove(timer);
    return is_whole;
}

static bool answer(Sending *sending, const char *name, GError **error) {
    g_autoptr(GError) failure = NULL;
    json_object *result = sending->talk->result;
    bool is_whole =
        sending->is_local ? take_note(sending, &failure) : ask_model(sending, name, &failure);
    bool is_stopped = !is_whole && g_cancellable_is_cancelled(sending->talk->stop);
    const char *state = is_whole ? "whole" : is_stopped ? "stopped" : "failed";
    if (is_stopped) {
        g_clear_error(&failure);
    }
    save(sending, state, failure, failure ? NULL : &failure);
    g_autofree char *plain = plain_text(sending->reply->strands[STRAND_TEXT]->str);
    put_text(result, "text", sending->reply->strands[STRAND_TEXT]->str);
    put_text(result, "plain", plain);
    put_text(result, "state", state);
    if (sending->uses_bubble && !is_stopped) {
        g_autofree char *words = g_strjoin(" ", plain, failure ? failure->message : NULL, NULL);
        pet_link_say(failure ? "puzzled" : "talking", g_strchug(words));
    }
    return !failure || talk_fail(error, "%s", failure->message);
}

static bool check_message(json_object *request, GError **error) {
    const char *text = peek_text(request, "text");
    size_t attached = peek_length(peek(request, "attachments"));
    if (g_utf8_strlen(text, -1) > MAX_MESSAGE_CHARACTERS || attached > MAX_ATTACHMENTS) {
        return talk_fail(error, _("A message has at most 200,000 characters and 16 attachments."));
    }
    return attached > 0 || text[strspn(text, " \t\r\n")] ||
           talk_fail(error, _("The message is empty."));
}

static json_object *question_in(json_object *request, bool is_local) {
    json_object *question = message_new("user", is_local);
    put_text(question, "text", peek_text(request, "text"));
    if (peek_length(peek(request, "attachments")) > 0) {
        json_object_object_add(question, "attachments",
                               json_object_get(peek(request, "attachments")));
    }
    return question;
}

static void put_place(json_object *line, const Transcript *transcript, const Talk *talk) {
    put_text(line, "conversation", transcript->id);
    put_text(line, "character", transcript->character);
    put_text(line, "destination", talk->server.destination);
}

/* As the chat window has it: that of the first pet that wears the character. */
static char *name_of_wearer(const char *character) {
    Members members = {.has = {true}};
    members_load(&members, NULL);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        PetFile pet;
        if (members.has[slot] && config_load_pet(slot, &pet, NULL) &&
            g_str_equal(pet.settings.character, character)) {
            return g_strdup(pet.settings.name);
        }
    }
    return g_strdup(character);
}

bool talk_send(Talk *talk, GError **error) {
    json_object *request = talk->request;
    Sending sending = {talk, .acts = true};
    int slot = 0;
    bool retries = false;
    if (!ipc_field_int(request, "slot", IPC_OPTIONAL, 0, CONFIG_LAST_SLOT, &slot, error) ||
        !ipc_field_bool(request, "retry", IPC_OPTIONAL, &retries, error) ||
        !ipc_field_bool(request, "acts", IPC_OPTIONAL, &sending.acts, error) ||
        !ipc_field_bool(request, "bubble", IPC_OPTIONAL, &sending.uses_bubble, error) ||
        (!retries && !check_message(request, error))) {
        return false;
    }
    PetFile pet;
    config_load_pet(slot, &pet, NULL);
    const char *character =
        *peek_text(request, "character") ? peek_text(request, "character") : pet.settings.character;
    const char *id = peek_text(request, "conversation");
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *todays_id = g_date_time_format(now, "quick-%F");
    g_autofree char *todays_title =
        g_strdup_printf(_("Quick questions, %s"), todays_id + strlen("quick-"));
    g_auto(Transcript) transcript =
        g_str_equal(id, "today")
            ? (Transcript){character, todays_id, todays_title}
            : (Transcript){character, *id ? id : NULL, peek_text(request, "title")};
    /* Only what the user typed into a conversation can be a note, and never a file's text. */
    bool is_note = *id && note_in_message(peek_text(request, "text")) &&
                   !peek_length(peek(request, "attachments"));
    if (!transcript_open(&transcript, retries ? NULL : question_in(request, is_note), error)) {
        return false;
    }
    json_object *started = errand_line("started");
    put_place(started, &transcript, talk);
    put_place(talk->result, &transcript, talk);
    errand_tell(started);
    g_autoptr(Reply) reply = sending.reply = reply_new();
    sending.transcript = &transcript;
    sending.is_local = json_object_get_boolean(peek(transcript.question, "local")) &&
                       note_in_message(peek_text(transcript.question, "text"));
    g_autofree char *name = g_str_equal(character, pet.settings.character)
                                ? g_strdup(pet.settings.name)
                                : name_of_wearer(character);
    return answer(&sending, name, error);
}
