#include "core/mind.h"

#include <stddef.h>

#include "core/errands.h"
#include "core/pet.h"
#include "core/seat.h"
#include "core/sessions.h"

#define TYPING_LASTS SECONDS(4)
#define GAZE_LASTS SECONDS(6)
#define PATIENCE SECONDS(60)
#define INSISTS_EVERY SECONDS(4)

typedef struct ReactionRow {
    Mood mood;
    Time lasts; /* 0 only ends the reaction before it. */
    bool is_alarm;
    int rank; /* A reaction gives way only to one of at least its rank. */
    ParticleKind particles;
    bool chirps;
} ReactionRow;

static const ReactionRow REACTIONS[REACTION_COUNT] = {
    [REACTION_PETTED] = {MOOD_LOVE, MILLISECONDS(1900), true, 2, PARTICLE_HEART},
    [REACTION_PICKED_UP] = {MOOD_SURPRISED, MILLISECONDS(700), true, 1},
    [REACTION_CALLED] = {MOOD_SURPRISED, MILLISECONDS(600), true, 1},
    [REACTION_LOST_FOOTING] = {MOOD_SURPRISED, MILLISECONDS(1100), true, 1},
    [REACTION_CRASHED] = {MOOD_SURPRISED, MILLISECONDS(800), true, 1, PARTICLE_FEATHER},
    [REACTION_DIZZY] = {MOOD_DIZZY, MILLISECONDS(2600), true, 2},
    [REACTION_HATCHED] = {MOOD_PROUD, MILLISECONDS(2000), true, 2, PARTICLE_SPARKLE},
    [REACTION_FED] = {MOOD_LOVE, MILLISECONDS(1900), true, 2},
    [REACTION_GREETED] = {MOOD_PROUD, MILLISECONDS(1900), true, 1},
    [REACTION_SPOKE] = {MOOD_IDLE, 0, false, 0, .chirps = true},
    [REACTION_STARTED] = {MOOD_IDLE, 0, false, 2},
    [REACTION_NEEDED] = {MOOD_IDLE, 0, true, 2},
    [REACTION_FINISHED] = {MOOD_IDLE, 0, false, 2, .chirps = true},
    [REACTION_VERIFIED] = {MOOD_IDLE, 0, true, 2, PARTICLE_SPARKLE},
    [REACTION_APPLIED] = {MOOD_PROUD, RESULT_SHOWS_FOR, false, 2, PARTICLE_SPARKLE},
    [REACTION_LEVELLED_UP] = {MOOD_PROUD, MILLISECONDS(1600), false, 2, PARTICLE_CONFETTI},
    [REACTION_FAILED] = {MOOD_SAD, FAILURE_SHOWS_FOR, true, 2},
};

static Time nap_begins(const Pet *pet, const Senses *senses) {
    Time last = pet->mind.roused_at > senses->active_at ? pet->mind.roused_at : senses->active_at;
    return last + MIND_NAPS_AFTER;
}

static bool is_dragged(const Pet *pet, const Senses *senses) {
    (void)senses;
    return pet->body.motion == MOTION_DRAGGED;
}

static bool is_needed(const Pet *pet, const Senses *senses) {
    (void)pet;
    return senses->agent_needs_you;
}

static bool agent_works(const Pet *pet, const Senses *senses) {
    (void)pet;
    return senses->agent_works;
}

static bool user_types(const Pet *pet, const Senses *senses) {
    return senses->now < senses->typed_at + TYPING_LASTS &&
           pet->traits.liveliness == LIVELINESS_LIVELY;
}

static bool was_verified(const Pet *pet, const Senses *senses) {
    (void)pet;
    return senses->now < senses->verified_at + RESULT_SHOWS_FOR;
}

static bool menu_is_open(const Pet *pet, const Senses *senses) {
    Box near = box_grow(terrain_body_box(&pet->terrain, pet->body.feet), pet->terrain.size * 2);
    return desk_has_menu_in(senses->desk, near);
}

static bool is_drowsy(const Pet *pet, const Senses *senses) {
    return senses->now >= nap_begins(pet, senses);
}

