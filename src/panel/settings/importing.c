#include "panel/settings/importing.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

/* As the command would have said it. */
static void add_outcome(Import *import, const char *key, const char *text) {
    put_text(append_object(import->outcomes), key, text);
}

static void forget_outcomes(Import *import) {
    json_object_put(import->outcomes);
    import->outcomes = json_object_new_array();
}

static void run_next(Model *model);

static void on_report(json_object *report, void *user_data) {
    Model *model = user_data;
    Import *import = &model->import;
    if (!report) {
        g_clear_pointer(&import->watch, watch_stop);
        if (!import->has_answered) {
            add_outcome(import, "error", _("The perch command ended early."));
        }
        run_next(model);
        model_reread_wardrobe(model);
    } else if (peek(report, "progress")) {
        import->progress = json_object_get_double(peek(report, "progress"));
        import->has_answered = false;
        g_free(import->subject);
        import->subject = g_strdup(peek_text(report, "name"));
    } else {
        import->has_answered = true;
        json_object_array_add(import->outcomes, json_object_get(report));
    }
    model_announce(model);
}

/* One path at a time, so that the bar is that of what the row names. */
static void run_next(Model *model) {
    Import *import = &model->import;
    while (!import->watch && !g_queue_is_empty(&import->waiting)) {
        g_autofree char *path = g_queue_pop_head(&import->waiting);
        g_autoptr(GError) error = NULL;
        g_free(import->subject);
        import->subject = g_filename_display_basename(path);
        import->progress = 0;
        import->has_answered = false;
        import->watch = watch_command((const char *[]){"pack", "import", "--json", path, NULL},
                                      on_report, model, &error);
        if (error) {
            add_outcome(import, "error", error->message);
        }
    }
}

void import_start(Model *model, const char *const *paths) {
    Import *import = &model->import;
    if (!import->watch) {
        forget_outcomes(import);
    }
    for (; *paths; paths++) {
        g_queue_push_tail(&import->waiting, g_strdup(*paths));
    }
    run_next(model);
    model_announce(model);
}

void import_start_files(Model *model, GListModel *files) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool has_remote = false;
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        has_remote |= !g_file_peek_path(file);
        if (g_file_peek_path(file)) {
            g_strv_builder_add(builder, g_file_peek_path(file));
        }
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    import_start(model, (const char *const *)paths);
    if (has_remote) {
        add_outcome(&model->import, "error",
                    _("Only files on this computer can be imported. Download it first."));
        model_announce(model);
    }
}

void import_cancel(Model *model) {
    Import *import = &model->import;
    if (import->watch) {
        g_queue_clear_full(&import->waiting, g_free);
        /* The importer sees `perch` go, and tidies up. */
        g_clear_pointer(&import->watch, watch_stop);
        add_outcome(import, "cancelled", import->subject);
        model_announce(model);
    }
}

bool import_has_failed(const Model *model) {
    json_object *outcomes = model->import.outcomes;
    bool has_failed = false;
    for (size_t i = 0; i < peek_length(outcomes); i++) {
        has_failed |= peek(json_object_array_get_idx(outcomes, i), "error") != NULL;
    }
    return has_failed;
}

void import_dismiss(Model *model) {
    forget_outcomes(&model->import);
    model_announce(model);
}
