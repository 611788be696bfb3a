/* perch-desktop's state, and what its parts ask of each other. */
#pragma once

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/stimulus.h"
#include "desktop/lull.h"
#include "desktop/view.h"
#include "desktop/wardrobe.h"
#include "desktop/worker.h"
#include "ipc/server.h"
#include "modules/module.h"
#include "store/members.h"
#include "store/menu_layout.h"

typedef enum Ending {
    ENDING_NONE,
    ENDING_QUIT,
    ENDING_RESTART,
} Ending;

typedef struct Profile {
    GlobalSettings global;
    Phrasebook phrases[VOICE_COUNT];
    MenuLayout menu_layout;
    GPtrArray *problems; /* One line for each thing that is wrong with the files. */
    Worker *worker;      /* For every settings file, so that reads and writes keep their order. */
    int watch_fd;
    guint watch_source;
} Profile;

/* One slot's profile, as it was last read or written. */
typedef struct Roost {
    PetFile file;
    bool is_sound;
    bool owes_place;  /* Its last save failed. */
    Costume *costume; /* NULL for the bird. */
    GPtrArray *problems;
} Roost;

typedef struct Flock {
    Members members;
    Roost *roosts[CONFIG_SLOT_COUNT]; /* NULL for a slot that has not been read. */
    GPtrArray *problems;              /* Of the list of members. */
    char *save_problem;
    int slot_asked_for; /* At start, or NO_SLOT. */
} Flock;

typedef struct Progress {
    int saved_xp;
    bool saved_as_egg;
    bool is_saving;
    char *problem;
} Progress;

typedef struct ActiveModule {
    const char *id; /* NULL for a built-in part. */
    const Module *module;
    void *state;
} ActiveModule;

typedef struct WantedAct {
    const void *owner;
    Act act;
} WantedAct;

typedef struct Alarm {
    int fd;
    guint watch; /* 0 until a module wants one. */
    Time set_for;
} Alarm;

typedef struct Modules {
    ModuleHost host;
    GArray *active; /* ActiveModule */
    GArray *moving; /* The same, of those with show_moving(). */
    Worker *worker;
    GArray *acts; /* WantedAct, the latest last. */
    bool has_seat;
    Point seat;
    Box kept_clear; /* Empty for none. */
    Key hotkeys[PLATFORM_MAX_HOTKEYS];
    const void *hotkey_owners[PLATFORM_MAX_HOTKEYS];
    int hotkey_count;
} Modules;

typedef struct Bus {
    GCancellable *cancellable;
    GDBusConnection *connection; /* NULL until it is joined. */
} Bus;

typedef struct Stream {
    bool is_on; /* As the setting was at start. */
    StreamWish wish;
    bool has_told_of_green;
} Stream;

typedef struct Appearance Appearance;
typedef struct Badges Badges;
typedef struct Perches Perches;
typedef struct Prompts Prompts;
typedef struct Recorder Recorder;

typedef struct App {
    Platform *platform;
    IpcServer *server;
    View view;
    Profile profile;
    Flock flock;
    Progress progress;
    Modules modules;
    Bus bus;
    Stream stream;
    Appearance *appearance;
    Badges *badges;
    Perches *perches;
    Prompts *prompts;
    Alarm alarm;
    bool desktop_reduces_motion;
    GPtrArray *asks;
    int last_ask_id;
    GPtrArray *lasting_problems; /* Found at start, and so until the next. */
    Ending ending;

    bool has_fake_clock;
    Time fake_now;
    Time fake_epoch; /* The time of day when that was 0. */
    GSource *clock;
    Time next_frame;
    Lull lull;
    Interest interest;
    Time typing_counts_from;
    char *last_broadcast;
    json_object *last_brief;

    Recorder *recorder; /* NULL unless this run is or was recorded. */
    union {
        const World world;
        World world_behind_door; /* For door_pass() alone. */
    };
} App;

/* recorder.c: the one door to the world, and the record of what goes through it. */

#define TELL(app, ...) door_pass(app, &(Stimulus){__VA_ARGS__})
void door_pass(App *app, const Stimulus *stimulus);
/* Before the world starts. It records if the environment or the last run says so. */
void recorder_start(App *app);
void recorder_finish(App *app);
bool recorder_request_start(App *app, IpcRequest *request, GError **error);
bool recorder_request_stop(App *app, IpcRequest *request, GError **error);
void recorder_report(const App *app, json_object *status);

