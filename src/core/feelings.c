#include "core/feelings.h"

#define DETERMINED_AFTER SECONDS(2 * 60)
/* A tool call may be over in milliseconds, and its prop should still be seen. */
#define SHORTEST_WORK_MOOD MILLISECONDS(1500)
#define CURIOUS_AFTER MILLISECONDS(700)
#define CURIOUS_FOR SECONDS(5)
#define BORED_AFTER SECONDS(110)
#define YAWNS_AFTER SECONDS(150)
#define SLEEPY_AFTER (YAWNS_AFTER + MILLISECONDS(2500))
#define STARTLE_LASTS MILLISECONDS(600)

/* Which of an agent's states a reaction must not hide. */
typedef enum Yields {
    YIELDS_TO_NONE,
    YIELDS_TO_REQUESTS,
    YIELDS_TO_WORK,
} Yields;

typedef struct ReactionRow {
    Mood mood;
    Time lasts; /* 0 only ends the reaction before it. */
    bool is_alarm;
    int rank; /* A reaction gives way only to one of at least its rank. */
    Yields yields;
    ParticleKind particles;
    bool chirps;
} ReactionRow;

#define MS MILLISECONDS
// clang-format off
static const ReactionRow REACTIONS[REACTION_COUNT] = {
    [REACTION_PETTED]       = {MOOD_LOVE,      MS(1900), true,  2, .particles = PARTICLE_HEART},
    [REACTION_TICKLED]      = {MOOD_GIGGLE,    MS(1700), true,  2},
    [REACTION_PICKED_UP]    = {MOOD_SURPRISED, MS(700),  true,  1},
    [REACTION_CALLED]       = {MOOD_SURPRISED, MS(600),  true,  1},
    [REACTION_LOST_FOOTING] = {MOOD_SURPRISED, MS(1100), true,  1},
    [REACTION_CRASHED]      = {MOOD_SURPRISED, MS(800),  true,  1, .particles = PARTICLE_FEATHER},
    [REACTION_DIZZY]        = {MOOD_DIZZY,     MS(2600), true,  2},
    [REACTION_HATCHED]      = {MOOD_EXCITED,   MS(3400), true,  2, YIELDS_TO_REQUESTS},
    [REACTION_FED]          = {MOOD_CONTENT,   MS(2400), true,  2, YIELDS_TO_REQUESTS,
                               PARTICLE_HEART},
    [REACTION_GREETED]      = {MOOD_GREETING,  MS(2200), true,  1, YIELDS_TO_WORK},
    [REACTION_MET]          = {MOOD_GREETING,  MS(2200), false, 0, YIELDS_TO_WORK},
    [REACTION_SPOKE]        = {MOOD_TALKING,   MS(1500), false, 0, YIELDS_TO_WORK, .chirps = true},
    [REACTION_STARTED]      = {MOOD_IDLE,      0,        false, 2},
    [REACTION_NEEDED]       = {MOOD_IDLE,      0,        true,  2},
    [REACTION_STUMBLED]     = {MOOD_CONFUSED,  MS(4000), false, 1, YIELDS_TO_REQUESTS},
    [REACTION_FINISHED]     = {MOOD_HAPPY,     MS(3000), false, 2, YIELDS_TO_REQUESTS},
    [REACTION_UNCHECKED]    = {MOOD_CONTENT,   MS(3000), false, 2, YIELDS_TO_REQUESTS},
    [REACTION_VERIFIED]     = {MOOD_PROUD,     MS(3000), true,  2, YIELDS_TO_REQUESTS,
                               PARTICLE_SPARKLE},
    [REACTION_RELIEVED]     = {MOOD_RELIEVED,  MS(3000), true,  2, YIELDS_TO_REQUESTS,
                               PARTICLE_SPARKLE},
    [REACTION_APPLIED]      = {MOOD_EXCITED,   MS(3000), false, 2, YIELDS_TO_REQUESTS,
                               PARTICLE_SPARKLE},
    [REACTION_CHECK_FAILED] = {MOOD_WORRIED,   MS(8000), true,  2, YIELDS_TO_REQUESTS},
    [REACTION_FAILED]       = {MOOD_SAD,       MS(8000), true,  2, YIELDS_TO_REQUESTS},
    [REACTION_LEVELLED_UP]  = {MOOD_EXCITED,   MS(1600), false, 2, YIELDS_TO_REQUESTS,
                               PARTICLE_CONFETTI},
};
// clang-format on

