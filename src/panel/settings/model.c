#include "panel/settings/model.h"

#include "ipc/client.h"
#include "ipc/protocol.h"
#include "pack/shelf.h"
#include "store/file_table.h"
#include "store/growth_file.h"
#include "store/todo_file.h"

#define MODEL_KEY "perch-model"
/* An editor's save is several events, and may empty the file first. */
#define RELOAD_DELAY_MS 80
#define PET_TIMEOUT_MS 1000

G_DEFINE_FINAL_TYPE(Model, model, G_TYPE_OBJECT)

static guint changed_signal;

/* One trip to the disk: some edits, then a snapshot. */
typedef struct Trip {
    GPtrArray *edits;
    GError *error;
    int new_slot;
    Snapshot *snapshot;
} Trip;

static void edit_free(void *edit) {
    g_strfreev(((Edit *)edit)->words);
    g_free(edit);
}

void model_announce(Model *model) {
    bool was_showing = model->is_showing;
    model->is_showing = true;
    g_signal_emit(model, changed_signal, 0);
    model->is_showing = was_showing;
}

static void note_failure(Model *model, const char *failure) {
    g_free(model->failure);
    model->failure = failure ? g_utf8_make_valid(failure, -1) : NULL;
}

/* The first pet that is out, or else `otherwise`. */
static int first_member(const Snapshot *snapshot, int otherwise) {
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (snapshot->members.has[slot]) {
            return slot;
        }
    }
    return otherwise;
}

static void take_snapshot(Model *model, Snapshot *snapshot) {
    if (model->now->members.has[model->slot] && !snapshot->members.has[model->slot]) {
        model->slot = first_member(snapshot, model->slot);
    }
    snapshot_free(model->now);
    model->now = snapshot;
}

static void travel(GTask *task, void *model, void *data, GCancellable *cancellable) {
    (void)model;
    (void)cancellable;
    Trip *trip = data;
    for (guint i = 0; i < trip->edits->len; i++) {
        Edit *edit = trip->edits->pdata[i];
        edit->new_slot = &trip->new_slot;
        edit->make(edit, trip->error ? NULL : &trip->error);
    }
    trip->snapshot = snapshot_take();
    g_task_return_boolean(task, true);
}

static void reload(Model *model);

static void on_return(GObject *source, GAsyncResult *result, void *data) {
    (void)result;
    Model *model = PERCH_MODEL(source);
    g_autofree Trip *trip = data;
    g_autoptr(GError) error = trip->error;
    g_ptr_array_unref(trip->edits);
    if (error) {
        note_failure(model, error->message);
    }
    /* One from before the user's last change would make its control jump back. */
    if (model->queued->len > 0) {
        snapshot_free(trip->snapshot);
    } else {
        take_snapshot(model, trip->snapshot);
    }
    model->slot = trip->new_slot >= 0 ? trip->new_slot : model->slot;
    model->is_working = false;
    model_announce(model);
    if (model->is_stale) {
        reload(model);
    } else if (model->now->is_pet_late) {
        model_reload_soon(model);
    }
}

static void reload(Model *model) {
    model->is_stale = model->is_working;
    if (model->is_working) {
        return;
    }
    Trip *trip = g_memdup2(&(Trip){model->queued, .new_slot = -1}, sizeof(Trip));
    model->queued = g_ptr_array_new_with_free_func(edit_free);
    model->is_working = true;
    g_autoptr(GTask) task = g_task_new(model, NULL, on_return, trip);
    g_task_set_task_data(task, trip, NULL);
    g_task_run_in_thread(task, travel);
}

static gboolean on_reload_due(void *user_data) {
    Model *model = user_data;
    model->reload_source = 0;
    reload(model);
    return G_SOURCE_REMOVE;
}

void model_reload_soon(Model *model) {
    if (!model->reload_source) {
        model->reload_source = g_timeout_add(RELOAD_DELAY_MS, on_reload_due, model);
    }
}

static void read_wardrobe(GTask *task, void *model G_GNUC_UNUSED, void *earlier,
                          GCancellable *cancellable G_GNUC_UNUSED) {
    g_task_return_pointer(task, wardrobe_read(earlier), NULL);
}

static void on_wardrobe_read(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED) {
    Model *model = PERCH_MODEL(source);
    g_clear_pointer(&model->wardrobe, g_ptr_array_unref);
    model->wardrobe = g_task_propagate_pointer(G_TASK(result), NULL);
    model->wardrobe_readings++;
    model->is_reading_wardrobe = false;
    if (model->is_wardrobe_stale) {
        model_reread_wardrobe(model);
    }
    model_announce(model);
}

void model_reread_wardrobe(Model *model) {
    model->is_wardrobe_stale = model->is_reading_wardrobe;
    if (!model->is_reading_wardrobe) {
        model->is_reading_wardrobe = true;
        g_autoptr(GTask) task = g_task_new(model, NULL, on_wardrobe_read, NULL);
        g_task_set_task_data(task, model->wardrobe, NULL);
        g_task_run_in_thread(task, read_wardrobe);
    }
}

/* Takes `path`, which may be NULL. */
static void watch(Model *model, char *path, void (*on_change)(Model *model)) {
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    GFileMonitor *monitor = file ? g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (monitor) {
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_change), model);
        g_ptr_array_add(model->monitors, monitor);
    }
    g_free(path);
}

