#include "modules/file_interpret/record.h"

#include <glib/gi18n.h>
#include <string.h>

#include "chat/conversation.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "modules/file_interpret/consent.h"
#include "store/config.h"

typedef struct Save {
    Record *record;
    json_object *message;                          /* It shares nothing with the main thread. */
    char title[CONVERSATION_MAX_TITLE_CHARACTERS]; /* Empty in all but the first. */
    void (*saved)(void *data);
    void *data;
} Save;

/* The user may have written more meanwhile. */
static void put_message(json_object *conversation, void *data) {
    const Save *save = data;
    json_object *messages = peek(conversation, "messages");
    size_t index = 0;
    while (index < peek_length(messages) &&
           !g_str_equal(peek_text(json_object_array_get_idx(messages, index), "id"),
                        save->record->reply_id)) {
        index++;
    }
    json_object_array_put_idx(messages, index, json_object_get(save->message));
    if (*save->title) {
        put_text(conversation, "title", save->title);
    }
}

static void write_message(void *job) {
    Save *save = job;
    Record *record = save->record;
    bool is_first = *save->title;
    if (is_first) {
        PetFile pet;
        config_load_pet(record->slot, &pet, NULL);
        g_strlcpy(record->character, pet.settings.character, sizeof record->character);
    }
    if (!record->error) {
        conversation_edit(record->character, record->id, is_first, put_message, save,
                          &record->error);
    }
}

static void finish(void *job) {
    g_autofree Save *save = job;
    if (save->saved) {
        save->saved(save->data);
    }
    json_object_put(save->message);
    record_release(save->record);
}

static Save *save_new(Record *record, const char *role, const char *text) {
    Save save = {g_rc_box_acquire(record), json_object_new_object()};
    put_text(save.message, "role", role);
    put_int(save.message, "time", record->host->wall_clock(record->host) / G_USEC_PER_SEC);
    put_text(save.message, "text", text);
    return g_memdup2(&save, sizeof save);
}

Record *record_begin(ModuleHost *host, int slot, const char *model, json_object *files) {
    Record *record = g_rc_box_new(Record);
    *record = (Record){host, slot, conversation_new_id(), g_uuid_string_random(), g_strdup(model)};
    g_autofree char *names = files_names(files);
    g_autofree char *notices = files_notices(files, G_MAXSIZE);
    g_autofree char *text = g_strchomp(g_strjoin("\n\n", _("Summarise this."), notices, NULL));
    Save *save = save_new(record, "user", text);
    json_object *attachments = NULL;
    json_object_deep_copy(peek(files, "attachments"), &attachments, NULL);
    json_object_object_add(save->message, "attachments", attachments);
    text_fit(save->title, sizeof save->title, names[strspn(names, " ")] ? names : text);
    host->run_job(host, write_message, finish, save);
    record_save(record, (Reply){"", "unfinished"}, NULL, NULL);
    return record;
}

void record_save(Record *record, Reply reply, void (*saved)(void *data), void *data) {
    Save *save = save_new(record, "assistant", reply.text);
    put_text(save->message, "id", record->reply_id);
    put_text(save->message, "model", record->model);
    put_text(save->message, "state", reply.state);
    if (reply.error) {
        put_text(save->message, "error", reply.error);
    }
    save->saved = saved;
    save->data = data;
    record->host->run_job(record->host, write_message, finish, save);
}

static void clear(void *data) {
    Record *record = data;
    g_free(record->id);
    g_free(record->reply_id);
    g_free(record->model);
    g_clear_error(&record->error);
}

void record_release(Record *record) {
    g_rc_box_release_full(record, clear);
}
