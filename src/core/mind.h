/* What the pet decides to do: one ordered list of rules, and short reactions on top. */
#pragma once

#include "core/animator.h"
#include "core/haunts.h"
#include "core/senses.h"
#include "core/unlocks.h"

#define MIND_NAPS_AFTER SECONDS(3 * 60)
#define MIND_LIES_STILL_AFTER SECONDS(60)

typedef struct Pet Pet;

/* In the order of the rules. */
typedef enum Activity {
    ACTIVITY_DRAGGED,
    ACTIVITY_CALLING,
    ACTIVITY_EATING,
    ACTIVITY_WORKING,
    ACTIVITY_PECKING,
    ACTIVITY_ACTING,
    ACTIVITY_WATCHING,
    ACTIVITY_CELEBRATING,
    ACTIVITY_TUCKED,
    ACTIVITY_NAPPING,
    ACTIVITY_RESTING,
    ACTIVITY_COUNT,
} Activity;

typedef enum Reaction {
    REACTION_PETTED,
    REACTION_TICKLED,
    REACTION_PICKED_UP,
    REACTION_CALLED,
    REACTION_LOST_FOOTING,
    REACTION_CRASHED,
    REACTION_DIZZY,
    REACTION_HATCHED,
    REACTION_FED,
    REACTION_GREETED, /* The user is back. */
    REACTION_MET,     /* Another pet. */
    REACTION_SPOKE,
    REACTION_STARTED,
    REACTION_NEEDED,
    /* An agent's news. */
    REACTION_STUMBLED, /* A tool failed. */
    REACTION_FINISHED,
    REACTION_UNCHECKED,
    REACTION_VERIFIED,
    REACTION_RELIEVED,
    REACTION_APPLIED,
    REACTION_CHECK_FAILED,
    REACTION_FAILED,
    REACTION_LEVELLED_UP,
    REACTION_COUNT,
} Reaction;

typedef enum IdleAct {
    IDLE_NONE,
    IDLE_WALK,
    IDLE_HOP,
    IDLE_FLY,
    IDLE_GO_HOME,
    IDLE_TRICK,
    IDLE_CLIMB,
    IDLE_ACT_COUNT,
} IdleAct;

typedef struct Mind {
    Activity activity;
    Time activity_since;
    Mood mood;
    Time mood_since;
    Gesture gesture;
    Time gesture_began;

    Reaction reaction;
    uint64_t reaction_session; /* Whose news it is, if it is news. */
    Time startle_ends;
    Time greeted_at;
    Time hatches_at; /* Until then the egg is cracking. */
    bool must_scurry;
    Time reaction_ends;
    int reactions_had[REACTION_COUNT]; /* Counts that only rise, for whoever acts on them. */
    uint32_t unvoiced; /* A bit for each reaction that the voice has not yet seen. */
    Time roused_at;
    Time insists_at;

    IdleAct last_act;
    Time next_act_at;
    Trick last_trick;
    Point home;
    Haunts haunts;
    bool is_homing; /* Where it next comes to rest is home. */
    bool is_seat_bound;
    bool is_wall_bound;
    uint32_t watched_window;
    uint32_t window_to_peck; /* 0 for none. */
    Time peck_began;
    bool has_pecked;
    IdSet pecked_windows; /* That still want attention. */
    uint32_t newest_offer_tried;

    bool must_check_manners;
    Time put_down_at;
    Time rode_at;
    Time crowded_since; /* By a pointer at work nearby. */
} Mind;

void mind_init(Pet *pet, const Senses *senses);
void mind_think(Pet *pet, const Senses *senses);
/* When time alone may next change its mind. */
Time mind_next_thought(const Pet *pet, const Senses *senses);

/* Changes the face and never the grip. Only an alarm breaks sleep. */
void mind_react(Pet *pet, Reaction reaction, Time now);
/* The same for what an agent has just done. */
void mind_hear(Pet *pet, const Bulletin *bulletin, Time now);
/* A gesture plays once, and only at rest. */
void mind_begin_gesture(Mind *mind, Gesture gesture, Time now);
void mind_put_down(Mind *mind, Time now);

bool mind_is_fast_asleep(const Mind *mind, Time now);
/* Where the eyes want to look, from -1 to 1, y up. */
Point mind_gaze(const Pet *pet, const Senses *senses);
const char *activity_name(Activity activity);
