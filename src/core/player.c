#include "core/player.h"

#include <stddef.h>

#include "core/climb.h"
#include "core/pet.h"

/* From this pace on, a walk is a run. */
#define RUNNING_PACE 1.5F
#define FASTEST_RATE 2.5F
/* Packs climb so slowly that a tall screen would take minutes. */
#define CLIMBING_RATE 2.0F
#define LONGEST_STROLL SECONDS(20)
#define SHORTEST_GAZE 0.9F
#define FULL_SWING 0.5F
/* For DEFAULT_SIZE. A drag that is slower leaves it facing as it was. */
#define TURNING_SPEED 120.0F

static const Clip *clip_of(const Pet *pet) {
    return &pet->traits.character->clips[pet->player.clip];
}

static bool has_own(const Pet *pet, Role role) {
    return pet->traits.character->roles[role].count > 0;
}

/* Screen pixels to one of the canvas. */
static float scale_of(const Pet *pet) {
    return pet->terrain.size / pet->traits.character->height;
}

static bool is_at_ease(Role role) {
    return role == ROLE_IDLE || role == ROLE_DANGLE || role == ROLE_LOOK;
}

static Role resting_role(const Pet *pet, Mood mood, bool does_trick, const Senses *senses) {
    if (does_trick && has_own(pet, ROLE_FIDGET)) {
        return ROLE_FIDGET;
    }
    if (character_resolve(pet->traits.character, (Role)mood) != ROLE_IDLE) {
        return (Role)mood;
    }
    if (has_own(pet, ROLE_LOOK) && point_length(mind_gaze(pet, senses)) >= SHORTEST_GAZE) {
        return ROLE_LOOK;
    }
    return pet->body.perch.kind == PERCH_WINDOW ? ROLE_DANGLE : ROLE_IDLE;
}

Role player_role(const Pet *pet, Mood mood, bool does_trick, const Senses *senses) {
    static const Role BY_MOTION[] = {
        [MOTION_WALKING] = ROLE_WALK,  [MOTION_SKIDDING] = ROLE_LAND,  [MOTION_HOPPING] = ROLE_HOP,
        [MOTION_FLYING] = ROLE_FLY,    [MOTION_CLIMBING] = ROLE_CLIMB, [MOTION_FALLING] = ROLE_FALL,
        [MOTION_DRAGGED] = ROLE_SWING,
    };
    const Body *body = &pet->body;
    bool has_landed = body->motion == MOTION_RESTING && pet->player.motion == MOTION_FALLING;
    if (has_landed && has_own(pet, ROLE_LAND) && !pet->traits.reduces_motion) {
        return ROLE_LAND;
    }
    if (body->motion == MOTION_RESTING || body->elapsed < 0) {
        return resting_role(pet, mood, does_trick, senses);
    }
    if (body->motion == MOTION_WALKING && body->pace >= RUNNING_PACE) {
        return ROLE_RUN;
    }
    return climb_is_overhead(body, &pet->terrain) ? ROLE_CEILING : BY_MOTION[body->motion];
}

static bool can_face(const Clip *clip, float facing) {
    return clip->mirrors || (float)clip->facing * facing >= 0;
}

static float way_left(const Pet *pet) {
    return fabsf(pet->body.goal.x - pet->body.feet.x);
}

/* An uneven walk cannot stop partway, and so needs room for a whole stride. */
static bool suits(const Pet *pet, const Clip *clip) {
    bool lacks_room = pet->body.motion == MOTION_WALKING && clip->is_uneven &&
                      clip_stride(clip) * scale_of(pet) > way_left(pet) + 1;
    return can_face(clip, pet->player.facing) && !lacks_room;
}

/* A pack with no clip for these shows idle, which must still cut a cheer short. */
static bool is_grave(Mood mood) {
    Role kind = role_fallback((Role)mood);
    return kind == ROLE_FAILED || kind == ROLE_NEEDS_YOU;
}

/* The likeliest idle clip if the mood is grave, as a rarer one may be fireworks; or else -1. */
static int sober_clip(const Pet *pet, Role role) {
    const Character *character = pet->traits.character;
    Casting idle = character->roles[ROLE_IDLE];
    Choice likeliest = {-1, 0};
    if (role != ROLE_IDLE || !is_grave(pet->mind.mood)) {
        return -1;
    }
    for (const Choice *each = idle.choices; each < idle.choices + idle.count; each++) {
        if (each->weight > likeliest.weight && suits(pet, &character->clips[each->clip])) {
            likeliest = *each;
        }
    }
    return likeliest.clip;
}