void mind_react(Pet *pet, Reaction reaction, Time now) {
    Mind *mind = &pet->mind;
    const ReactionRow *row = &REACTIONS[reaction];
    if (mind->activity == ACTIVITY_NAPPING && !row->is_alarm) {
        return;
    }
    pet->due = TIME_LONG_AGO;
    mind->reactions_had[reaction]++;
    mind->unvoiced |= 1U << reaction;
    mind->roused_at = row->is_alarm ? now : mind->roused_at;
    pet_burst(pet, row->particles);
    if (now >= mind->reaction_ends || row->rank >= REACTIONS[mind->reaction].rank) {
        mind->reaction = reaction;
        mind->reaction_ends = now + row->lasts;
    }
    if (reaction == REACTION_HATCHED && !pet->traits.reduces_motion) {
        mind->hatches_at = now + gesture_lasts(GESTURE_CRACK);
    }
    if (row->chirps) {
        pet_chirp(pet);
    }
}

static Reaction reaction_to(const Bulletin *bulletin) {
    switch (bulletin->news) {
    case NEWS_NONE:
        return bulletin->tool_failed ? REACTION_STUMBLED : REACTION_COUNT;
    case NEWS_STARTED:
        return bulletin->tool_failed ? REACTION_STUMBLED : REACTION_STARTED;
    case NEWS_NEEDS_YOU:
        return REACTION_NEEDED;
    case NEWS_VERIFIED:
        return bulletin->ends_failure ? REACTION_RELIEVED : REACTION_VERIFIED;
    case NEWS_FINISHED:
        return bulletin->result == RESULT_UNVERIFIED ? REACTION_UNCHECKED : REACTION_FINISHED;
    case NEWS_APPLIED:
        return REACTION_APPLIED;
    default:
        return bulletin->is_error ? REACTION_FAILED : REACTION_CHECK_FAILED;
    }
}

static bool is_failure(Reaction reaction) {
    return reaction == REACTION_FAILED || reaction == REACTION_CHECK_FAILED;
}

void mind_hear(Pet *pet, const Bulletin *bulletin, Time now) {
    Mind *mind = &pet->mind;
    Reaction reaction = reaction_to(bulletin);
    if (reaction == REACTION_COUNT) {
        return;
    }
    if (mind->activity == ACTIVITY_NAPPING && REACTIONS[reaction].is_alarm &&
        !pet->traits.reduces_motion) {
        mind->startle_ends = now + STARTLE_LASTS;
        mind->must_scurry = true;
        animator_kick(&pet->animator, POSE_RISE, 12);
    }
    /* Another session's start ends no result, and its success hides no failure. */
    uint64_t session = session_key(bulletin->session);
    bool shows_others = now < mind->reaction_ends && mind->reaction >= REACTION_FINISHED &&
                        mind->reaction_session != session;
    if (shows_others &&
        (reaction == REACTION_STARTED || (is_failure(mind->reaction) && !is_failure(reaction)))) {
        return;
    }
    mind_react(pet, reaction, now);
    mind->reaction_session = mind->reaction == reaction ? session : mind->reaction_session;
}

Time feelings_left_alone_at(const Pet *pet, const Senses *senses) {
    return pet->mind.roused_at > senses->active_at ? pet->mind.roused_at : senses->active_at;
}

static Mood while_needed(const Senses *senses) {
    bool has_waited = senses->now >= senses->duty.waits_since + FEELINGS_PATIENCE;
    return has_waited ? MOOD_PLEADING : senses->duty.is_presenting ? MOOD_PRESENTING : MOOD_ASKING;
}

static Mood at_work(const Mind *mind, const Senses *senses) {
    static const Mood WHILE[DOING_COUNT] = {
        [DOING_THINKING] = MOOD_THINKING,   [DOING_READING] = MOOD_READING,
        [DOING_SEARCHING] = MOOD_SEARCHING, [DOING_EDITING] = MOOD_CODING,
        [DOING_RUNNING] = MOOD_BUSY,        [DOING_PLANNING] = MOOD_PLANNING,
        [DOING_COMPACTING] = MOOD_TIDYING,
    };
    const Duty *duty = &senses->duty;
    Mood mood = WHILE[duty->doing];
    if (duty->is_retrying) {
        return MOOD_WORRIED;
    }
    if (mood == MOOD_THINKING || mood == MOOD_BUSY) {
        mood = senses->now >= duty->turn_began + DETERMINED_AFTER ? MOOD_DETERMINED
               : mood == MOOD_THINKING && duty->has_helpers       ? MOOD_TALKING
                                                                  : mood;
    }
    bool is_pause = duty->doing == DOING_THINKING && mood_is_work(mind->mood);
    return is_pause && senses->now < mind->mood_since + SHORTEST_WORK_MOOD ? mind->mood : mood;
}

