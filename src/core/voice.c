#include "core/voice.h"

#include <stdio.h>
#include <string.h>

#include "core/seat.h"
#include "core/words.h"
#include "core/world.h"

/* Of the bubble of an open request. */
#define LONGEST_INTERRUPTION SECONDS(4)
/* Words that take less than this are not taken up again. */
#define WORTH_RESUMING SECONDS(10)
#define RESUMES_EARLIER_BY SECONDS(2)
#define BETWEEN_REMARKS SECONDS(3 * 60)
#define BETWEEN_LIKE_REMARKS SECONDS(10 * 60)
#define SELF_TALK_SPREAD_SECONDS (10 * 60)
#define TYPING_PAUSE SECONDS(10)

static const struct {
    Reaction reaction;
    Topic topic;
} REMARKS[] = {
    {REACTION_GREETED, TOPIC_GREETED},
    {REACTION_FED, TOPIC_FED},
    {REACTION_PETTED, TOPIC_PETTED},
    {REACTION_DIZZY, TOPIC_DIZZY},
};

void voice_init(World *world, uint64_t seed) {
    Voice *voice = &world->voice;
    voice->phraser.random = (Random){~seed};
    voice->speaker = voice->remarker = NO_SLOT;
    voice->self_talk_at = TIME_NEVER;
    voice->remark_began = TIME_LONG_AGO;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        voice->remarked_at[topic] = TIME_LONG_AGO;
    }
}

static void put_off_self_talk(World *world) {
    int more = random_below(&world->voice.phraser.random, SELF_TALK_SPREAD_SECONDS);
    world->voice.self_talk_at = world->senses.now + BETWEEN_LIKE_REMARKS + SECONDS(more);
}

/* With no pet of the user's own in sight, any bird will do. */
static Pet *pet_or_lead(const World *world, int slot) {
    Pet *named = world_pet(world, slot);
    if (named && pet_is_visible(named)) {
        return named;
    }
    FOR_EACH_PET (pet, world) {
        if (pet_is_visible(pet) && (pet->is_lead || !pet_is_visible(world_lead(world)))) {
            return pet;
        }
    }
    return world_lead(world);
}

static Pet *spokesbird(const World *world, const Session *session) {
    const Pet *bird = session ? world_bird_of(world, session_key(session)) : NULL;
    return pet_or_lead(world, bird ? bird->slot : NO_SLOT);
}

static bool compose(World *world, const Pet *pet, Topic topic, Facts facts,
                    char text[PHRASED_BYTES]) {
    facts.of[FACT_NAME] = pet->traits.name;
    world->voice.phraser.book = pet->traits.phrases;
    return phrase_compose(&world->voice.phraser, topic, &facts, text);
}

bool voice_is_quiet(const World *world) {
    return world->senses.now < world->quiet.ends;
}

static void make_sound(World *world, Sound sound) {
    if (!voice_is_quiet(world)) {
        world->voice.sound = sound;
        world->voice.sounds_made++;
    }
}

static void interrupt(World *world) {
    Voice *voice = &world->voice;
    Speech *speech = &world->speech;
    Time now = world->senses.now;
    speech->ends = time_min(speech->ends, now);
    if (speech->resumes && speech->ends < speech->began + speech_duration(speech_words(speech))) {
        voice->set_aside = *speech;
        voice->has_set_aside = true;
    }
    speech->resumes = false;
    voice->remark_ends = time_min(voice->remark_ends, now);
}

static void speak(World *world, const char *plain, const char *phrased, Tone tone) {
    Speech *speech = &world->speech;
    interrupt(world);
    snprintf(speech->text, sizeof speech->text, "%s", plain);
    snprintf(speech->phrased, sizeof speech->phrased, "%s", phrased);
    Time lasts = speech_duration(speech_words(speech));
    speech->tone = tone;
    world->voice.notices_made++;
    speech->session[0] = '\0';
    world->voice.speaker = NO_SLOT;
    speech->began = world->senses.now;
    speech->ends = speech->began +
                   (world->senses.agent_needs_you ? time_min(lasts, LONGEST_INTERRUPTION) : lasts);
}

