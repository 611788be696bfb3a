#include "import/import.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "import/confine.h"
#include "import/credits.h"
#include "import/origin.h"
#include "import/report.h"
#include "import/review.h"
#include "import/staging.h"
#include "pack/manifest.h"
#include "pack/shelf.h"

#define PROGRESS_STEP 0.01

typedef struct Job {
    const char *path;
    const char *scratch;
    bool installs;
    /* These are set once the source has been read. */
    const GPtrArray *warnings;
    const Discovery *discovery;
    const char *subject;
    int index;
    int count;
} Job;

typedef struct Progress {
    const Job *job;
    double told;
} Progress;

static void tell_progress(double share, void *data) {
    Progress *progress = data;
    const Job *job = progress->job;
    if (share >= progress->told + PROGRESS_STEP) {
        json_object *report = report_new("name", job->discovery->find.id);
        put_number(report, "progress", (job->index + fmin(share, 1)) / job->count);
        report_send(report);
        progress->told = share;
    }
}

static void keep_choices(json_object *earlier, json_object *manifest) {
    json_object *chosen = peek(earlier, "chosen");
    if (peek(chosen, "unblend")) {
        json_object_object_add(manifest, "chosen", json_object_get(chosen));
        json_object_object_add(manifest, "unblend", json_object_get(peek(chosen, "unblend")));
    }
}

/* For `perch pack check`, as an archive that is dropped on the pet has nowhere to show them. */
static void keep_warnings(Draft *draft) {
    json_object *kept = put_array(peek(draft->manifest, "source"), "warnings");
    for (guint i = 0; i < draft->warnings->len; i++) {
        json_object_array_add(kept, json_object_new_string(draft->warnings->pdata[i]));
    }
}

/* The user has never heard of the folder in which it is made. */
static Pack *load_draft(const Draft *draft, bool tries_frames, GError **error) {
    json_object *clips = peek(draft->manifest, "clips");
    if (json_object_object_length(clips) == 0 && draft->warnings->len > 0) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("none of its clips can be used: %s"),
                    (const char *)draft->warnings->pdata[0]);
        return NULL;
    }
    g_autoptr(GError) fault = NULL;
    Pack *pack = draft_write(draft, &fault) ? pack_load(draft->folder, &fault) : NULL;
    if (pack && tries_frames && !review_frames(pack, &fault)) {
        g_clear_pointer(&pack, pack_unref);
    }
    if (!pack) {
        g_autofree char *prefix = g_strconcat(draft->folder, "/", NULL);
        g_autoptr(GString) message = g_string_new(fault->message);
        g_string_replace(message, prefix, "", 0);
        g_set_error_literal(error, IMPORT_ERROR, IMPORT_ERROR_BAD, message->str);
    }
    return pack;
}

static Pack *convert(const Job *job, const Origin *origin, Draft *draft, GError **error) {
    const Discovery *discovery = job->discovery;
    Progress progress = {job, -1};
    draft->on_progress = tell_progress;
    draft->data = &progress;
    tell_progress(0, &progress);
    bool is_made = discovery->format->convert(&discovery->find, draft, error) &&
                   credits_keep(discovery->find.folder, draft, error);
    draft->on_progress = NULL;
    draft->data = NULL;
    origin_record(origin, draft->manifest);
    /* An author's streams are copied unread, whereas the other converters have played theirs. */
    bool is_native = g_str_equal(discovery->format->name, NATIVE_FORMAT.name);
    Pack *pack = is_made ? load_draft(draft, is_native, error) : NULL;
    if (pack && is_native) {
        review_words(draft->manifest, draft->warnings);
        review_clips(pack, draft->warnings);
    }
    return pack;
}

static void report_import(const char *id, const Pack *pack, const GPtrArray *warnings,
                          const char *outcome) {
    json_object *report = report_pack("imported", id, pack, warnings);
    put_text(report, "outcome", outcome);
    report_send(report);
}

/* The id is chosen under the lock, since another import may have finished meanwhile. */
static bool install(const Origin *origin, Draft *draft, const Pack *pack, GError **error) {
    g_autoptr(Lock) shelf = lock_shelf(error);
    if (!shelf) {
        return false;
    }
    g_autofree char *taken = NULL;
    g_autofree char *id = origin_choose_id(origin, &taken);
    g_autofree char *place = g_build_filename(shelf->folder, id, NULL);
    g_autoptr(json_object) earlier = manifest_read_in(place, NULL);
    keep_choices(earlier, draft->manifest);
    keep_warnings(draft);
    if (!staging_save_manifest(draft->manifest, draft->folder, error) ||
        !staging_exchange(draft->folder, place, error)) {
        return false;
    }
    if (taken) {
        draft_warn(draft, _("another character is “%s” already, so this one is “%s”"), taken, id);
    }
    report_import(id, pack, draft->warnings, earlier ? "replaced" : "new");
    return true;
}

