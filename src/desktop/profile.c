#include "desktop/app.h"

#include <glib-unix.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "core/seat.h"
#include "desktop/voice_files.h"
#include "ipc/text.h"

typedef struct Reload {
    App *app;
    IpcRequest *request;
    GlobalSettings global;
    PetSettings pet;
    MenuLayout menu_layout;
    GPtrArray *problems;
    Phrasebook phrases;
} Reload;

typedef struct Save {
    App *app;
    int slot;
    SavedPlace place;
    GError *error;
} Save;

void app_warn(const char *problem) {
    g_autofree char *visible = text_make_visible(problem);
    fprintf(stderr, "perch: %s\n", visible);
}

/* A pet that may not roam has only its home and the island. */
static WorkPlace work_place_of(const Profile *profile) {
    WorkPlace place = (WorkPlace)profile->global.island.work_place;
    bool roams = profile->pet.roam && profile->pet.liveliness == LIVELINESS_LIVELY;
    return place == WORK_ON_TERMINAL && !roams ? WORK_WHERE_IT_STANDS : place;
}

static PetTraits traits_of(const App *app) {
    const Profile *profile = &app->profile;
    MotionChoice motion = (MotionChoice)profile->global.reduce_motion;
    const PetSettings *pet = &profile->pet;
    return (PetTraits){
        .size = (float)pet->size,
        .wanders = pet->liveliness == LIVELINESS_LIVELY && pet->roam && pet->wander,
        .hides_in_fullscreen = profile->global.hide_in_fullscreen,
        .roams = pet->liveliness == LIVELINESS_LIVELY && pet->roam,
        .accessory = (Accessory)pet->accessory,
        .reduces_motion =
            motion == MOTION_AS_SYSTEM ? app->desktop_reduces_motion : motion == MOTION_REDUCED,
        .work_place = work_place_of(profile),
        .liveliness = (Liveliness)pet->liveliness,
        .physics = (Physics)pet->physics,
        .extra_speed = (float)pet->speed - 1,
        .peeks = pet->peek,
        .is_locked = pet->locked,
        .lets_clicks_through = pet->click_through,
        .fade = (int)lround(100 * (1 - pet->opacity)),
    };
}

static GPtrArray *read_settings(GlobalSettings *global, PetSettings *pet, SavedPlace *place) {
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_free);
    config_load_global(global, problems);
    config_load_pet(0, pet, place, problems);
    return problems;
}

void app_announce(App *app, const char *problem) {
    app_warn(problem);
    world_say(&app->world, problem);
}

void app_note_save(char **problem, const char *what, const GError *error) {
    g_autofree char *known = *problem;
    *problem = error ? g_strconcat(what, " is not saved: ", error->message, NULL) : NULL;
    if (error && g_strcmp0(known, *problem) != 0) {
        app_warn(*problem);
    }
}

static void announce_problems(App *app, const GPtrArray *known) {
    GPtrArray *problems = app->profile.problems;
    for (guint i = 0; i < problems->len; i++) {
        if (!known || !g_ptr_array_find_with_equal_func((GPtrArray *)known, problems->pdata[i],
                                                        g_str_equal, NULL)) {
            app_announce(app, problems->pdata[i]);
        }
    }
}

/* The folder hears nothing of a linked file. A save replaces that, and its watch with it. */
static void watch_links(int watch_fd) {
    char *paths[] = {config_path(SETTING_GLOBAL, 0), config_path(SETTING_PET, 0),
                     voice_files_own_phrases()};
    for (int i = 0; i < LENGTH_OF(paths); i++) {
        g_autofree char *path = paths[i];
        if (watch_fd >= 0 && g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            inotify_add_watch(watch_fd, path, IN_CLOSE_WRITE | IN_DELETE_SELF);
        }
    }
}

static void give_voice(App *app) {
    const Profile *profile = &app->profile;
    voice_configure(&app->world, &profile->phrases, profile->pet.name, profile->pet.self_talk);
}

static void reload_files(void *job) {
    Reload *reload = job;
    watch_links(reload->app->profile.watch_fd);
    reload->problems = read_settings(&reload->global, &reload->pet, NULL);
    voice_files_load(&reload->phrases, &reload->pet, reload->problems);
    reload->menu_layout = menu_layout_load(reload->problems);
}

void profile_apply(App *app) {
    Desk desk = input_desk(app);
    loop_catch_up(app);
    app->world.pets[0].traits = traits_of(app);
    give_voice(app);
    world_set_desk(&app->world, &desk);
    loop_hurry(app);
}

static void apply_reload(void *job) {
    g_autofree Reload *reload = job;
    App *app = reload->app;
    Profile *profile = &app->profile;
    g_autoptr(GPtrArray) known = profile->problems;
    profile->global = reload->global;
    profile->pet = reload->pet;
    profile->problems = reload->problems;
    phrasebook_clear(&profile->phrases);
    profile->phrases = reload->phrases;
    menu_layout_clear(&profile->menu_layout);
    profile->menu_layout = reload->menu_layout;
    app->modules.host.settings_serial++;

    profile_apply(app);
    announce_problems(app, known);
    if (reload->request) {
        ipc_request_reply(reload->request, NULL);
    }
}

void profile_reload(App *app, IpcRequest *request) {
    worker_run(app->profile.worker, reload_files, apply_reload,
               g_memdup2(&(Reload){app, request}, sizeof(Reload)));
}