static void resume(World *world) {
    Speech *speech = &world->speech;
    *speech = world->voice.set_aside;
    Time read = speech->ends - speech->began;
    speech->began = world->senses.now - (read - time_min(read, RESUMES_EARLIER_BY));
    speech->ends = speech->began + speech_duration(speech_words(speech));
    world->voice.has_set_aside = false;
}

/* `detail` follows the line. If the line leaves out a fact, the plain notice follows instead. */
static void give_notice(World *world, const Pet *pet, Topic topic, Facts facts, const char *plain,
                        const char *detail, Tone tone) {
    char phrased[PHRASED_BYTES];
    const char *rest = compose(world, pet, topic, facts, phrased) ? detail : plain;
    bool is_whole = phrased[0] && (!rest[0] || (phrase_append(phrased, sizeof phrased, "\n") &&
                                                phrase_append(phrased, sizeof phrased, rest)));
    speak(world, plain, is_whole ? phrased : "", tone);
    world->voice.speaker = pet->is_lead ? NO_SLOT : pet->slot;
}

void voice_say(World *world, int slot, const char *text) {
    speak(world, text, "", TONE_QUIET);
    world->voice.speaker = slot;
    world->speech.resumes = speech_duration(text) >= WORTH_RESUMING;
    world->voice.has_set_aside &= !world->speech.resumes;
    make_sound(world, SOUND_CHIRP);
}

void voice_phrase(World *world, const Pet *pet, Topic topic, Facts facts, const char *plain) {
    give_notice(world, pet, topic, facts, plain, "", TONE_QUIET);
    make_sound(world, SOUND_CHIRP);
}

static Topic topic_of(const Bulletin *bulletin) {
    static const Topic BY_RESULT[] = {
        [RESULT_NONE] = TOPIC_FINISHED,       [RESULT_VERIFIED] = TOPIC_VERIFIED,
        [RESULT_FAILED] = TOPIC_CHECK_FAILED, [RESULT_UNVERIFIED] = TOPIC_UNVERIFIED,
        [RESULT_DONE] = TOPIC_FINISHED,
    };
    return bulletin->news == NEWS_APPLIED ? TOPIC_APPLIED
           : bulletin->is_error           ? TOPIC_ERROR
                                          : BY_RESULT[bulletin->result];
}

static void tell_result(World *world, const AgentEvent *event, const Bulletin *bulletin) {
    const Session *session = bulletin->session;
    const char *agent = agent_title(session->agent);
    Topic topic = topic_of(bulletin);
    char who[WHO_BYTES];
    agent_name_who(who, session->agent, session->project);
    if (voice_is_quiet(world)) {
        quiet_hold_result(&world->quiet, who, topic);
        return;
    }
    Facts facts = {{[FACT_WHO] = who,
                    [FACT_AGENT] = agent,
                    [FACT_PROJECT] = session->project,
                    [FACT_RESULT] = result_words(topic)}};
    give_notice(world, spokesbird(world, session), topic, facts, bulletin->words.line,
                topic == TOPIC_APPLIED ? event->text : session->step, bulletin->words.tone);
    memcpy(world->speech.session, event->session, sizeof world->speech.session);
    make_sound(world, bulletin->news == NEWS_FAILED ? SOUND_FAILED
                      : topic == TOPIC_VERIFIED     ? SOUND_VERIFIED
                                                    : SOUND_FINISHED);
}

void voice_hear(World *world, const AgentEvent *event, const Bulletin *bulletin) {
    const Speech *speech = &world->speech;
    bool outdates_result = bulletin->news == NEWS_STARTED && speech->session[0] &&
                           strcmp(speech->session, event->session) == 0;
    if (bulletin->news >= NEWS_VERIFIED) {
        tell_result(world, event, bulletin);
    } else if (bulletin->news == NEWS_NEEDS_YOU) {
        interrupt(world);
        make_sound(world, SOUND_NEEDS_YOU);
    } else if (outdates_result) {
        interrupt(world);
    }
}