/* -1 if none suits. */
static int draw_clip(Pet *pet, Role role) {
    const Character *character = pet->traits.character;
    Casting casting = character->roles[role];
    int drawn = -1;
    float total = 0;
    for (const Choice *each = casting.choices; each < casting.choices + casting.count; each++) {
        if (suits(pet, &character->clips[each->clip])) {
            total += each->weight;
            drawn =
                random_between(&pet->player.random, 0, total) <= each->weight ? each->clip : drawn;
        }
    }
    return drawn;
}

static void round_stroll(Pet *pet) {
    const Clip *clip = clip_of(pet);
    float stride = clip_stride(clip) * scale_of(pet);
    float most = fmaxf(floorf(time_seconds(LONGEST_STROLL) / time_seconds(clip_lasts(clip))), 1);
    float strides = fminf(floorf((way_left(pet) + 1) / stride), most);
    if (strides >= 1) {
        /* A little short, so that rounding never starts another stride. */
        float way = fminf(strides * stride - 0.05F, way_left(pet));
        pet->body.goal.x = pet->body.feet.x + pet->body.facing * way;
    }
}

static void begin(Pet *pet, Role role) {
    Player *player = &pet->player;
    int clip = sober_clip(pet, role);
    clip = clip < 0 ? draw_clip(pet, role) : clip;
    clip = clip < 0 && role == ROLE_WALK ? draw_clip(pet, ROLE_RUN) : clip;
    player->clip = clip < 0 ? pet->traits.character->roles[role].choices[0].clip : clip;
    player->role = role;
    if (pet->body.motion == MOTION_WALKING && clip_of(pet)->is_uneven) {
        round_stroll(pet);
    }
}

static float travelled_at(const Clip *clip, Time position) {
    Time strides = position / clip_lasts(clip);
    Time within = position % clip_lasts(clip);
    int frame = clip_frame_at(clip, within);
    Time start = frame > 0 ? clip->ends[frame - 1] : 0;
    return (float)strides * clip_stride(clip) +
           mix(frame > 0 ? clip->travelled[frame - 1] : 0, clip->travelled[frame],
               (float)(within - start) / (float)(clip->ends[frame] - start));
}

/* What plays once is finished, and so is a stroll's last flourish, unless more than ease waits. */
static bool plays_out(const Pet *pet, Role role) {
    const Player *player = &pet->player;
    const Clip *clip = clip_of(pet);
    if (pet->body.motion != MOTION_RESTING || player->position >= clip_lasts(clip) ||
        player->rate == 0) {
        return false;
    }
    if (player->role == ROLE_WALK && clip->is_uneven) {
        return is_at_ease(role) && travelled_at(clip, player->position) > clip_stride(clip) * 0.95F;
    }
    return (player->role == ROLE_LAND && pet->mind.activity != ACTIVITY_CALLING) ||
           (is_at_ease(role) && !is_grave(pet->mind.mood) &&
            (player->role == ROLE_FIDGET || !clip->loops) &&
            /* But nothing may go on telling of an agent's state that is over. */
            player->role != ROLE_WORK && player->role != ROLE_NEEDS_YOU &&
            !(player->role >= (Role)MOOD_THINKING && player->role <= (Role)MOOD_PRESENTING));
}

static float rate_of(const Pet *pet, const Senses *senses) {
    const Body *body = &pet->body;
    const Clip *clip = clip_of(pet);
    Role role = pet->player.role;
    bool has_ended = !clip->loops && pet->player.position >= clip_lasts(clip);
    bool lies_still =
        body->motion == MOTION_RESTING && mind_is_fast_asleep(&pet->mind, senses->now);
    if (pet->traits.reduces_motion || lies_still || has_ended || role == ROLE_LOOK ||
        role == ROLE_SWING) {
        return 0;
    }
    if (!clip->travelled || (body->motion != MOTION_WALKING && body->motion != MOTION_CLIMBING)) {
        return 1;
    }
    float own = clip_stride(clip) * scale_of(pet) / time_seconds(clip_lasts(clip));
    float hurry =
        body->motion == MOTION_CLIMBING ? CLIMBING_RATE
        : body->pace < RUNNING_PACE
            ? 1
            : clamp(BODY_WALK_SPEED * body->pace * pet->terrain.scale / own, 1, FASTEST_RATE);
    return hurry * (1 + body->extra_speed);
}