static void model_finalize(GObject *object) {
    Model *model = PERCH_MODEL(object);
    g_clear_handle_id(&model->reload_source, g_source_remove);
    g_ptr_array_unref(model->monitors);
    g_ptr_array_unref(model->queued);
    snapshot_free(model->now);
    g_free(model->failure);
    g_clear_pointer(&model->wardrobe, g_ptr_array_unref);
    g_clear_pointer(&model->import.watch, watch_stop);
    g_queue_clear_full(&model->import.waiting, g_free);
    g_free(model->import.subject);
    json_object_put(model->import.outcomes);
    G_OBJECT_CLASS(model_parent_class)->finalize(object);
}

static void model_class_init(ModelClass *class) {
    G_OBJECT_CLASS(class)->finalize = model_finalize;
    changed_signal = g_signal_new("changed", PERCH_TYPE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void model_init(Model *model) {
    g_autofree char *folder = config_folder();
    g_autofree char *shelf = shelf_folder();
    /* A folder that is not there would only be looked for every few seconds. */
    g_mkdir_with_parents(folder, 0700);
    g_mkdir_with_parents(shelf, 0700);
    model->queued = g_ptr_array_new_with_free_func(edit_free);
    model->monitors = g_ptr_array_new_with_free_func(g_object_unref);
    watch(model, g_steal_pointer(&folder), model_reload_soon);
    watch(model, file_path_of(FILE_GROWTH), model_reload_soon);
    watch(model, file_path_of(FILE_TODOS), model_reload_soon);
    /* It comes and goes with the pet. */
    watch(model, ipc_socket_path(NULL), model_reload_soon);
    watch(model, g_steal_pointer(&shelf), model_reread_wardrobe);
    model->now = snapshot_take();
    if (model->now->is_pet_late) {
        model_reload_soon(model);
    }
}

Model *model_new(void) {
    Model *model = g_object_new(PERCH_TYPE_MODEL, NULL);
    model->slot = first_member(model->now, 0);
    model_reread_wardrobe(model);
    return model;
}

void model_follow(Model *model, void *widget, void (*show)(GtkWidget *widget)) {
    bool was_showing = model->is_showing;
    g_object_set_data_full(widget, MODEL_KEY, g_object_ref(model), g_object_unref);
    g_signal_connect_object(model, "changed", G_CALLBACK(show), widget, G_CONNECT_SWAPPED);
    model->is_showing = true;
    show(widget);
    model->is_showing = was_showing;
}

Model *model_of(void *widget) {
    return g_object_get_data(widget, MODEL_KEY);
}

bool model_is_settled(const Model *model) {
    return !model->is_working && model->queued->len == 0;
}

bool model_runs_command(const Model *model) {
    return model->commands_begun != model->commands_ended;
}

void model_choose(Model *model, int slot) {
    if (!model->is_showing && slot != model->slot) {
        model->slot = slot;
        model_announce(model);
    }
}

const PetSettings *model_pet(const Model *model) {
    return &model->now->pets[model->slot];
}

void *model_values(const Model *model, const Setting *setting) {
    return setting->scope == SETTING_PET ? (void *)&model->now->pets[model->slot]
                                         : &model->now->global;
}

static bool store_setting(Edit *edit, GError **error) {
    const Setting *setting = edit->subject;
    bool is_saved = config_set(setting, edit->number, edit->words[0], error);
    if (is_saved && setting->control == CONTROL_HOTKEY) {
        /* So that the status which follows tells whether the keys work. */
        json_object_put(ipc_call(ipc_command_new("reload"), PET_TIMEOUT_MS, NULL));
    }
    return is_saved;
}

bool model_set(Model *model, const Setting *setting, const char *text) {
    if (model->is_showing) {
        return true;
    }
    void *values = model_values(model, setting);
    g_autofree char *before = setting_format(setting, values);
    bool is_allowed = setting_parse(setting, text, values);
    g_autofree char *after = setting_format(setting, values);
    if (!g_str_equal(before, after)) {
        model_edit(model, (Edit){store_setting, setting, model->slot,
                                 g_strdupv((char *[]){after, NULL}), .supersedes = true});
    }
    return is_allowed;
}

void model_edit(Model *model, Edit edit) {
    GPtrArray *queued = model->queued;
    const Edit *last = queued->len > 0 ? queued->pdata[queued->len - 1] : NULL;
    if (model->is_showing) {
        g_strfreev(edit.words);
        return;
    }
    if (edit.supersedes && last && last->make == edit.make && last->subject == edit.subject &&
        last->number == edit.number) {
        g_ptr_array_remove_index(queued, queued->len - 1);
    }
    g_ptr_array_add(queued, g_memdup2(&edit, sizeof edit));
    note_failure(model, NULL);
    reload(model);
    model_announce(model);
}

static void on_command_ended(const char *failure, void *user_data) {
    g_autoptr(Model) model = user_data;
    model->commands_ended++;
    note_failure(model, failure);
    reload(model);
    model_reread_wardrobe(model);
}

void model_run(Model *model, const char *const *arguments) {
    model->commands_begun++;
    model_dismiss_failure(model);
    command_run(arguments, on_command_ended, g_object_ref(model));
}

void model_dismiss_failure(Model *model) {
    note_failure(model, NULL);
    model_announce(model);
}