static void tell_level(World *world, int before) {
    char level[12];
    char unlocked[UNLOCKED_BYTES];
    char plain[PHRASED_BYTES] = "";
    snprintf(level, sizeof level, "%d", world->cheered_level);
    unlocked_list(before, world->cheered_level, unlocked);
    if (unlocked[0]) {
        words_append(plain, sizeof plain, translate("Level %s! New: %s"), level, unlocked);
    } else {
        words_append(plain, sizeof plain, translate("Level %s!"), level);
    }
    give_notice(world, pet_or_lead(world, NO_SLOT), unlocked[0] ? TOPIC_UNLOCK : TOPIC_LEVEL,
                (Facts){{[FACT_LEVEL] = level, [FACT_UNLOCKED] = unlocked}}, plain, "", TONE_QUIET);
    make_sound(world, SOUND_LEVEL);
}

void voice_cheer(World *world, int level_before) {
    if (voice_is_quiet(world)) {
        quiet_hold_level(&world->quiet, level_before);
    } else {
        tell_level(world, level_before);
    }
}

void voice_keep_quiet(World *world, int minutes) {
    Time now = world->senses.now;
    world->quiet.ends = now + SECONDS(60) * minutes;
    if (minutes > 0) {
        world->quiet.owes_summary = true;
        interrupt(world);
    }
}

static void tell_summary(World *world) {
    Quiet *quiet = &world->quiet;
    char summary[PHRASED_BYTES];
    char plain[PHRASED_BYTES] = "";
    Tone tone = quiet_sum_up(quiet, summary);
    if (summary[0]) {
        words_append(plain, sizeof plain, translate("While it was quiet:\n%s"), summary);
        give_notice(world, pet_or_lead(world, NO_SLOT), TOPIC_QUIET_NEWS,
                    (Facts){{[FACT_SUMMARY] = summary}}, plain, "", tone);
        world->speech.resumes = true;
        make_sound(world, tone == TONE_DANGER ? SOUND_FAILED : SOUND_FINISHED);
    } else {
        give_notice(world, pet_or_lead(world, NO_SLOT), TOPIC_QUIET_OVER, (Facts){0},
                    translate("Quiet is over"), "", tone);
    }
    *quiet = (Quiet){.level_before = quiet->level_before};
}

/* When what has been kept waiting may have the bubble. */
static Time backlog_due(const World *world) {
    const Quiet *quiet = &world->quiet;
    bool has_backlog = world->voice.has_set_aside || quiet->owes_summary || quiet->level_before;
    bool is_heard =
        !world_is_out_of_sight(world) || (world->voice.is_relayed && !world->voice.has_set_aside);
    return has_backlog && !world->senses.agent_needs_you && is_heard
               ? (world->speech.ends > quiet->ends ? world->speech.ends : quiet->ends)
               : TIME_NEVER;
}

static void tell_backlog(World *world) {
    if (world->voice.has_set_aside) {
        resume(world);
    } else if (world->quiet.owes_summary) {
        tell_summary(world);
    } else {
        tell_level(world, world->quiet.level_before);
        world->quiet = (Quiet){0};
    }
}

static bool may_remark(const World *world, const Pet *pet, Topic topic) {
    const Voice *voice = &world->voice;
    Time now = world->senses.now;
    bool is_free = now >= world->speech.ends && !world->senses.agent_needs_you &&
                   world->status.tone != TONE_DANGER && !voice_is_quiet(world);
    bool is_about = pet_is_visible(pet) && pet->traits.liveliness == LIVELINESS_LIVELY &&
                    !world->growth.is_egg && !seat_holds(pet) && !pet->mind.is_seat_bound;
    return is_free && is_about && now >= voice->remark_began + BETWEEN_REMARKS &&
           now >= voice->remarked_at[topic] + BETWEEN_LIKE_REMARKS;
}

