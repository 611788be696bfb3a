/* What is said and when: the user's words, notices, and remarks in the gaps between them. */
#pragma once

#include "core/pet.h"
#include "core/quiet.h"
#include "core/speech.h"

typedef struct World World;

/* The least pressing first. */
typedef enum Sound {
    SOUND_CHIRP,
    SOUND_FINISHED,
    SOUND_VERIFIED,
    SOUND_LEVEL,
    SOUND_FAILED,
    SOUND_NEEDS_YOU,
    SOUND_COUNT,
} Sound;

typedef struct Voice {
    Phraser phraser;
    int speaker;  /* The slot of the pet that the notice is by, or NO_SLOT for the lead. */
    int remarker; /* Likewise. */
    Sound sound;
    int sounds_made; /* It only rises. The host plays the latest, or does not. */
    Time status_since;
    int notices_made; /* It only rises, and not for one that is taken up again. */
    bool is_relayed;  /* The host passes notices on, so they need not wait for a pet in sight. */

    Time self_talk_at; /* TIME_NEVER while no pet does that. */
    Time remarked_at[TOPIC_COUNT];
    Time remark_began;
    Time remark_ends;
    char remark[PHRASED_BYTES];

    bool has_set_aside;
    Speech set_aside; /* Its `ends` is when it was interrupted. */
} Voice;

void voice_init(World *world, uint64_t seed);

/* Word for word, and even in quiet mode. */
void voice_say(World *world, int slot, const char *text);
/* The same, but by `pet`, and in a line of the topic's if it has one. */
void voice_phrase(World *world, const Pet *pet, Topic topic, Facts facts, const char *plain);
void voice_hear(World *world, const AgentEvent *event, const Bulletin *bulletin);
void voice_cheer(World *world, int level_before);
/* From now; 0 ends it. Call world_notice() afterwards. */
void voice_keep_quiet(World *world, int minutes);
bool voice_is_quiet(const World *world);

/* Says whatever is due, and keeps `senses.speech_ends`. Call it after every step and input. */
void voice_update(World *world);
Time voice_next_wake(const World *world);
/* A request stays up for as long as it is open, and is read round and round. */
Bubble voice_bubble(const World *world);
/* The pet that the bubble points at. */
Pet *voice_speaker(const World *world);