static int frame_of(const Pet *pet, const Senses *senses) {
    const Clip *clip = clip_of(pet);
    float count = (float)clip->frame_count;
    if (pet->player.role == ROLE_LOOK) {
        Point gaze = mind_gaze(pet, senses);
        return (int)roundf((atan2f(gaze.x, gaze.y) / TURN + 1) * count) % clip->frame_count;
    }
    if (pet->player.role == ROLE_SWING) {
        float share = 0.5F - pet->grip.swing.value / FULL_SWING / 2;
        return (int)clamp(share * count, 0, count - 1);
    }
    return pet->traits.reduces_motion ? 0 : clip_frame_at(clip, pet->player.position);
}

static float facing_of(const Pet *pet) {
    const Body *body = &pet->body;
    if (body->motion != MOTION_DRAGGED) {
        return body->facing;
    }
    return fabsf(body->velocity.x) > TURNING_SPEED * pet->terrain.scale ? sign_of(body->velocity.x)
                                                                        : pet->player.facing;
}

static void advance(Pet *pet, Role role, Time now) {
    Player *player = &pet->player;
    const Clip *clip = clip_of(pet);
    player->position += (Time)((double)(now - player->stepped_at) * player->rate);
    bool has_ended = player->position >= clip_lasts(clip);
    if (has_ended && clip->turns && pet->body.motion == MOTION_RESTING && player->rate > 0) {
        pet->body.facing = -player->facing;
    }
    player->facing = facing_of(pet);
    bool sets_off = pet->body.motion == MOTION_WALKING && player->motion != MOTION_WALKING;
    bool goes_on = clip->loops || is_at_ease(role) || pet->body.motion == MOTION_WALKING ||
                   pet->body.motion == MOTION_CLIMBING;
    int sober = sober_clip(pet, role);
    bool sobers_up = sober >= 0 && player->role == role && sober != player->clip;
    if ((role != player->role && !plays_out(pet, role)) || sets_off || sobers_up) {
        player->position = 0;
        begin(pet, role);
    } else if (has_ended && goes_on) {
        Time over = player->position % clip_lasts(clip);
        begin(pet, role);
        player->position = clip_of(pet) == clip ? over : 0;
    } else if (!can_face(clip, player->facing) && draw_clip(pet, player->role) >= 0) {
        player->position = 0;
        begin(pet, player->role);
    }
}

void player_step(Pet *pet, Role wanted, const Senses *senses) {
    const Character *character = pet->traits.character;
    Player *player = &pet->player;
    Role role = character_resolve(character, wanted);
    role = role == ROLE_NONE ? ROLE_IDLE : role;
    if (player->serial == character->serial) {
        advance(pet, role, senses->now);
    } else {
        *player = (Player){character->serial, .facing = pet->body.facing,
                           .random = {random_next(&pet->random)}};
        begin(pet, role);
    }
    const Clip *clip = clip_of(pet);
    player->stepped_at = senses->now;
    player->motion = (int)pet->body.motion;
    player->rate = rate_of(pet, senses);
    player->frame = frame_of(pet, senses);
    player->is_mirrored = clip->mirrors && (float)clip->facing != player->facing &&
                          player->role != ROLE_LOOK && player->role != ROLE_SWING;
}

static bool is_playing(const Pet *pet) {
    const Character *character = pet->traits.character;
    return character && character->serial == pet->player.serial && pet->player.rate > 0;
}

Time player_next_frame(const Pet *pet) {
    const Player *player = &pet->player;
    if (!is_playing(pet)) {
        return TIME_NEVER;
    }
    const Clip *clip = clip_of(pet);
    bool is_all_there_is = clip->frame_count == 1 && is_at_ease(player->role) && !clip->turns &&
                           pet->traits.character->roles[player->role].count == 1;
    return is_all_there_is ? TIME_NEVER
                           : player->stepped_at +
                                 (Time)ceil((double)(clip->ends[player->frame] - player->position) /
                                            player->rate);
}

float player_next_travel(const Pet *pet) {
    const Player *player = &pet->player;
    if (!is_playing(pet) || !clip_of(pet)->travelled || player->motion != (int)pet->body.motion) {
        return -1;
    }
    Time next = player->position + (Time)((double)TIME_STEP * player->rate);
    return (travelled_at(clip_of(pet), next) - travelled_at(clip_of(pet), player->position)) *
           scale_of(pet);
}

Point player_anchor_offset(const Pet *pet) {
    Box body = terrain_body_box(&pet->terrain, (Point){0, 0});
    return pet->player.role == ROLE_CEILING ? (Point){0, body.top}
           : pet->player.role == ROLE_CLIMB ? (Point){pet->body.facing * body.right, 0}
                                            : (Point){0, 0};
}