/* One that cannot be made now is dropped. */
static void remark(World *world, const Pet *pet, Topic topic) {
    Voice *voice = &world->voice;
    if (!may_remark(world, pet, topic)) {
        return;
    }
    compose(world, pet, topic, (Facts){0}, voice->remark);
    if (voice->remark[0]) {
        voice->remarker = pet->slot;
        voice->remark_began = voice->remarked_at[topic] = world->senses.now;
        voice->remark_ends = voice->remark_began + speech_duration(voice->remark);
        make_sound(world, SOUND_CHIRP);
    }
}

static void remark_on_reactions(World *world) {
    FOR_EACH_PET (pet, world) {
        for (int i = 0; pet->mind.unvoiced && i < LENGTH_OF(REMARKS); i++) {
            if (pet->mind.unvoiced & 1U << REMARKS[i].reaction) {
                remark(world, pet, REMARKS[i].topic);
            }
        }
        pet->mind.unvoiced = 0;
    }
}

/* Those that talk to themselves take turns, so a flock talks no more than one pet. */
static void muse(World *world) {
    Voice *voice = &world->voice;
    const Senses *senses = &world->senses;
    const Pet *talker = NULL;
    FOR_EACH_PET (pet, world) {
        bool is_next = !talker || (talker->slot <= voice->remarker && pet->slot > voice->remarker);
        talker = pet->traits.talks_to_itself && is_next ? pet : talker;
    }
    if (!talker) {
        voice->self_talk_at = TIME_NEVER;
    } else if (voice->self_talk_at == TIME_NEVER) {
        put_off_self_talk(world);
    } else if (senses->now >= voice->self_talk_at) {
        put_off_self_talk(world);
        if (talker->mind.activity != ACTIVITY_NAPPING &&
            senses->now >= senses->typed_at + TYPING_PAUSE) {
            remark(world, talker, senses->agent_works ? TOPIC_SELF_TALK_AT_WORK : TOPIC_SELF_TALK);
        }
    }
}

void voice_update(World *world) {
    const Speech *speech = &world->speech;
    if (speech->resumes && world->senses.now >= speech->ends) {
        interrupt(world); /* An open request may have cut it short. */
    }
    if (world->senses.now >= backlog_due(world)) {
        tell_backlog(world);
    }
    remark_on_reactions(world);
    muse(world);
    Time remark_ends = world->voice.remark_ends;
    world->senses.speech_ends = speech->ends > remark_ends ? speech->ends : remark_ends;
}

Time voice_next_wake(const World *world) {
    const Time ends[] = {world->speech.ends, world->voice.remark_ends, world->quiet.ends};
    Time next = time_min(backlog_due(world), world->voice.self_talk_at);
    for (int i = 0; i < LENGTH_OF(ends); i++) {
        next = ends[i] > world->senses.now ? time_min(next, ends[i]) : next;
    }
    return next;
}

Bubble voice_bubble(const World *world) {
    const Voice *voice = &world->voice;
    const Speech *speech = &world->speech;
    Time now = world->senses.now;
    if (now < speech->ends) {
        return bubble_of(speech_words(speech), speech->tone, speech->began, speech->ends);
    }
    if (world->status.tone == TONE_ATTENTION && !voice_is_quiet(world)) {
        Time round = speech_duration(world->status.line);
        Time since = speech->ends > voice->status_since ? speech->ends : voice->status_since;
        Time began = now - (now - since) % round;
        return bubble_of(world->status.line, TONE_ATTENTION, began, began + round);
    }
    return bubble_of(now < voice->remark_ends ? voice->remark : NULL, TONE_QUIET,
                     voice->remark_began, voice->remark_ends);
}

Pet *voice_speaker(const World *world) {
    Time now = world->senses.now;
    if (now < world->speech.ends || world->status.tone != TONE_ATTENTION) {
        return pet_or_lead(world,
                           now < world->speech.ends ? world->voice.speaker : world->voice.remarker);
    }
    int others = 0;
    return spokesbird(world, sessions_most_urgent(&world->sessions, now, &others));
}