/* replay.c: `perch replay`. `film` and `until` may be empty. Returns the exit status. */
int replay_run(const char *path, const char *film, const char *until, bool wants_json);

/* loop.c: the one frame clock. */

void loop_start(App *app);
void loop_stop(App *app);
Time loop_now(const App *app);
/* Brings the world up to now. Every input begins with this. */
void loop_catch_up(App *app);
/* Has the world shown at once, or if it is moving anyway, with its next frame. */
void loop_changed(App *app);
/* Has the world shown at once. */
void loop_hurry(App *app);
/* Gathers one frame and presents it. */
void loop_show(App *app);
/* Runs the frames of the next `span` of the fake clock. */
void loop_advance_fake_clock(App *app, Time span);

/* input.c: what the platform reports. */

PlatformListener input_listener(App *app);
/* The platform's desk with the user's own scale, badges and offered perches. */
Desk input_desk(const App *app);
/* Call when anything that input_desk() draws on has changed. */
void input_desk_changed(App *app);
/* Call when every image must be made again. */
void input_images_lost(App *app);
void input_agent_event(App *app, const AgentEvent *event);

/* profile.c: the global settings, and following the files. */

/* Fails if the global settings cannot be trusted. */
bool profile_load(App *app, GError **error);
/* Follows the files from then on. */
void profile_start(App *app);
void profile_finish(App *app);
/* Answers `request`, which may be NULL, once the files' contents have taken effect. */
void profile_reload(App *app, IpcRequest *request);
/* Makes the settings, and what the desktop prefers, take effect. */
void profile_apply(App *app);

/* problems.c: telling the user what has gone wrong. */
/* Writes to standard error. */
void app_warn(const char *problem);
/* Writes to standard error, and has the pet say it: whoever started it from a menu sees only that.
 */
void app_announce(App *app, const char *problem);
/* Announces those that are not among the `known`, which may be NULL. */
void app_announce_new(App *app, const GPtrArray *problems, const GPtrArray *known);
/* Takes `fault`, which is NULL if the save went well, and keeps it in `problem`. */
void app_note_save(App *app, char **problem, char *fault);

/* stream.c: stream_capture_mode. */

#define STREAM_SLOT 0
#define STREAM_REFUSAL                                                                             \
    _("only slot 0 can be out while stream_capture_mode is on; for more, run `perch config set "   \
      "stream_capture_mode false` and `perch restart`")
/* Fails for any other slot while the mode is on. */
bool stream_admits(const App *app, int slot, GError **error);
/* Call before the desk is first read. */
void stream_start(App *app);
/* Has the window open while its pet is out, with the background that is set. */
void stream_follow(App *app);
/* Takes out what is not in the window. */
void stream_confine(const App *app, Desk *desk);
void stream_input(App *app, Input input);
void stream_report(const App *app, json_object *status);

/* flock.c: which pets are out. */

/* Fails if a slot is selected that would be empty. */
bool flock_load(App *app, int selected_slot, GError **error);
void flock_start(App *app);
void flock_finish(App *app);
/* Brings out each member that has a sound profile, and gives every pet its traits. */
void flock_apply(App *app);
/* Both answer `request`, which may be NULL, once the list is saved. If it cannot be, nothing
 * changes. */
void flock_spawn(App *app, IpcRequest *request);
void flock_close(App *app, int slot, IpcRequest *request);
bool flock_request_spawn(App *app, IpcRequest *request, GError **error);
bool flock_request_close(App *app, IpcRequest *request, GError **error);
/* What is wrong with the profile of a pet that should be out, or NULL. */
const char *flock_why_empty(const App *app);
/* The pet that the request's `slot` names, or else the lead. */
const Pet *flock_named_pet(App *app, IpcRequest *request, GError **error);

/* roost.c: one pet's profile. */

/* It touches the disk. */
Roost *roost_read(int slot);
void roost_free(Roost *roost);
/* Takes `roost` in place of the slot's last. A pet that has been reset starts afresh. */
void roost_take(App *app, int slot, Roost *roost);
PetTraits roost_traits(const App *app, int slot);
/* It takes effect once it is stored, so what shows is what the next start will show. `text` must
 * last until then. */
void roost_set(App *app, int slot, const char *key, const char *text);
/* Each does nothing on a stand-in screen, or if the file has it already. */
void roost_save_place(App *app, const Pet *pet);
void roosts_save_if_rehomed(App *app);
/* Those places that could not be saved. */
void roosts_save_again(App *app);
/* Takes off a pack that has proved damaged, and hatches an egg that has put one on. */
void roosts_review_packs(App *app);