static gboolean on_folder_change(int fd, GIOCondition condition, void *app) {
    (void)condition;
    _Alignas(struct inotify_event) char events[4096];
    ssize_t length = read(fd, events, sizeof events);
    bool concerns_us = false;
    for (ssize_t at = 0; at < length;) {
        const struct inotify_event *event = (const void *)(events + at);
        bool has_gone = event->mask & (IN_DELETE | IN_MOVED_FROM);
        concerns_us |=
            event->len == 0 || g_str_has_suffix(event->name, has_gone ? "phrases.json" : ".json");
        at += (ssize_t)sizeof *event + event->len;
    }
    if (concerns_us) {
        profile_reload(app, NULL);
    }
    return G_SOURCE_CONTINUE;
}

/* Without a watch, an edit by hand shows after the next `perch config set` or restart. */
static void watch_folder(App *app) {
    Profile *profile = &app->profile;
    g_autofree char *folder = config_folder();
    g_mkdir_with_parents(folder, 0700);
    profile->watch_fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (inotify_add_watch(profile->watch_fd, folder, IN_CLOSE_WRITE | IN_MOVE | IN_DELETE) >= 0) {
        profile->watch_source = g_unix_fd_add(profile->watch_fd, G_IO_IN, on_folder_change, app);
    }
    watch_links(profile->watch_fd);
}

static Point point_of(const SavedSpot *spot, Box bounds) {
    return (Point){mix(bounds.left, bounds.right, (float)spot->x),
                   mix(bounds.top, bounds.bottom, (float)spot->y)};
}

static SavedSpot spot_of(Point point, const Screen *screen) {
    SavedSpot spot = {true, .x = (point.x - screen->bounds.left) / box_width(screen->bounds),
                      .y = (point.y - screen->bounds.top) / box_height(screen->bounds)};
    g_strlcpy(spot.screen, screen->name, sizeof spot.screen);
    return spot;
}

static void restore_place(World *world, Pet *pet, const SavedPlace *place) {
    const Screen *screen = desk_screen_named(&world->desk, place->feet.screen);
    Box bounds = (screen ? screen : world->desk.screens)->bounds;
    pet_place(pet, box_clamp(box_grow(bounds, -0.01F), point_of(&place->feet, bounds)),
              &world->senses);
    pet->body.facing = place->faces_left ? -1 : 1;
    if (place->home.known) {
        pet->mind.home = point_of(&place->home, bounds);
        pet->mind.haunts.list[0] = (Haunt){pet->mind.home, (float)place->fondness};
        pet->mind.is_homing = false;
    }
}

void profile_load(App *app, SavedPlace *place) {
    Profile *profile = &app->profile;
    profile->problems = read_settings(&profile->global, &profile->pet, place);
    voice_files_load(&profile->phrases, &profile->pet, profile->problems);
    profile->menu_layout = menu_layout_load(profile->problems);
}

void profile_start(App *app, const SavedPlace *place) {
    Profile *profile = &app->profile;
    Pet *pet = world_add_pet(&app->world, 0, traits_of(app));
    if (place->feet.known) {
        restore_place(&app->world, pet, place);
    }
    profile->saved_home = pet->mind.home;
    profile->saved_fondness = pet->mind.haunts.list[0].fondness;
    profile->watch_fd = -1;
    profile->worker = worker_new(app->has_fake_clock);
    give_voice(app);
    announce_problems(app, NULL);
    if (!app->has_fake_clock) {
        watch_folder(app);
    }
}

static void write_place(void *job) {
    Save *save = job;
    config_save_place(save->slot, &save->place, &save->error);
}

static void note_save(void *job) {
    g_autofree Save *save = job;
    g_autoptr(GError) error = save->error;
    app_note_save(&save->app->profile.save_problem, "the place", error);
}

static void save_place(App *app) {
    const Pet *pet = &app->world.pets[0];
    const Screen *screen = &pet->terrain.screen;
    Save save = {app,
                 pet->slot,
                 {spot_of(seat_holds(pet) ? pet->mind.home : pet->body.feet, screen),
                  pet->body.facing < 0, spot_of(pet->mind.home, screen),
                  pet->mind.haunts.list[0].fondness}};
    save.place.home.known = !pet->mind.is_homing;
    app->profile.saved_home = pet->mind.home;
    app->profile.saved_fondness = pet->mind.haunts.list[0].fondness;
    worker_run(app->profile.worker, write_place, note_save, g_memdup2(&save, sizeof save));
}

void profile_save_if_rehomed(App *app) {
    const Mind *mind = &app->world.pets[0].mind;
    if (point_distance(mind->home, app->profile.saved_home) > 0 ||
        mind->haunts.list[0].fondness != app->profile.saved_fondness) {
        save_place(app);
    }
}

void profile_finish(App *app) {
    Profile *profile = &app->profile;
    if (profile->watch_source) {
        g_source_remove(profile->watch_source);
    }
    save_place(app);
    worker_free(profile->worker);
    if (profile->watch_fd >= 0) {
        close(profile->watch_fd);
    }
    phrasebook_clear(&profile->phrases);
    g_ptr_array_unref(profile->problems);
    g_free(profile->save_problem);
    menu_layout_clear(&profile->menu_layout);
}
