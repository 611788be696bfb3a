/* What the parts of the module share. */
#pragma once

#include "chat/errand.h"
#include "modules/proactive/allow_list.h"
#include "modules/proactive/lock.h"
#include "modules/proactive/rule.h"

/* Why the pet does not look now. */
typedef enum Bar {
    BAR_NONE,
    /* The user's choices. */
    BAR_NO_LIST,
    BAR_NEW_SERVER,
    BAR_PAUSED,
    /* The moment. These also keep it from speaking. */
    BAR_STREAM,
    BAR_HIDDEN,
    BAR_QUIET,
    BAR_HANDLED,
    BAR_NEEDED,
    BAR_LOCKED,
    BAR_AWAY,
    /* The window. */
    BAR_BLIND,
    BAR_ELSEWHERE,
    BAR_COVERED,
    /* Time. */
    BAR_STOPPED,
    BAR_SPENT,
    BAR_COOLING,
    BAR_DWELLING,
    BAR_COUNT,
} Bar;

typedef enum Phase {
    PHASE_WAITING,
    PHASE_PREPARING,
    PHASE_CUE,
    PHASE_LOOKING,
    PHASE_SENDING,
    PHASE_TELLING,
    PHASE_COUNT,
} Phase;

typedef struct Proactive Proactive;
typedef void (*Step)(Proactive *self);

/* One look, from the cue to the remark. */
typedef struct Attempt {
    Phase phase;
    Step next;
    Time due; /* Of that; TIME_NEVER while one of the next two, or the disk, is waited for. */
    LockQuestion *question;
    Errand *errand;

    /* What the cue has promised. */
    uint32_t window;
    Allowed application;
    ChatServer server;
    bool is_dry_run;
    int cue; /* Its number among the voice's notices. */

    Box crop;
    json_object *capture; /* perch-look's result. */
    uint8_t fingerprint[FINGERPRINT_BYTES];
    char *words;
} Attempt;

struct Proactive {
    ModuleHost *host;
    int settings_serial;
    ChatPurpose purpose;
    ChatServer server;
    bool is_dry_run;
    AllowList list;
    char *list_problem;

    DayClock clock;
    Ledger ledger;
    char *ledger_problem;
    bool owes_notice; /* That it has stopped for the day. */

    uint32_t stays_in; /* The first key of an allowed application, or 0. */
    Time stays_since;
    Time rests_until; /* After a look that the ledger knows nothing of. */
    Time locked_until;
    GHashTable *last_seen; /* Fingerprints, by the same key. */
    Attempt attempt;
    const char *outcome; /* Of the last attempt, or NULL. */
    int attempts_ended;
};

static inline Preset preset_of(const Proactive *self) {
    return PRESETS[self->host->settings->proactive.preset];
}

/* On Wayland a window can be had only as a part of a screenshot. */
static inline bool must_crop(const Proactive *self) {
    return self->host->platform->provider != NULL;
}

/* bars.c: each gives the first of its group, or BAR_NONE. */
Bar bar_of_choices(const Proactive *self);
Bar bar_of_moment(const Proactive *self);
Bar bar_of_window(const Proactive *self);
Bar bar_of_time(const Proactive *self);
/* Adds `state`, and `note`, which is the same as a sentence. */
void bars_report(const Proactive *self, json_object *data);

/* attempt.c */
void attempt_begin(Proactive *self);
void attempt_tell_of_stop(Proactive *self);
/* Calls it off if it must be, and else takes the steps that are due. */
void attempt_follow(Proactive *self);
void attempt_note_touch(Proactive *self);
void attempt_clear(Attempt *attempt);
void attempt_save_ledger(Proactive *self);
