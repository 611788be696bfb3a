#include "core/mind.h"

#include <stddef.h>

#include "core/climb.h"
#include "core/errands.h"
#include "core/feelings.h"
#include "core/offers.h"
#include "core/seat.h"

#define TYPING_LASTS SECONDS(4)
#define GAZE_LASTS SECONDS(6)
#define INSISTS_EVERY SECONDS(4)

static bool is_dragged(const Pet *pet, const Senses *senses) {
    (void)senses;
    return pet->body.motion == MOTION_DRAGGED;
}

static bool is_needed(const Pet *pet, const Senses *senses) {
    (void)pet;
    return senses->agent_needs_you;
}

static bool has_food(const Pet *pet, const Senses *senses) {
    (void)senses;
    return pet->meal.course != COURSE_NONE;
}

static bool window_calls(const Pet *pet, const Senses *senses) {
    (void)senses;
    return pet->mind.window_to_peck != 0;
}

static bool agent_works(const Pet *pet, const Senses *senses) {
    (void)pet;
    return senses->agent_works;
}

static bool has_act(const Pet *pet, const Senses *senses) {
    return pet->is_lead && senses->act.mood != MOOD_IDLE && senses->level > 0;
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
    return senses->now >= feelings_left_alone_at(pet, senses) + MIND_NAPS_AFTER;
}

typedef struct Rule {
    const char *name;
    bool (*applies)(const Pet *pet, const Senses *senses);
    void (*errand)(Pet *pet, const Senses *senses);
} Rule;

/* The first that applies wins. */
static const Rule RULES[ACTIVITY_COUNT] = {
    [ACTIVITY_DRAGGED] = {"dragged", is_dragged},
    [ACTIVITY_CALLING] = {"calling", is_needed, errand_attend_terminal},
    [ACTIVITY_EATING] = {"eating", has_food, errand_eat},
    [ACTIVITY_WORKING] = {"working", agent_works, errand_attend_terminal},
    [ACTIVITY_PECKING] = {"pecking", window_calls, errand_peck},
    [ACTIVITY_ACTING] = {"acting", has_act},
    [ACTIVITY_WATCHING] = {"watching", user_types, errand_watch_typing},
    [ACTIVITY_CELEBRATING] = {"celebrating", was_verified},
    [ACTIVITY_TUCKED] = {"tucked", menu_is_open},
    [ACTIVITY_NAPPING] = {"napping", is_drowsy, company_snuggle},
    [ACTIVITY_RESTING] = {"resting", NULL, errand_pass_time},
};

const char *activity_name(Activity activity) {
    return RULES[activity].name;
}