/* bus.c: the one connection to the session bus. It starts and stops the next two. */
void bus_start(App *app);
void bus_stop(App *app);

/* appearance.c: the desktop's colour scheme and its wish for less motion. */
void appearance_start(App *app);
void appearance_stop(App *app);

/* badges.c: what programs show on their launchers. */
void badges_start(App *app);
void badges_stop(App *app);
/* A badge is no news once a window of its program has had the focus. */
void badges_note_focus(App *app);
void badges_mark_windows(const App *app, Desk *desk);

/* perches.c: what programs offer the pet to stand on. */
bool perches_offer(App *app, IpcRequest *request, GError **error);
bool perches_withdraw(App *app, IpcRequest *request, GError **error);
void perches_add_slots(const App *app, Desk *desk);

/* progress.c: growth and its file. */

void progress_start(App *app);
/* Also if the last save failed. */
void progress_save_again(App *app);
void progress_save_if_changed(App *app);
int progress_today(const App *app);

/* naming.c: the request `hatch`. */
bool naming_request(App *app, IpcRequest *request, GError **error);

/* modules.c: the optional parts, and the built-in ones that share their interface. */
#define FOR_EACH_ACTIVE(each, app)                                                                 \
    for (const ActiveModule *(each) = (void *)(app)->modules.active->data;                         \
         (each) < (ActiveModule *)(app)->modules.active->data + (app)->modules.active->len;        \
         (each)++)

static inline App *app_of(ModuleHost *host) {
    return (App *)((char *)host - offsetof(App, modules.host));
}

void modules_start(App *app);
void modules_stop(App *app);
/* Visits the built-in parts and the enabled modules, and starts none. */
void modules_inspect(void (*visit)(const Module *module, void *data), void *data);
bool modules_has(const App *app, const char *id);
void modules_tell_sessions(App *app);
/* Lets them update, then adds their sprites to the frame that the view is gathering. */
void modules_show(App *app);
void modules_show_moving(App *app);
void modules_show_above(App *app);
/* It also sets the alarm. */
Time modules_next_wake(App *app);
/* Fails, or hands it to the module that its command names. */
bool modules_request(App *app, IpcRequest *request, GError **error);
void modules_input(App *app, Input input);
void modules_forget_images(App *app);
void modules_report(const App *app, json_object *status);
GPtrArray *modules_list_problems(const App *app);

/* host.c: what modules may ask of the program. */
ModuleHost host_new(App *app);
void host_want_hotkeys(ModuleHost *host, const void *owner, const Key *keys, int count);

/* catalogue.c: returns the exit status. */
int catalogue_print(void);

/* asks.c: permission requests that wait for the user. */

bool asks_can_be_answered(const App *app);
bool asks_add(App *app, IpcRequest *request, GError **error);
const Ask *asks_at(const App *app, int index);
void asks_answer(App *app, int id, Decision decision, unsigned picks);
/* Lets go, with no decision, of hooks whose requests are over. */
void asks_release_settled(App *app);
void asks_finish(App *app);

/* requests.c and simulation.c: the control socket. */

typedef struct RequestRow {
    const char *command;
    /* Either fails with an error, or answers the request, now or later. */
    bool (*run)(App *app, IpcRequest *request, GError **error);
} RequestRow;

void requests_handle(IpcRequest *request, void *user_data);
/* For the tray and the hotkeys. Like `hide`, the second leaves pets alone while one is dragged. */
void requests_recall(App *app);
void requests_toggle_hidden(App *app);
/* Whether that would show them, as it does also from under a fullscreen window. */
bool requests_would_show(const App *app);
/* NULL unless it is one of the headless back end's own. */
const RequestRow *simulation_find(const char *command);

/* report.c: the state as JSON. */

json_object *report_status(const App *app);
/* Adds the part of it that is the world's alone. */
void report_world(json_object *data, const World *world, int today);
/* Notes the state as the one that watchers know. Returns whether it had changed. */
bool report_remember(App *app);
/* Tells the watchers if it has changed. */
void report_to_watchers(App *app);

/* brief.c: the status in words alone. */

bool brief_request(App *app, IpcRequest *request, GError **error);
void brief_to_watchers(App *app);

/* carry.c: what outlives a restart. */

void carry_pack(const App *app);
void carry_unpack(App *app);
