/* Every way in which a host may change the world, as data, so that a run can be recorded. */
#pragma once

#include "core/world.h"

/* Beside each are the fields that it uses. */
typedef enum StimulusKind {
    STIMULUS_START, /* desk, seed, time, and the selected slot. The world must be zeroed. */
    STIMULUS_TIME,  /* time */
    STIMULUS_NOTICE,
    STIMULUS_DESK,   /* desk */
    STIMULUS_ISLAND, /* box */
    STIMULUS_FORBID_CROSSING,
    STIMULUS_COLLISIONS,    /* is_on */
    STIMULUS_REDUCE_MOTION, /* is_on */
    STIMULUS_LENDING,       /* is_on */
    STIMULUS_HIDE,          /* is_on */
    STIMULUS_SELECT,        /* slot */
    STIMULUS_GROWTH,        /* growth */
    STIMULUS_HATCH,
    STIMULUS_ACT, /* act */

    STIMULUS_POINTER, /* point */
    STIMULUS_RELEASE, /* point */
    STIMULUS_TYPED,
    STIMULUS_ACTIVE,

    STIMULUS_SAY, /* text, and slot or NO_SLOT */
    STIMULUS_HUSH,
    STIMULUS_RELAY,       /* is_on */
    STIMULUS_QUIET,       /* minutes */
    STIMULUS_CARRY_QUIET, /* quiet */

    STIMULUS_EVENT,         /* event, today */
    STIMULUS_SEEN,          /* session */
    STIMULUS_TERMINAL,      /* session, window, window_owner */
    STIMULUS_CARRY_SESSION, /* carried, has_departed */

    STIMULUS_ADD_PET,  /* slot, traits, place */
    STIMULUS_LEND_PET, /* slot, traits, session */

    /* The rest are for the pet in `slot`, and do nothing if there is none. */
    STIMULUS_REMOVE_PET,
    STIMULUS_TRAITS, /* traits. Also needed when what they point to has changed. */
    STIMULUS_ARRIVE, /* place */
    STIMULUS_HOME_SAVED,
    STIMULUS_HOVER, /* is_on */
    STIMULUS_PRESS, /* point */
    STIMULUS_AIM,
    STIMULUS_CANCEL_AIM,
    STIMULUS_PLACE,  /* point */
    STIMULUS_RECALL, /* point */
    STIMULUS_WAIT,   /* is_on */
    STIMULUS_FEED,   /* food */
    STIMULUS_TRICK,  /* trick */
    STIMULUS_EAT_FILE,
    STIMULUS_SETTLE,
    STIMULUS_PHRASE, /* topic, text, and file or NULL */
    STIMULUS_COUNT,
} StimulusKind;

typedef struct Stimulus {
    StimulusKind kind;
    int slot;
    bool is_on;
    bool has_departed;
    Time time;
    uint64_t seed;
    Point point;
    Box box;
    Act act;
    Food food;
    Trick trick;
    Topic topic;
    int minutes;
    int today;
    uint64_t session; /* A session_key(). */
    uint32_t window;
    int window_owner;
    const char *text;
    const char *file;
    const Desk *desk;
    const Growth *growth;
    const Quiet *quiet;
    const AgentEvent *event;
    const Session *carried;
    const PetTraits *traits;
    const Place *place;
} Stimulus;

/* Where the function that it stands for asks for world_notice(), a STIMULUS_NOTICE must follow. */
void world_take(World *world, const Stimulus *stimulus);
