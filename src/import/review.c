#include "import/review.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "pack/easel.h"
#include "pack/video.h"
#include "store/spelling.h"

#define TRIAL_SIZE 32

static const char *const PACK_KEYS[] = {
    "version",  "name",   "author",      "licence",   "format",      "canvas",  "body_box",
    "head_box", "anchor", "facing",      "pixel_art", "floor_alpha", "unblend", "clips",
    "roles",    "source", "description", "chosen",    "persona",     NULL,
};
static const char *const CLIP_KEYS[] = {
    "frames",        "file",   "ms",         "video",   "alpha",       "count",   "fps",
    "first",         "matrix", "full_range", "scale",   "anchor",      "facing",  "mirror",
    "loop",          "turns",  "stride",     "curve",   "floor_alpha", "unblend", "source",
    "source_sha256", "grade",  "size",       "excerpt", NULL,
};

/* Takes `sentence`. */
static void warn(GPtrArray *warnings, char *sentence, const char *meant) {
    g_autofree char *hint = meant ? g_strdup_printf(_(" (did you mean %s?)"), meant) : NULL;
    g_autofree char *valid = g_utf8_make_valid(sentence, -1);
    g_ptr_array_add(warnings, g_strconcat(valid, hint, NULL));
    g_free(sentence);
}

/* `clip` is NULL for the pack's own. */
static void review_keys(json_object *object, const char *clip, GPtrArray *warnings) {
    const char *const *known = clip ? CLIP_KEYS : PACK_KEYS;
    json_object_iter each;
    json_object_object_foreachC(object, each) {
        if (each.key[0] == '_' || g_strv_contains(known, each.key)) {
            continue;
        }
        Guess guess = {each.key};
        for (const char *const *key = known; *key; key++) {
            guess_try(&guess, *key);
        }
        warn(warnings,
             clip ? g_strdup_printf(_("perch.json: the key “%.80s” of the clip “%.80s” is unknown"),
                                    each.key, clip)
                  : g_strdup_printf(_("perch.json: the key “%.80s” is unknown"), each.key),
             guess.word);
    }
}

const char *review_guess_role(const char *typed) {
    Guess guess = {typed};
    for (Role role = ROLE_IDLE; role < ROLE_COUNT; role++) {
        guess_try(&guess, role_name(role));
    }
    return guess.word;
}

void review_words(json_object *manifest, GPtrArray *warnings) {
    json_object *roles = peek(manifest, "roles");
    json_object_iter each;
    review_keys(manifest, NULL, warnings);
    json_object_object_foreachC(peek(manifest, "clips"), each) {
        review_keys(each.val, each.key, warnings);
    }
    if (!roles) {
        return;
    }
    json_object_object_foreachC(roles, each) {
        if (each.key[0] != '_' && role_from_name(each.key) == ROLE_NONE) {
            warn(warnings, g_strdup_printf(_("perch.json: the role “%.80s” is unknown"), each.key),
                 review_guess_role(each.key));
        }
    }
}

void review_clips(const Pack *pack, GPtrArray *warnings) {
    const Character *character = &pack->character;
    g_autofree bool *is_cast = g_new0(bool, character->clip_count);
    for (Role role = ROLE_IDLE; role < ROLE_COUNT; role++) {
        for (int i = 0; i < character->roles[role].count; i++) {
            is_cast[character->roles[role].choices[i].clip] = true;
        }
    }
    for (int i = 0; i < character->clip_count; i++) {
        const char *name = pack->clips[i].name;
        if (!is_cast[i]) {
            warn(warnings,
                 g_strdup_printf(_("the clip “%.80s” has no role, so it is never played"), name),
                 role_from_name(name) == ROLE_NONE ? review_guess_role(name) : NULL);
        }
    }
}

static bool try_video(const Pack *pack, int clip, GError **error) {
    const PackClip *art = &pack->clips[clip];
    g_autoptr(Video) video = video_open(pack, &art->video, error);
    bool is_sound = video != NULL;
    for (int frame = 0; is_sound && frame < pack->character.clips[clip].frame_count; frame++) {
        is_sound = video_frame(video, art->video.first + frame, art->edges, &(Point){0}, error);
    }
    return is_sound;
}

static bool try_pictures(const Pack *pack, int clip, GError **error) {
    Easel *easel = easel_new();
    bool is_sound = true;
    for (int frame = 0; is_sound && frame < pack->character.clips[clip].frame_count; frame++) {
        Cel cel = {(int16_t)clip, (int16_t)frame, TRIAL_SIZE, CEL_FULL_WIDTH};
        cairo_surface_t *drawn = easel_draw(easel, pack, cel, EASEL_NO_REEL, &(Point){0}, error);
        is_sound = drawn != NULL;
        cairo_surface_destroy(drawn);
    }
    easel_free(easel);
    return is_sound;
}

bool review_frames(const Pack *pack, GError **error) {
    bool is_sound = true;
    for (int clip = 0; is_sound && clip < pack->character.clip_count; clip++) {
        is_sound = pack->clips[clip].frames ? try_pictures(pack, clip, error)
                                            : try_video(pack, clip, error);
    }
    return is_sound;
}

void review_roles(const Pack *pack, json_object *report) {
    json_object *roles = put_array(report, "roles");
    json_object *stand_ins = put_object(report, "stand_ins");
    for (Role role = ROLE_IDLE; role < ROLE_COUNT; role++) {
        Role played = character_resolve(&pack->character, role);
        if (played == role) {
            json_object_array_add(roles, json_object_new_string(role_name(role)));
        } else {
            put_text(stand_ins, role_name(role), played == ROLE_NONE ? NULL : role_name(played));
        }
    }
}
