/* Wayland tells a program nothing of other programs' windows, so each compositor is asked in its
 * own way. A provider runs on the default main context, never blocks, and speaks in the
 * compositor's logical coordinates. */
#pragma once

#include "platform/platform.h"

typedef struct ProvidedWindow {
    DeskWindow window; /* Its id stays the same for as long as it lives, and is never 0. */
    bool is_in_view;
} ProvidedWindow;

typedef struct Survey {
    ProvidedWindow windows[DESK_MAX_WINDOWS]; /* Bottom to top. */
    int window_count;
    Box work_areas[DESK_MAX_SCREENS]; /* In any order, and none if they are not known. */
    int work_area_count;
    Box extent; /* Around all screens, or empty if that is not known. */
} Survey;

typedef struct ProviderHost ProviderHost;

/* None of these may be called before start() has returned. */
struct ProviderHost {
    /* Replaces all that was known. */
    void (*report)(ProviderHost *host, const Survey *survey);
    /* INPUT_POINTER, INPUT_TYPING, INPUT_ACTIVITY or INPUT_KEY. */
    void (*input)(ProviderHost *host, Input input);
    /* It has died or sent nonsense. It is stopped once the loop turns, and started again later.
     * `cause` names the way out, for `perch doctor`. */
    void (*fail)(ProviderHost *host, const char *cause);
    /* It has no windows to tell of for now, but keeps running and will report when it has. */
    void (*lack)(ProviderHost *host, const char *cause);
};

typedef struct ProviderOps {
    const char *name;
    bool sees_pointer;
    /* From the environment alone. */
    bool (*is_here)(void);
    /* It reports or fails later. */
    void *(*start)(ProviderHost *host);
    void (*stop)(void *state);
    void (*raise)(void *state, uint32_t id);
    /* The rest may be NULL. This is for one whose reports cost the compositor something, and is
     * also called once after start(). */
    void (*set_interest)(void *state, Interest interest);
    /* For a compositor that tells of no moves. Called only while they matter: see pace.h. */
    void (*poll)(void *state);
    void (*sample_pointer)(void *state);
} ProviderOps;

/* Puts a provider between the back end and its listener, if this is a Wayland session. It starts
 * when the loop does, so that no thread is made before the process has blocked its signals. */
void providers_attach(Platform *platform);