void mind_init(Pet *pet, const Senses *senses) {
    pet->mind = (Mind){
        .activity = ACTIVITY_RESTING,
        .roused_at = senses->now,
        .put_down_at = TIME_LONG_AGO,
        .greeted_at = TIME_LONG_AGO,
        .hatches_at = TIME_LONG_AGO,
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

static void begin_activity(Pet *pet, Activity activity, Time now) {
    Mind *mind = &pet->mind;
    mind->activity = activity;
    mind->activity_since = now;
    mind->watched_window = 0;
    mind->insists_at = now + FEELINGS_PATIENCE;
    errand_put_off(pet, now);
}

/* What falls due by the clock, or is news in the senses. */
static void keep_appointments(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    Time now = senses->now;
    if (mind->activity == ACTIVITY_CALLING && now >= mind->insists_at && pet_is_visible(pet)) {
        mind->insists_at = now + INSISTS_EVERY;
        pet_chirp(pet);
        animator_kick(&pet->animator, POSE_ROLL, 9);
    }
    if (senses->returned_at > mind->greeted_at) {
        mind->greeted_at = senses->returned_at;
        if (pet->traits.liveliness == LIVELINESS_LIVELY && senses->level > 0) {
            mind_react(pet, REACTION_GREETED, now);
        }
    }
    if (mind->hatches_at != TIME_LONG_AGO && now >= mind->hatches_at) {
        mind->hatches_at = TIME_LONG_AGO;
        pet_burst(pet, PARTICLE_SHELL);
        animator_kick(&pet->animator, POSE_SQUASH, 11);
    }
    if (now >= mind->gesture_began + gesture_lasts(mind->gesture) ||
        pet->body.motion != MOTION_RESTING) {
        mind->gesture = GESTURE_NONE;
    }
}

static void choose_errand(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    if (mind->is_homing && !seat_holds(pet)) {
        mind->home =
            haunts_add(&mind->haunts, pet->body.feet, pet->terrain.size, pet->traits.roams);
        pet->is_rehomed = true;
    }
    mind->is_homing = false;
    bool is_taken = mind->activity != ACTIVITY_EATING &&
                    (climb_begin_if_there(pet) || station_errand(pet, senses) ||
                     seat_errand(pet, senses, errand_may_leave(mind, senses->now)) ||
                     loan_errand(pet, senses) || errand_scurry(pet, senses) ||
                     errand_keep_out_of_the_way(pet, senses) || offers_errand(pet, senses));
    mind->must_scurry = false;
    if (!is_taken && RULES[mind->activity].errand) {
        RULES[mind->activity].errand(pet, senses);
    }
}

void mind_think(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    errand_follow_attention(pet, senses);
    Activity activity = choose_activity(pet, senses);
    if (activity != mind->activity) {
        begin_activity(pet, activity, senses->now);
    }
    keep_appointments(pet, senses);
    climb_review(pet);
    if (pet->body.motion == MOTION_RESTING && pet_is_visible(pet) && !pet->grip.is_held &&
        !pet->is_waiting) {
        choose_errand(pet, senses);
    }
    Mood mood = feelings_mood(pet, senses);
    mind->mood_since = mood == mind->mood ? mind->mood_since : senses->now;
    mind->mood = mood;
}

Time mind_next_thought(const Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    const Time times[] = {
        mind->hatches_at,
        mind->gesture_began + gesture_lasts(mind->gesture),
        mind->activity == ACTIVITY_CALLING ? mind->insists_at : 0,
        senses->speech_ends,
        senses->typed_at + TYPING_LASTS,
        senses->verified_at + RESULT_SHOWS_FOR,
        senses->pointer_moved_at + GAZE_LASTS,
        feelings_next_change(pet, senses),
        mind->activity == ACTIVITY_NAPPING ? mind->activity_since + MIND_LIES_STILL_AFTER : 0,
        errand_next_due(pet, senses->now),
        pet->company.full_until,
    };
    return time_first_after(senses->now, times, LENGTH_OF(times));
}

void mind_begin_gesture(Mind *mind, Gesture gesture, Time now) {
    mind->gesture = gesture;
    mind->gesture_began = now;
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
    if (pet->traits.reduces_motion || senses->level == 0) {
        return (Point){0, 0};
    }
    if (body->motion == MOTION_FALLING) {
        return (Point){0, body->velocity.y > 0 ? -1 : 1};
    }
    /* The eyes jump ahead of a turn. */
    if (body->motion != MOTION_RESTING && body->motion != MOTION_DRAGGED) {
        return (Point){body->facing * 0.5F, 0};
    }
    if (pet->mind.mood == MOOD_GREETING && pet->mind.reaction == REACTION_MET) {
        return (Point){body->facing, 0};
    }
    const DeskWindow *focused = desk_focused_window(senses->desk);
    bool watches = pet->mind.activity == ACTIVITY_WATCHING && focused &&
                   senses->typed_at + SECONDS(1) > senses->pointer_moved_at;
    bool follows = senses->now < senses->pointer_moved_at + GAZE_LASTS;
    Mood mood = pet->mind.mood;
    bool is_attentive = mood == MOOD_IDLE || (mood >= MOOD_LISTENING && mood <= MOOD_CURIOUS);
    if (!is_attentive || body->motion == MOTION_DRAGGED || !(watches || follows)) {
        return (Point){0, 0};
    }
    Point eyes = box_centre(terrain_body_box(&pet->terrain, body->feet));
    Point way = point_subtract(watches ? box_centre(focused->frame) : senses->pointer, eyes);
    float distance = fmaxf(point_length(way), pet->terrain.size * 0.8F);
    return (Point){way.x / distance, -way.y / distance * 1.2F};
}
