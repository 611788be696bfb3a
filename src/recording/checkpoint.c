#include "recording/checkpoint.h"

#include <string.h>

const char *const ASPECT_NAMES[ASPECT_COUNT] = {"chance",   "bodies", "minds", "poses",
                                                "sessions", "speech", "growth"};

/* FNV-1a. */
static void add_bytes(uint32_t *hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    }
}

/* By value, since structs have padding. */
#define ADD_ALL(type, hash, ...)                                                                   \
    add_bytes(hash, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))
#define ADD(hash, ...) ADD_ALL(int64_t, hash, __VA_ARGS__)
#define ADD_FLOATS(hash, ...) ADD_ALL(float, hash, __VA_ARGS__)

static void add_body(uint32_t *hash, const Pet *pet) {
    const Body *body = &pet->body;
    ADD(hash, pet->slot, pet->has_screen, pet->is_hidden, pet->is_covered, body->physics,
        body->motion, body->perch.kind, body->perch.id, pet->grip.is_held, pet->grip.is_aiming,
        pet->station.side, pet->meal.course, pet->terrain.ledge_count);
    ADD_FLOATS(hash, body->feet.x, body->feet.y, body->velocity.x, body->velocity.y, body->facing,
               body->goal.x, body->goal.y, body->elapsed, pet->terrain.size, pet->grip.swing.value);
}

static void add_mind(uint32_t *hash, const Pet *pet) {
    const Mind *mind = &pet->mind;
    ADD(hash, mind->activity, mind->activity_since, mind->mood, mind->mood_since, mind->gesture,
        mind->reaction, mind->reaction_ends, mind->next_act_at, mind->watched_window,
        mind->window_to_peck, pet->is_lead, pet->is_waiting, pet->hovered_since, pet->due,
        pet->loan.session != 0, pet->loan.is_over);
    ADD_FLOATS(hash, mind->home.x, mind->home.y);
    add_bytes(hash, mind->reactions_had, sizeof mind->reactions_had);
}

static void add_pose(uint32_t *hash, const Pet *pet) {
    const Animator *animator = &pet->animator;
    const Player *player = &pet->player;
    add_bytes(hash, animator->springs, sizeof animator->springs);
    ADD_FLOATS(hash, animator->gaze.x, animator->gaze.y);
    ADD(hash, animator->cycle, animator->cycle_frame, animator->blink_at, pet->particles.count,
        player->serial, player->role, player->clip, player->frame, player->position);
}

static void add_sessions(uint32_t *hash, const World *world) {
    const Session *each = NULL;
    ADD(hash, world->sessions.count, world->status.tone, (int64_t)strlen(world->status.line));
    for (int i = 0; (each = sessions_at(&world->sessions, i)); i++) {
        ADD(hash, each->state, each->result, each->since, each->last_heard, each->is_unseen,
            each->request_count, each->doing, each->turns_finished, each->passed_checks,
            each->failed_checks, each->helpers, each->plan_done, each->plan_total, each->window);
    }
}

Checkpoint checkpoint_take(const World *world) {
    Checkpoint checkpoint = {{0}};
    uint32_t *of = checkpoint.of;
    const Voice *voice = &world->voice;
    const Growth *growth = &world->growth;
    ADD_ALL(uint64_t, of + ASPECT_CHANCE, world->random.state, voice->phraser.random.state);
    ADD(of + ASPECT_MINDS, world->senses.typed_at, world->senses.active_at, world->senses.act.mood,
        world->senses.act.gear);
    FOR_EACH_PET (pet, world) {
        ADD_ALL(uint64_t, of + ASPECT_CHANCE, pet->random.state, pet->player.random.state);
        add_body(of + ASPECT_BODIES, pet);
        add_mind(of + ASPECT_MINDS, pet);
        add_pose(of + ASPECT_POSES, pet);
    }
    add_sessions(of + ASPECT_SESSIONS, world);
    ADD(of + ASPECT_SPEECH, world->speech.began, world->speech.ends, world->speech.tone,
        voice->speaker, voice->sounds_made, voice->notices_made, voice->remark_ends,
        voice->self_talk_at, world->quiet.ends, world->quiet.held, world->quiet.named_count);
    ADD(of + ASPECT_GROWTH, growth->is_egg, growth->xp, growth->streak, world->cheered_level);
    return checkpoint;
}