static Mood at_leisure(const Pet *pet, const Senses *senses) {
    Time now = senses->now;
    Time alone = now - feelings_left_alone_at(pet, senses);
    bool is_met = pet->hovered_since != TIME_NEVER && now >= pet->hovered_since + CURIOUS_AFTER &&
                  now < senses->pointer_moved_at + CURIOUS_FOR;
    if (pet->body.motion != MOTION_RESTING || pet->mind.gesture != GESTURE_NONE ||
        senses->level == 0) {
        return MOOD_IDLE;
    }
    return is_met                  ? MOOD_CURIOUS
           : alone >= SLEEPY_AFTER ? MOOD_SLEEPY
           : alone >= YAWNS_AFTER  ? MOOD_YAWNING
           : alone >= BORED_AFTER  ? MOOD_BORED
                                   : MOOD_IDLE;
}

static Mood while_watching(const Pet *pet, const Senses *senses) {
    const DeskWindow *window = desk_focused_window(senses->desk);
    bool is_there = window && perch_equals(pet->body.perch, (Perch){PERCH_WINDOW, window->id});
    return pet->body.motion != MOTION_RESTING || senses->level == 0 ? MOOD_IDLE
           : is_there                                               ? MOOD_WATCHING
                                                                    : MOOD_LISTENING;
}

static Mood of_activity(const Pet *pet, const Senses *senses) {
    switch (pet->mind.activity) {
    case ACTIVITY_DRAGGED:
        return senses->agent_needs_you ? while_needed(senses)
               : pet->grip.is_aiming   ? MOOD_DETERMINED
                                       : MOOD_IDLE;
    case ACTIVITY_CALLING:
        return while_needed(senses);
    case ACTIVITY_WORKING:
        return at_work(&pet->mind, senses);
    case ACTIVITY_EATING:
    case ACTIVITY_PECKING:
        return pet->mind.gesture == GESTURE_NONE ? MOOD_CURIOUS : MOOD_IDLE;
    case ACTIVITY_ACTING:
        return senses->act.mood;
    case ACTIVITY_WATCHING:
        return while_watching(pet, senses);
    case ACTIVITY_TUCKED:
        return MOOD_PEEKING;
    case ACTIVITY_NAPPING:
        return pet->body.motion == MOTION_RESTING ? MOOD_ASLEEP : MOOD_IDLE;
    default:
        return at_leisure(pet, senses);
    }
}

Mood feelings_mood(const Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    const ReactionRow *row = &REACTIONS[mind->reaction];
    bool gives_way = (senses->agent_needs_you && row->yields >= YIELDS_TO_REQUESTS) ||
                     (senses->agent_works && row->yields == YIELDS_TO_WORK);
    /* An egg has no beak to talk with. */
    gives_way |= senses->level == 0 && row->mood == MOOD_TALKING;
    gives_way |= mind->activity == ACTIVITY_ACTING && row->mood == MOOD_TALKING;
    return senses->now < mind->reaction_ends && !gives_way ? row->mood : of_activity(pet, senses);
}

Time feelings_next_change(const Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    bool is_on_duty = senses->agent_works || senses->agent_needs_you;
    Time alone_at = is_on_duty ? TIME_LONG_AGO : feelings_left_alone_at(pet, senses);
    bool is_hovered = pet->hovered_since != TIME_NEVER;
    const Time times[] = {
        mind->reaction_ends,
        mind->startle_ends,
        senses->agent_needs_you ? senses->duty.waits_since + FEELINGS_PATIENCE : 0,
        senses->agent_works ? senses->duty.turn_began + DETERMINED_AFTER : 0,
        senses->agent_works ? mind->mood_since + SHORTEST_WORK_MOOD : 0,
        is_hovered ? pet->hovered_since + CURIOUS_AFTER : 0,
        is_hovered ? senses->pointer_moved_at + CURIOUS_FOR : 0,
        alone_at + BORED_AFTER,
        alone_at + YAWNS_AFTER,
        alone_at + SLEEPY_AFTER,
        alone_at + MIND_NAPS_AFTER,
    };
    return time_first_after(senses->now, times, LENGTH_OF(times));
}
