/* What a module and the desktop program know of each other.
 *
 * A module is a shared library that exports PERCH_MODULE. It is opened only if it is active, and
 * runs on the default main context, which it must never block. */
#pragma once

#include <cairo.h>
#include <json.h>

#include "core/answer.h"
#include "core/world.h"
#include "ipc/server.h"
#include "platform/platform.h"
#include "store/settings.h"

#define MODULE_SYMBOL "PERCH_MODULE"
/* Sprites' targets below this are pets' slots. */
#define MODULE_FIRST_TARGET 1000
/* The id under which the desk lists the box of keep_clear(). */
#define KEPT_CLEAR_WINDOW UINT32_MAX

typedef struct Typesetter Typesetter;

typedef enum Decision {
    DECISION_DENY,
    DECISION_ALWAYS,
    DECISION_ALLOW,
    DECISION_COUNT,
} Decision;

#define DECISION_NAMES                                                                             \
    { "deny", "always", "allow" }

/* A permission request or a question whose hook is waiting. */
typedef struct Ask {
    int id;           /* From 1, rising. */
    uint64_t session; /* Its session_key(). */
    const char *agent;
    const char *project;
    const char *tool;
    const char *detail; /* The whole command or path. */
    bool offers_always;
    const char *options[ASK_MAX_OPTIONS];
    int option_count; /* 0 for a permission request. */
    bool picks_many;
} Ask;

/* A question on a card beside a pet. It waits while that is out of sight. Its texts are copied. */
typedef struct Prompt {
    const char *title;
    const char *detail;
    const char *answers[ANSWER_COUNT];
    void (*answered)(void *data, Answer answer); /* ANSWER_COUNT once its patience has run out. */
    void *data;
    Time patience; /* From when it shows; or TIME_NEVER. */
    int pet_slot;  /* Or NO_SLOT for the lead. */
    /* Lines that are shown in full, on a larger card. Either may be NULL. */
    const char *facts;
    const char *warnings;
    const char *option; /* The label of a box to tick, or NULL. */
    bool *is_ticked;    /* Is set just before `answered`, if there is a box. */
} Prompt;

typedef struct ModuleHost ModuleHost;
typedef void (*RunJob)(ModuleHost *host, void (*work)(void *job), void (*finish)(void *job),
                       void *job);

struct ModuleHost {
    const World *world;
    Platform *platform;
    bool desktop_is_light;
    bool shows_prompt;
    const GlobalSettings *settings;
    int settings_serial;    /* Rises each time they are read. */
    int menu_slot;          /* Of the pet whose ring ran the last entry. */
    Typesetter *typesetter; /* For text jobs only. */

    void (*send_event)(ModuleHost *host, const AgentEvent *event);
    /* NULL ends the list. The result lives until the next event. */
    const Ask *(*ask_at)(ModuleHost *host, int index);
    /* Only for what the user did with their own hand. `picks` has a bit for each option. */
    void (*answer)(ModuleHost *host, int ask_id, Decision decision, unsigned picks);
    void (*say)(ModuleHost *host, const char *text);
    /* Aloud, if the voice module is on. */
    void (*speak)(ModuleHost *host, const char *text);
    /* In place of what `owner` had. All zeros ends it. */
    void (*act)(ModuleHost *host, const void *owner, Act act);
    /* Returns an id, from 1. One that is withdrawn gets no answer. */
    int (*prompt)(ModuleHost *host, const Prompt *prompt);
    void (*withdraw_prompt)(ModuleHost *host, int id);
    /* Microseconds since 1970. It follows the fake clock. */
    Time (*wall_clock)(ModuleHost *host);
    /* The world's clock, which `world` itself shows only as of the last frame. */
    Time (*steady_clock)(ModuleHost *host);
    /* `page` is one of PAGE_NAMES. */
    void (*open_settings)(ModuleHost *host, const char *page);
    /* A mode of perch-panel and its arguments, which end with NULL. */
    void (*open_window)(ModuleHost *host, const char *const *arguments);
    /* These take a session_key(). */
    void (*mark_seen)(ModuleHost *host, uint64_t session);
    void (*note_terminal)(ModuleHost *host, uint64_t session, uint32_t window, int owner);
    void (*raise_terminal)(ModuleHost *host, uint64_t session);
    /* The pet treats the box as it does an open menu. NULL ends that. */
    void (*keep_clear)(ModuleHost *host, const Box *box);
    /* NULL takes the seat away. */
    void (*offer_seat)(ModuleHost *host, const Point *seat);
    /* Makes the capsule in that box solid to pets. An empty box ends that. */
    void (*set_solid)(ModuleHost *host, Box capsule);

