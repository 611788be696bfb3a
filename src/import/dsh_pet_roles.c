/* Casts dsh-pet's clips in our roles. */
#include "import/dsh_pet.h"

#include <string.h>

#include "import/excerpt.h"
#include "ipc/fields.h"

/* dsh-pet's shares of what is played at rest. */
#define IDLE_WEIGHT 30
#define TURN_WEIGHT 10
#define RANDOM_WEIGHT 40

typedef struct Meaning {
    Role role;
    const char *pattern; /* For the clip's folder and name. */
} Meaning;

/* Between non-letters, so that "fireworks" is not work. */
#define WORDS(words) "(?<![a-z])(" words ")(?![a-z])"

/* A clip that tells of one of these is never played idly. The first that fits has it. */
static const Meaning MEANINGS[] = {
    {ROLE_FAILED, "气急败坏|失败|出错|哭|难过|沮丧|" WORDS("fail|failed|error|sad|cry|crying")},
    {ROLE_DONE, "开心|庆祝|欢呼|完成|" WORDS("done|success|happy|cheer|celebrate")},
    {ROLE_NEEDS_YOU, "挥手|招手|提醒|" WORDS("wave|waving|attention|notification")},
    {(Role)MOOD_THINKING, "思考|" WORDS("think|thinking")},
    {(Role)MOOD_PLANNING, "轻快记录"},
    {ROLE_WORK, "代码|编程|打字|键盘|工作|" WORDS("code|coding|typing|work|working")},
    {(Role)MOOD_ASLEEP, "沉眠|小憩|睡觉|睡眠|" WORDS("sleep|sleeping|asleep|nap")},
};
#define YAWN "哈欠|" WORDS("yawn|yawning")

static bool is_called(const DshClip *clip, const char *pattern) {
    g_autofree char *path = g_strconcat(clip->place, "/", clip->stem, NULL);
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS, 0);
}

static Role meaning_of(const DshClip *clip) {
    bool is_free = clip->kind == DSH_RANDOM || clip->kind == DSH_CLICK;
    for (int i = 0; is_free && i < LENGTH_OF(MEANINGS); i++) {
        Role role = MEANINGS[i].role;
        bool is_feeling = role == ROLE_FAILED || role == ROLE_DONE || role == ROLE_NEEDS_YOU;
        if ((clip->kind == DSH_RANDOM || is_feeling) && is_called(clip, MEANINGS[i].pattern)) {
            return role;
        }
    }
    return ROLE_NONE;
}

/* The ancestor's, or NULL. */
static json_object *category_of(const DshPack *pack, const DshClip *clip) {
    json_object *categories = peek(peek(pack->config, "animations"), "categories");
    for (size_t i = 0; i < peek_length(categories); i++) {
        json_object *category = json_object_array_get_idx(categories, i);
        if (dsh_mention(peek(category, "actions"), clip)) {
            return category;
        }
    }
    return NULL;
}

static double share_at_rest(const DshPack *pack, const DshClip *clip) {
    json_object *weights = peek(pack->config, "animationWeights");
    json_object *given = peek(category_of(pack, clip), "weight");
    double usual = RANDOM_WEIGHT;
    if (clip->kind == DSH_IDLE) {
        given = peek(weights, "idle");
        usual = IDLE_WEIGHT;
    } else if (clip->kind == DSH_TURN) {
        given = peek(weights, "turn");
        usual = TURN_WEIGHT;
    }
    return given ? fmin(dsh_number(given, 0), 1000) : usual;
}

static double weight_at_rest(const DshPack *pack, const DshClip *clip) {
    json_object *category = category_of(pack, clip);
    int peers = 0;
    for (guint i = 0; i < pack->clips->len; i++) {
        const DshClip *other = pack->clips->pdata[i];
        peers += other->kind == clip->kind && category_of(pack, other) == category &&
                 meaning_of(other) == ROLE_NONE;
    }
    return share_at_rest(pack, clip) / MAX(peers, 1);
}

static void cast_meaning(Draft *draft, const DshClip *clip, Role role) {
    json_object *object = clip->object;
    g_autofree char *copy = NULL;
    /* A click's clip plays once, and these last as long as they are true. */
    if (role == ROLE_NEEDS_YOU && clip->kind == DSH_CLICK) {
        draft_cast(draft, (Role)MOOD_GREETING, clip->name, 1);
        copy = excerpt_copy(draft, clip->name, role, &object);
    }
    if (role == ROLE_NEEDS_YOU || role == (Role)MOOD_ASLEEP) {
        excerpt_cut(object, excerpt_held(draft, object));
    } else if ((role == ROLE_DONE || role == ROLE_FAILED) && clip->kind != DSH_CLICK) {
        excerpt_cut(object, excerpt_action(draft, object));
        put_bool(object, "loop", false);
    }
    draft_cast(draft, role, copy ? copy : clip->name, 1);
}

static void cast_clip(const DshPack *pack, const DshClip *clip) {
    Draft *draft = pack->draft;
    Role meaning = meaning_of(clip);
    if (meaning != ROLE_NONE) {
        cast_meaning(draft, clip, meaning);
    }
    if (clip->kind == DSH_CLICK) {
        excerpt_cut(clip->object, excerpt_action(draft, clip->object));
        put_bool(clip->object, "loop", false);
        draft_cast(draft, ROLE_CLICK, clip->name, 1);
    } else if (clip->kind == DSH_DRAG && !draft_has_role(draft, ROLE_DRAG)) {
        excerpt_cut(clip->object, excerpt_held(draft, clip->object));
        draft_cast(draft, ROLE_DRAG, clip->name, 1);
    } else if (clip->kind == DSH_IDLE || clip->kind == DSH_TURN) {
        put_bool(clip->object, "turns", clip->kind == DSH_TURN);
        draft_cast(draft, ROLE_IDLE, clip->name, weight_at_rest(pack, clip));
    } else if (clip->kind == DSH_RANDOM && meaning == ROLE_NONE) {
        double weight = weight_at_rest(pack, clip);
        draft_cast(draft, ROLE_IDLE, clip->name, weight);
        draft_cast(draft, ROLE_FIDGET, clip->name, weight);
        if (is_called(clip, YAWN)) {
            draft_cast(draft, (Role)MOOD_YAWNING, clip->name, 1);
        }
    }
}

void dsh_cast(const DshPack *pack) {
    const DshClip *last_resort = NULL;
    for (guint i = 0; i < pack->clips->len; i++) {
        const DshClip *clip = pack->clips->pdata[i];
        if (dsh_mention(peek(pack->text_clips, "no_mirror"), clip) ||
            json_object_get_boolean(peek(category_of(pack, clip), "noMirror"))) {
            put_bool(clip->object, "mirror", false);
        }
        cast_clip(pack, clip);
        if (!last_resort && meaning_of(clip) == ROLE_NONE) {
            last_resort = clip;
        }
    }
    dsh_cast_gaits(pack);
    if (last_resort && !draft_has_role(pack->draft, ROLE_IDLE)) {
        draft_cast(pack->draft, ROLE_IDLE, last_resort->name, 1);
    }
}