typedef struct Rule {
    const char *name;
    bool (*applies)(const Pet *pet, const Senses *senses);
    Mood mood;
    void (*errand)(Pet *pet, const Senses *senses);
} Rule;

/* The first that applies wins. */
static const Rule RULES[ACTIVITY_COUNT] = {
    [ACTIVITY_DRAGGED] = {"dragged", is_dragged, MOOD_IDLE},
    [ACTIVITY_CALLING] = {"calling", is_needed, MOOD_ASKING, errand_attend_terminal},
    [ACTIVITY_WORKING] = {"working", agent_works, MOOD_THINKING, errand_attend_terminal},
    [ACTIVITY_WATCHING] = {"watching", user_types, MOOD_IDLE, errand_watch_typing},
    [ACTIVITY_CELEBRATING] = {"celebrating", was_verified, MOOD_PROUD},
    [ACTIVITY_TUCKED] = {"tucked", menu_is_open, MOOD_IDLE},
    [ACTIVITY_NAPPING] = {"napping", is_drowsy, MOOD_ASLEEP},
    [ACTIVITY_RESTING] = {"resting", NULL, MOOD_IDLE, errand_pass_time},
};

const char *activity_name(Activity activity) {
    return RULES[activity].name;
}

void mind_init(Pet *pet, const Senses *senses) {
    pet->mind = (Mind){
        .activity = ACTIVITY_RESTING,
        .roused_at = senses->now,
        .put_down_at = TIME_LONG_AGO,
        .rode_at = TIME_LONG_AGO,
        .crowded_since = TIME_NEVER,
    };
    errand_put_off(pet, senses->now);
}

static Activity choose_activity(const Pet *pet, const Senses *senses) {
    Activity activity = 0;
    while (RULES[activity].applies && !RULES[activity].applies(pet, senses)) {
        activity++;
    }
    return activity;
}

static Mood choose_mood(const Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    Mood reacting = REACTIONS[mind->reaction].mood;
    /* One session's outcome must not hide that another is waiting. */
    bool is_outranked = mind->reaction >= REACTION_STARTED && senses->agent_needs_you;
    if (senses->now < mind->reaction_ends && !is_outranked) {
        return reacting;
    }
    if (mind->activity == ACTIVITY_DRAGGED && senses->agent_needs_you) {
        return MOOD_ASKING;
    }
    bool is_moving = pet->body.motion != MOTION_RESTING;
    return mind->activity == ACTIVITY_NAPPING && is_moving ? MOOD_IDLE : RULES[mind->activity].mood;
}

void mind_think(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    Time now = senses->now;
    Activity activity = choose_activity(pet, senses);
    if (activity != mind->activity) {
        mind->activity = activity;
        mind->activity_since = now;
        mind->watched_window = 0;
        mind->insists_at = now + PATIENCE;
        errand_put_off(pet, now);
    }
    if (activity == ACTIVITY_CALLING && now >= mind->insists_at && pet_is_visible(pet)) {
        mind->insists_at = now + INSISTS_EVERY;
        mind_react(pet, REACTION_SPOKE, now);
        animator_kick(&pet->animator, POSE_ROLL, 9);
    }
    if (pet->body.motion == MOTION_RESTING && pet_is_visible(pet) && !pet->grip.is_held) {
        if (mind->is_homing) {
            mind->home = seat_holds(pet) ? mind->home : pet->body.feet;
            mind->is_homing = false;
        }
        if (!seat_errand(pet, senses, errand_may_leave(mind, now)) &&
            !errand_keep_out_of_the_way(pet, senses) && RULES[activity].errand) {
            RULES[activity].errand(pet, senses);
        }
    }
    mind->mood = choose_mood(pet, senses);
    mind->gesture = activity == ACTIVITY_TUCKED                           ? GESTURE_TUCK
                    : now < mind->stretch_ends && mind->mood == MOOD_IDLE ? GESTURE_STRETCH
                                                                          : GESTURE_NONE;
}