    /* Takes these keys from other programs, in place of those that `owner` had. Every module hears
     * of every hotkey. */
    void (*want_hotkeys)(ModuleHost *host, const void *owner, const Key *keys, int count);

    /* These run `work` on the disk's or the fonts' thread, then `finish` here, before stop(). */
    RunJob run_job;
    RunJob run_text_job;

    /* Takes the surface. */
    Image *(*upload)(ModuleHost *host, cairo_surface_t *surface);
    void (*release)(Image *image);
    void (*redraw)(ModuleHost *host);
};

typedef enum EntryState {
    ENTRY_READY,
    ENTRY_CHOSEN, /* It has a tick. */
    ENTRY_LOCKED,
    ENTRY_ABSENT,
} EntryState;

/* A button of the round menu. Its functions get the state of whatever lists it. */
typedef struct MenuEntry {
    const char *id;    /* Users' layouts name it, so it never changes. */
    const char *ring;  /* The id of the entry that opens its ring, or NULL for the first ring. */
    const char *label; /* Marked with N_(). */
    const char *icon;
    int value;
    void (*run)(void *state, int value);         /* NULL if it opens a ring. */
    EntryState (*state)(void *state, int value); /* NULL is always ready. */
    const int *level; /* Below this level it is locked, and says so. NULL for none. */
    bool is_users;    /* Its label is the user's text, whose initials stand for the icon. */
} MenuEntry;

/* The opener of the ring "everyday". Each module that has an entry there lists it. */
#define MENU_EVERYDAY                                                                              \
    { "everyday", NULL, N_("Everyday"), "everyday" }

/* The same for the ring "talk", of chat and the modules that need it. */
#define MENU_TALK                                                                                  \
    { "talk", NULL, N_("Talk"), "talk" }

/* For list_problems(). */
static inline void problems_copy(GPtrArray *problems, const GPtrArray *known) {
    for (guint i = 0; i < known->len; i++) {
        g_ptr_array_add(problems, g_strdup(known->pdata[i]));
    }
}

typedef struct Module {
    const char *version; /* PERCH_VERSION. One built for another is refused. */
    /* Returns its state, or NULL with an error. */
    void *(*start)(ModuleHost *host, GError **error);
    void (*stop)(void *state);

    /* Any of the rest may be NULL. */
    /* Or the requests. Must not send an event before it returns. */
    void (*sessions_changed)(void *state);
    /* Before the frame that follows any change, and those that next_wake() asks for. Of frames in
     * which the pets only animate it gets one a second, as do show() and show_above(). */
    void (*update)(void *state);

    /* NULL in all but the module that can. It says why if it fails. */
    void (*raise_terminal)(void *state, uint64_t session);
    /* Appends Sprites, each with a reference to its image. They lie under the pets, */
    void (*show)(void *state, GArray *sprites);
    /* as do these, which are asked for in every frame, */
    void (*show_moving)(void *state, GArray *sprites);
    /* and these over them. */
    void (*show_above)(void *state, GArray *sprites);
    Time (*next_wake)(void *state);
    /* The same by wall_clock(). update() then runs, as it does when that clock is set. */
    Time (*next_alarm)(void *state);
    /* The socket request whose command is the module's id. It either fails with an error, or
     * answers the request, now or later. */
    bool (*request)(void *state, IpcRequest *request, GError **error);
    void (*speak)(void *state, const char *text);
    void (*input)(void *state, Input input);
    void (*forget_images)(void *state);
    void (*report)(void *state, json_object *status);
    const MenuEntry *menu; /* An entry with no id ends the list. */
    /* More, made at run time. Each keeps its address and a label until stop(). */
    const MenuEntry *(*made_menu)(void *state);
    /* Adds a line, which the array frees, for each thing that is wrong now. */
    void (*list_problems)(void *state, GPtrArray *problems);
} Module;
