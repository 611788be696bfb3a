#include "panel/chat/chat.h"

#include <glib/gi18n.h>

#include "chat/conversation.h"
#include "ipc/fields.h"

#define REREAD_DELAY_MS 80

/* One trip to the disk, with its own copy of all that it needs. */
typedef struct Trip {
    Chat *chat;
    char *character;
    char *id;
    char *text;
    ChangeKind kind;
    json_object *result;
    GError *error;
} Trip;

static void trip_free(Trip *trip) {
    g_free(trip->character);
    g_free(trip->id);
    g_free(trip->text);
    json_object_put(trip->result);
    g_clear_error(&trip->error);
    g_free(trip);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trip, trip_free)

static void set_off(Chat *chat, const char *text, ChangeKind kind, GTaskThreadFunc work,
                    GAsyncReadyCallback done) {
    Trip *trip = g_new(Trip, 1);
    *trip = (Trip){chat, g_strdup(chat->character), g_strdup(chat->id), g_strdup(text), kind};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, done, trip);
    g_task_set_task_data(task, trip, NULL);
    g_task_run_in_thread(task, work);
}

static void replace(char **text, const char *with) {
    g_autofree char *old = *text;
    *text = with ? g_utf8_make_valid(with, -1) : NULL;
}

static bool may_begin(Reading *reading) {
    reading->is_stale = reading->is_running;
    reading->is_running = true;
    return !reading->is_stale;
}

static void read_conversation(GTask *task, void *source G_GNUC_UNUSED, void *data,
                              GCancellable *cancellable G_GNUC_UNUSED) {
    Trip *trip = data;
    g_autofree char *path = conversation_path(trip->character, trip->id);
    if (!conversation_is_id(trip->id) || g_file_test(path, G_FILE_TEST_EXISTS)) {
        trip->result = conversation_load(trip->character, trip->id, &trip->error);
    }
    g_task_return_boolean(task, true);
}

static void load(Chat *chat);

static void on_loaded(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED,
                      void *data) {
    g_autoptr(Trip) trip = data;
    Chat *chat = trip->chat;
    chat->loading.is_running = false;
    if (g_str_equal(trip->character, chat->character) && !g_strcmp0(trip->id, chat->id)) {
        json_object_put(chat->conversation);
        chat->conversation = g_steal_pointer(&trip->result);
        chat->is_opening = false;
        replace(&chat->problem, trip->error ? trip->error->message : NULL);
        if (!chat->loading.is_stale) {
            replies_settle(chat);
        }
        model_announce(chat->model);
    }
    if (chat->loading.is_stale) {
        load(chat);
    }
}

static void load(Chat *chat) {
    if (chat->id && may_begin(&chat->loading)) {
        set_off(chat, NULL, 0, read_conversation, on_loaded);
    }
}

static void read_list(GTask *task, void *source G_GNUC_UNUSED, void *data,
                      GCancellable *cancellable G_GNUC_UNUSED) {
    Trip *trip = data;
    trip->result = conversation_list(trip->character, trip->text);
    g_task_return_boolean(task, true);
}

static void open_newest(Chat *chat) {
    json_object *newest = NULL;
    for (size_t i = 0; i < peek_length(chat->list); i++) {
        json_object *item = json_object_array_get_idx(chat->list, i);
        if (!peek(item, "problem") &&
            (!newest || json_object_get_int64(peek(item, "time")) >
                            json_object_get_int64(peek(newest, "time")))) {
            newest = item;
        }
    }
    if (newest) {
        chat_open(chat, chat->character, peek_text(newest, "id"), -1);
    } else {
        chat_open_new(chat);
    }
}

static void list(Chat *chat);

static void on_listed(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED,
                      void *data) {
    g_autoptr(Trip) trip = data;
    Chat *chat = trip->chat;
    chat->listing.is_running = false;
    if (g_str_equal(trip->character, chat->character) && !g_strcmp0(trip->text, chat->query)) {
        json_object_put(chat->list);
        chat->list = g_steal_pointer(&trip->result);
        if (!chat->id) {
            open_newest(chat);
        }
        model_announce(chat->model);
    }
    if (chat->listing.is_stale) {
        list(chat);
    }
}

static void list(Chat *chat) {
    if (chat->character && may_begin(&chat->listing)) {
        set_off(chat, chat->query, 0, read_list, on_listed);
    }
}

void chat_reread(Chat *chat) {
    load(chat);
    list(chat);
}

static gboolean on_reread_due(void *data) {
    Chat *chat = data;
    chat->reread_source = 0;
    if (chat->loading.is_due) {
        chat->loading.is_due = false;
        load(chat);
    }
    list(chat);
    return G_SOURCE_REMOVE;
}