Time mind_next_thought(const Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    const Time times[] = {
        mind->reaction_ends,
        mind->stretch_ends,
        mind->activity == ACTIVITY_CALLING ? mind->insists_at : 0,
        senses->typed_at + TYPING_LASTS,
        senses->verified_at + RESULT_SHOWS_FOR,
        senses->pointer_moved_at + GAZE_LASTS,
        nap_begins(pet, senses),
        mind->activity == ACTIVITY_NAPPING ? mind->activity_since + MIND_LIES_STILL_AFTER : 0,
        errand_next_due(pet, senses->now),
    };
    Time next = TIME_NEVER;
    for (int i = 0; i < LENGTH_OF(times); i++) {
        next = times[i] > senses->now ? time_min(next, times[i]) : next;
    }
    return next;
}

void mind_react(Pet *pet, Reaction reaction, Time now) {
    Mind *mind = &pet->mind;
    const ReactionRow *row = &REACTIONS[reaction];
    if (mind->activity == ACTIVITY_NAPPING && !row->is_alarm) {
        return;
    }
    mind->reactions_had[reaction]++;
    if (row->is_alarm) {
        mind->roused_at = now;
    }
    if (row->particles != PARTICLE_NONE && pet_is_visible(pet)) {
        particles_burst(&pet->particles, row->particles,
                        terrain_body_box(&pet->terrain, pet->body.feet), pet->terrain.scale,
                        &pet->random);
    }
    if (now >= mind->reaction_ends || row->rank >= REACTIONS[mind->reaction].rank) {
        mind->reaction = reaction;
        mind->reaction_ends = now + row->lasts;
    }
    if (row->chirps) {
        animator_kick(&pet->animator, POSE_SQUASH, 3.5F);
        animator_kick(&pet->animator, POSE_WING_LEFT, 40);
        animator_kick(&pet->animator, POSE_WING_RIGHT, 40);
        animator_kick(&pet->animator, POSE_BEAK, 70);
    }
}

void mind_hear(Pet *pet, const Bulletin *bulletin, Time now) {
    static const Reaction TO_NEWS[] = {
        [NEWS_STARTED] = REACTION_STARTED,   [NEWS_NEEDS_YOU] = REACTION_NEEDED,
        [NEWS_VERIFIED] = REACTION_VERIFIED, [NEWS_FINISHED] = REACTION_FINISHED,
        [NEWS_APPLIED] = REACTION_APPLIED,   [NEWS_FAILED] = REACTION_FAILED,
    };
    if (bulletin->news != NEWS_NONE) {
        mind_react(pet, TO_NEWS[bulletin->news], now);
    }
}

void mind_put_down(Mind *mind, Time now) {
    mind->put_down_at = mind->roused_at = now;
    mind->is_homing = mind->must_check_manners = true;
    mind->watched_window = 0;
}

bool mind_is_fast_asleep(const Mind *mind, Time now) {
    return mind->activity == ACTIVITY_NAPPING &&
           now >= mind->activity_since + MIND_LIES_STILL_AFTER;
}

Point mind_gaze(const Pet *pet, const Senses *senses) {
    const Body *body = &pet->body;
    if (body->motion == MOTION_FALLING) {
        return (Point){0, body->velocity.y > 0 ? -1 : 1};
    }
    /* The eyes jump ahead of a turn. */
    if (body->motion != MOTION_RESTING && body->motion != MOTION_DRAGGED) {
        return (Point){body->facing * 0.5F, 0};
    }
    const DeskWindow *focused = desk_focused_window(senses->desk);
    bool watches = pet->mind.activity == ACTIVITY_WATCHING && focused &&
                   senses->typed_at + SECONDS(1) > senses->pointer_moved_at;
    bool follows = senses->now < senses->pointer_moved_at + GAZE_LASTS;
    if (pet->mind.mood != MOOD_IDLE || body->motion == MOTION_DRAGGED || !(watches || follows)) {
        return (Point){0, 0};
    }
    Point eyes = box_centre(terrain_body_box(&pet->terrain, body->feet));
    Point way = point_subtract(watches ? box_centre(focused->frame) : senses->pointer, eyes);
    float distance = fmaxf(point_length(way), pet->terrain.size * 0.8F);
    return (Point){way.x / distance, -way.y / distance * 1.2F};
}
