#include "desktop/app.h"

#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

#include "desktop/voice_files.h"
#include "platform/system/file_watch.h"
#include "store/document.h"
#include "store/file_table.h"
#include "store/own_phrases.h"

typedef struct Reload {
    App *app;
    IpcRequest *request;
    bool reads_global;
    bool reads_slot[CONFIG_SLOT_COUNT];

    bool is_sound;
    Profile read;
    Roost *roosts[CONFIG_SLOT_COUNT];
} Reload;

static bool read_global(Profile *profile) {
    profile->problems = g_ptr_array_new_with_free_func(g_free);
    bool is_sound = config_load_global(&profile->global, profile->problems);
    voice_files_load(profile->phrases, profile->problems);
    profile->menu_layout = menu_layout_load(profile->problems);
    return is_sound;
}

static void clear_global(Profile *profile) {
    for (int i = 0; i < VOICE_COUNT; i++) {
        phrasebook_clear(&profile->phrases[i]);
    }
    menu_layout_clear(&profile->menu_layout);
    g_ptr_array_unref(profile->problems);
}

/* The folder hears nothing of a linked file. A save replaces that, and its watch with it.
 * Takes `path`. */
static void watch_if_linked(const Profile *profile, char *path) {
    if (profile->watch_fd >= 0 && g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        file_watch_add(profile->watch_fd, path, FILE_SAVED | FILE_ITSELF_GONE);
    }
    g_free(path);
}

static void watch_links(const Profile *profile, const bool slots[CONFIG_SLOT_COUNT]) {
    watch_if_linked(profile, config_path(SETTING_GLOBAL, 0));
    watch_if_linked(profile, file_path_of(FILE_PHRASES));
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (slots[slot]) {
            watch_if_linked(profile, config_path(SETTING_PET, slot));
        }
    }
}

static void reload_files(void *job) {
    Reload *reload = job;
    watch_links(&reload->app->profile, reload->reads_slot);
    reload->is_sound = reload->reads_global && read_global(&reload->read);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        reload->roosts[slot] = reload->reads_slot[slot] ? roost_read(slot) : NULL;
    }
}

void profile_apply(App *app) {
    Desk desk = input_desk(app);
    loop_catch_up(app);
    flock_apply(app);
    TELL(app, STIMULUS_DESK, .desk = &desk);
    TELL(app, STIMULUS_NOTICE);
    loop_hurry(app);
}

static void take_global(App *app, const Reload *reload) {
    Profile *profile = &app->profile;
    g_autoptr(GPtrArray) known = g_ptr_array_ref(profile->problems);
    clear_global(profile);
    profile->global = reload->is_sound ? reload->read.global : profile->global;
    profile->problems = reload->read.problems;
    profile->menu_layout = reload->read.menu_layout;
    memcpy(profile->phrases, reload->read.phrases, sizeof profile->phrases);
    FOR_EACH_PET (pet, &app->world) {
        TELL(app, STIMULUS_TRAITS, pet->slot, .traits = &pet->traits);
    }
    app_announce_new(app, profile->problems, known);
}

static void apply_reload(void *job) {
    g_autofree Reload *reload = job;
    App *app = reload->app;
    loop_catch_up(app);
    if (reload->reads_global) {
        take_global(app, reload);
    }
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (reload->roosts[slot]) {
            roost_take(app, slot, reload->roosts[slot]);
        }
    }
    app->modules.host.settings_serial++;
    profile_apply(app);
    if (reload->request) {
        ipc_request_reply(reload->request, NULL);
    }
}

static void run_reload(App *app, Reload *reload) {
    worker_run(app->profile.worker, reload_files, apply_reload, g_memdup2(reload, sizeof *reload));
}

void profile_reload(App *app, IpcRequest *request) {
    Reload reload = {app, request, .reads_global = true};
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        reload.reads_slot[slot] = app->flock.roosts[slot] != NULL;
    }
    run_reload(app, &reload);
}

typedef struct Changes {
    Reload reload;
    bool concern_us;
    bool are_unnamed; /* One is of a linked file, or some have been lost. */
} Changes;

/* A profile is read alone, as there may be 129. */
static void note_change(FileChange change, void *data) {
    Changes *changes = data;
    Reload *reload = &changes->reload;
    bool has_gone = change.events & (FILE_DELETED | FILE_MOVED_OUT);
    int slot = change.name ? config_slot_of_file(change.name) : -1;
    if (!change.name) {
        changes->are_unnamed = true;
    } else if (slot >= 0) {
        reload->reads_slot[slot] |= !has_gone && reload->app->flock.roosts[slot];
        changes->concern_us |= reload->reads_slot[slot];
    } else {
        reload->reads_global |= g_str_has_suffix(change.name, has_gone ? "phrases.json" : ".json");
        changes->concern_us |= reload->reads_global;
    }
}

static gboolean on_folder_change(int fd, GIOCondition condition, void *app) {
    (void)condition;
    Changes changes = {{app}};
    file_watch_read(fd, note_change, &changes);
    if (changes.are_unnamed) {
        profile_reload(app, NULL);
    } else if (changes.concern_us) {
        run_reload(app, &changes.reload);
    }
    return G_SOURCE_CONTINUE;
}

/* Without a watch, an edit by hand shows after the next `perch config set` or restart. */
static void watch_folder(App *app) {
    Profile *profile = &app->profile;
    g_autofree char *folder = config_folder();
    g_mkdir_with_parents(folder, 0700);
    profile->watch_fd = file_watch_open();
    if (file_watch_add(profile->watch_fd, folder,
                       FILE_SAVED | FILE_MOVED_IN | FILE_MOVED_OUT | FILE_DELETED) >= 0) {
        profile->watch_source = g_unix_fd_add(profile->watch_fd, G_IO_IN, on_folder_change, app);
    }
    watch_links(profile, app->flock.members.has);
}

bool profile_load(App *app, GError **error) {
    Profile *profile = &app->profile;
    bool is_sound = read_global(profile);
    app->stream.is_on = profile->global.stream_capture_mode;
    if (!is_sound) {
        g_set_error_literal(error, STORE_ERROR, 0, profile->problems->pdata[0]);
    }
    return is_sound;
}

void profile_start(App *app) {
    Profile *profile = &app->profile;
    profile->watch_fd = -1;
    profile->worker = worker_new(app->has_fake_clock);
    if (!profile->global.allows_crossing) {
        TELL(app, STIMULUS_FORBID_CROSSING);
    }
    flock_start(app);
    app_announce_new(app, profile->problems, NULL);
    if (!app->has_fake_clock) {
        watch_folder(app);
    }
}

void profile_finish(App *app) {
    Profile *profile = &app->profile;
    if (profile->watch_source) {
        g_source_remove(profile->watch_source);
    }
    flock_finish(app);
    worker_free(profile->worker);
    if (profile->watch_fd >= 0) {
        close(profile->watch_fd);
    }
    clear_global(profile);
}