static void on_file_changed(Chat *chat, GFile *file) {
    g_autofree char *id = g_file_get_basename(file);
    if (!g_str_has_suffix(id, ".json")) {
        return;
    }
    *strrchr(id, '.') = '\0';
    const Reply *reply = reply_in(chat, id);
    /* Our own reply is saved again and again, and is read once it ends. */
    if (reply && reply->errand) {
        return;
    }
    chat->loading.is_due |= !g_strcmp0(id, chat->id);
    if (!chat->reread_source) {
        chat->reread_source = g_timeout_add(REREAD_DELAY_MS, on_reread_due, chat);
    }
}

static void choose_character(Chat *chat, const char *character) {
    replace(&chat->character, character);
    g_clear_pointer(&chat->list, json_object_put);
    g_autofree char *path = conversation_folder(chat->character);
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    /* A folder that is not there would only be looked for every few seconds. */
    g_mkdir_with_parents(path, 0700);
    g_clear_object(&chat->monitor);
    chat->monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (chat->monitor) {
        g_signal_connect_swapped(chat->monitor, "changed", G_CALLBACK(on_file_changed), chat);
    }
}

static void turn_to(Chat *chat, const char *id, int match, bool must_be_read) {
    replace(&chat->id, id);
    chat->match = match;
    chat->openings++;
    chat->is_opening = must_be_read;
    g_clear_pointer(&chat->conversation, json_object_put);
    g_clear_pointer(&chat->problem, g_free);
    chat_fail(chat, NULL);
}

void chat_open(Chat *chat, const char *character, const char *id, int match) {
    bool is_other = g_strcmp0(character, chat->character) != 0;
    if (is_other) {
        choose_character(chat, character);
    }
    turn_to(chat, id, match, true);
    load(chat);
    if (is_other || !id) {
        list(chat);
    }
}

void chat_open_new(Chat *chat) {
    g_autofree char *id = conversation_new_id();
    turn_to(chat, id, -1, false);
}

void chat_search(Chat *chat, const char *query) {
    replace(&chat->query, query);
    list(chat);
}

static void export(Trip *trip) {
    g_autoptr(json_object) conversation =
        conversation_load(trip->character, trip->id, &trip->error);
    g_autofree char *text = conversation ? conversation_to_markdown(conversation) : NULL;
    g_autoptr(GFile) file = g_file_parse_name(trip->text);
    if (text) {
        g_file_replace_contents(file, text, strlen(text), NULL, false, G_FILE_CREATE_NONE, NULL,
                                NULL, &trip->error);
    }
}

static void make_change(GTask *task, void *source G_GNUC_UNUSED, void *data,
                        GCancellable *cancellable G_GNUC_UNUSED) {
    Trip *trip = data;
    switch (trip->kind) {
    case CHANGE_RENAME:
        conversation_rename(trip->character, trip->id, trip->text, &trip->error);
        break;
    case CHANGE_PIN:
    case CHANGE_UNPIN:
        conversation_pin(trip->character, trip->id, trip->kind == CHANGE_PIN, &trip->error);
        break;
    case CHANGE_EXPORT:
        export(trip);
        break;
    case CHANGE_DELETE:
        conversation_delete(trip->character, trip->id, &trip->error);
        break;
    }
    g_task_return_boolean(task, true);
}

static void on_changed(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED,
                       void *data) {
    g_autoptr(Trip) trip = data;
    Chat *chat = trip->chat;
    chat->changes_running--;
    if (!trip->error && trip->kind == CHANGE_EXPORT) {
        g_autofree char *name = g_filename_display_basename(trip->text);
        chat->news = g_strdup_printf(_("Exported to %s"), name);
    } else if (!trip->error && trip->kind == CHANGE_DELETE && !g_strcmp0(trip->id, chat->id)) {
        chat_open_new(chat);
    }
    chat_reread(chat);
    chat_fail(chat, trip->error ? trip->error->message : NULL);
}

void chat_change(Chat *chat, ChangeKind kind, const char *text) {
    if (chat->id) {
        chat->changes_running++;
        set_off(chat, text, kind, make_change, on_changed);
    }
}

void chat_fail(Chat *chat, const char *failure) {
    replace(&chat->failure, failure);
    model_announce(chat->model);
}

json_object *chat_messages(const Chat *chat) {
    const Reply *reply = reply_in(chat, chat->id);
    return reply ? reply->messages : peek(chat->conversation, "messages");
}

ChatServer chat_destination(const Chat *chat) {
    return chat_server(&chat->model->now->global, PURPOSE_CHAT);
}

bool chat_is_on(const Chat *chat) {
    return snapshot_allows(chat->model->now, "chat");
}

Chat *chat_new(void) {
    Chat *chat = g_new(Chat, 1);
    *chat = (Chat){model_new(), .match = -1, .is_opening = true, .replies = g_ptr_array_new(),
                   .unsent = g_ptr_array_new()};
    return chat;
}