/* NULL if it is damaged, and then nothing of it is worth taking over. */
static Pack *load_earlier(const Origin *origin) {
    g_autofree char *id = origin_find_installed(origin);
    g_autoptr(Pack) pack = id ? shelf_load(id, NULL) : NULL;
    return pack && review_frames(pack, NULL) ? g_steal_pointer(&pack) : NULL;
}

static bool report_if_current(const Origin *origin, const Pack *pack, const GPtrArray *warnings) {
    g_autoptr(json_object) manifest = manifest_read_in(pack->folder, NULL);
    if (!origin_is_current(origin, manifest)) {
        return false;
    }
    /* The source has moved, and its next change must still replace this pack. */
    if (!g_file_test(peek_text(peek(manifest, "source"), "path"), G_FILE_TEST_EXISTS)) {
        json_object *kept = json_object_get(peek(peek(manifest, "source"), "warnings"));
        origin_record(origin, manifest);
        json_object_object_add(peek(manifest, "source"), "warnings", kept);
        staging_save_manifest(manifest, pack->folder, NULL);
    }
    report_import(pack->id, pack, warnings, "up_to_date");
    return true;
}

static bool make_character(const Job *job, GError **error) {
    const Find *find = &job->discovery->find;
    g_autofree char *sha256 = origin_hash(find, error);
    if (!sha256) {
        return false;
    }
    Origin origin = {job->path, job->discovery, sha256};
    g_autoptr(Pack) earlier = job->installs ? load_earlier(&origin) : NULL;
    if (earlier && report_if_current(&origin, earlier, job->warnings)) {
        return true;
    }
    g_autofree char *folder = g_strdup_printf("%s/pack-%d", job->scratch, job->index);
    if (g_mkdir(folder, 0777) != 0) {
        return staging_fail(error);
    }
    g_autoptr(Draft) draft = draft_new(folder, job->discovery->format->name, find->id);
    draft->earlier = earlier ? earlier->folder : NULL;
    g_autoptr(Pack) pack = convert(job, &origin, draft, error);
    for (guint i = 0; i < job->warnings->len; i++) {
        draft_warn(draft, "%s", (const char *)job->warnings->pdata[i]);
    }
    if (pack && !job->installs) {
        json_object *report = report_pack("checked", find->id, pack, draft->warnings);
        review_roles(pack, report);
        report_send(report);
        return true;
    }
    return pack && install(&origin, draft, pack, error);
}

static bool take_character(const void *data) {
    const Job *job = data;
    g_autoptr(GError) error = NULL;
    return make_character(job, &error) || report_error(job->subject, error);
}

static bool refuse_as_empty(const char *path, const GPtrArray *warnings) {
    g_autoptr(GError) error = g_error_new_literal(
        IMPORT_ERROR, IMPORT_ERROR_BAD,
        warnings->len > 0 ? warnings->pdata[0]
                          : _("there is no character in it; Perch looks for perch.json, pet.json, "
                              "theme.json, videos, shime1.png, or pictures such as idle.gif"));
    return report_error(path, error);
}

static bool take_source(const void *data) {
    Job job = *(const Job *)data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Entry) root = source_open(job.path, job.scratch, warnings, &error);
    if (!root) {
        return report_error(job.path, error);
    }
    g_autoptr(GArray) found = discover(root);
    bool is_all_well = found->len > 0 || refuse_as_empty(job.path, warnings);
    confine_stop_clock();
    job.warnings = warnings;
    job.count = (int)found->len;
    for (; job.index < job.count; job.index++) {
        job.discovery = &g_array_index(found, Discovery, job.index);
        g_autofree char *subject =
            g_build_filename(job.path, job.discovery->find.folder->relative, NULL);
        job.subject = subject;
        is_all_well &= confine(subject, take_character, &job);
    }
    return is_all_well;
}

/* A manifest stands for its folder. */
static char *resolve(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_manifest = g_str_has_suffix(path, ".json") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return origin_resolve(is_manifest ? folder : path);
}

static bool take(const char *path, bool installs) {
    g_autoptr(GError) error = NULL;
    g_autofree char *resolved = resolve(path);
    g_autoptr(Staging) staging = staging_new(&error);
    return staging ? confine(resolved, take_source, &(Job){resolved, staging->folder, installs})
                   : report_error(NULL, error);
}

bool import_source(const char *path) {
    return take(path, true);
}

bool check_source(const char *path) {
    return take(path, false);
}
