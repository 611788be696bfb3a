#include "import/shimeji_actions.h"

#include <expat.h>
#include <glib/gi18n.h>

#include "import/error.h"
#include "pack/pack.h"

#define USUAL_TICKS 5
#define MOST_STANDARD_POSES 8

static const struct {
    const char *japanese;
    const char *english;
} WORDS[] = {
    {"動作", "Action"},
    {"アニメーション", "Animation"},
    {"ポーズ", "Pose"},
    {"名前", "Name"},
    {"種類", "Type"},
    {"枠", "BorderType"},
    {"クラス", "Class"},
    {"画像", "Image"},
    {"基準座標", "ImageAnchor"},
    {"移動速度", "Velocity"},
    {"長さ", "Duration"},
    {"静止", "Stay"},
    {"移動", "Move"},
    {"固定", "Animate"},
    {"地面", "Floor"},
    {"壁", "Wall"},
    {"天井", "Ceiling"},
    {"立つ", "Stand"},
    {"歩く", "Walk"},
    {"走る", "Run"},
    {"落ちる", "Falling"},
    {"ジャンプ", "Jumping"},
    {"跳ねる", "Bouncing"},
    {"つままれる", "Pinched"},
    {"抵抗する", "Resisting"},
    {"座る", "Sit"},
    {"座って見上げる", "SitAndLookUp"},
    {"座って首が回る", "SitAndSpinHeadAction"},
    {"楽に座る", "SitWithLegsUp"},
    {"足を下ろして座る", "SitWithLegsDown"},
    {"足をぶらぶらさせる", "SitAndDangleLegs"},
    {"寝そべる", "Sprawl"},
    {"壁を登る", "ClimbWall"},
    {"天井を伝う", "ClimbCeiling"},
};

static const struct {
    const char *name;
    int anchor_y;
    struct {
        int frame;
        int ticks;
        Point velocity;
    } poses[MOST_STANDARD_POSES];
} STANDARD[] = {
    {"Stand", 128, {{1, 250}}},
    {"Walk", 128, {{1, 6, {-2}}, {2, 6, {-2}}, {1, 6, {-2}}, {3, 6, {-2}}}},
    {"Run", 128, {{1, 2, {-4}}, {2, 2, {-4}}, {1, 2, {-4}}, {3, 2, {-4}}}},
    {"Falling", 128, {{4, 250}}},
    {"Jumping", 128, {{22, 250}}},
    {"Bouncing", 128, {{18, 4}, {19, 4}}},
    {"Pinched", 128, {{9, 5}, {7, 5}, {5, 5}, {1, 5}, {6, 5}, {8, 5}, {10, 5}}},
    {"Resisting", 128, {{5, 5}, {6, 5}, {5, 5}, {6, 5}, {1, 50}}},
    {"Sit", 128, {{11, 250}}},
    {"SitAndLookUp", 128, {{26, 250}}},
    {"SitAndSpinHeadAction",
     128,
     {{26, 5}, {15, 5}, {27, 5}, {16, 5}, {28, 5}, {17, 5}, {29, 5}, {11, 5}}},
    {"SitWithLegsUp", 112, {{30, 250}}},
    {"SitWithLegsDown", 112, {{31, 250}}},
    {"SitAndDangleLegs", 112, {{31, 5}, {32, 15}, {31, 5}, {33, 15}}},
    {"Sprawl", 128, {{21, 250}}},
    {"ClimbWall",
     128,
     {{14, 16},
      {14, 4, {0, -1}},
      {12, 4, {0, -1}},
      {13, 4, {0, -1}},
      {13, 16},
      {13, 4, {0, -2}},
      {12, 4, {0, -2}},
      {14, 4, {0, -2}}}},
    {"ClimbCeiling",
     48,
     {{25, 16},
      {25, 4, {-1}},
      {23, 4, {-1}},
      {24, 4, {-1}},
      {24, 16},
      {24, 4, {-2}},
      {23, 4, {-2}},
      {25, 4, {-2}}}},
};

typedef struct Reading {
    XML_Parser parser;
    GPtrArray *actions;
    ShimejiAction *action; /* The latest to start. */
    int animation;
    bool has_entity;
} Reading;

static void free_action(void *action) {
    g_array_unref(((ShimejiAction *)action)->poses);
    g_free(action);
}

static ShimejiAction *add_action(GPtrArray *actions, const char *name, const char *kind,
                                 const char *border) {
    ShimejiAction *action = g_new(ShimejiAction, 1);
    *action = (ShimejiAction){g_intern_string(name), g_intern_string(kind), g_intern_string(border),
                              g_array_new(false, false, sizeof(ShimejiPose))};
    g_ptr_array_add(actions, action);
    return action;
}

GPtrArray *shimeji_standard_actions(void) {
    GPtrArray *actions = g_ptr_array_new_with_free_func(free_action);
    for (int i = 0; i < LENGTH_OF(STANDARD); i++) {
        ShimejiAction *action = add_action(actions, STANDARD[i].name, "", "");
        for (int j = 0; j < MOST_STANDARD_POSES && STANDARD[i].poses[j].frame > 0; j++) {
            g_autofree char *image = g_strdup_printf("shime%d.png", STANDARD[i].poses[j].frame);
            ShimejiPose pose = {
                .image = g_intern_string(image),
                .anchor = {SHIMEJI_SIDE / 2.0F, STANDARD[i].anchor_y},
                .is_anchor_standard = true,
                .velocity = STANDARD[i].poses[j].velocity,
                .ticks = STANDARD[i].poses[j].ticks,
            };
            g_array_append_val(action->poses, pose);
        }
    }
    return actions;
}

static const char *in_english(const char *word) {
    for (int i = 0; i < LENGTH_OF(WORDS); i++) {
        if (strcmp(word, WORDS[i].japanese) == 0) {
            return WORDS[i].english;
        }
    }
    return word;
}

static const char *after_last(const char *text, char mark) {
    const char *last = strrchr(text, mark);
    return last ? last + 1 : text;
}

/* "" if it is absent. */
static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(in_english(attributes[0]), name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

/* False for a script. */
static bool read_pair(const char *text, Point *pair) {
    char *end = NULL;
    double x = g_ascii_strtod(text, &end);
    const char *comma = end + strspn(end, " ");
    if (end == text || *comma != ',') {
        return false;
    }
    double y = g_ascii_strtod(comma + 1, &end);
    if (end == comma + 1 || !(fabs(x) <= PACK_MAX_SIDE && fabs(y) <= PACK_MAX_SIDE)) {
        return false;
    }
    *pair = (Point){x, y};
    return true;
}

static const char *read_image(const char *path) {
    return *path ? g_intern_string(path + strspn(path, "/\\")) : NULL;
}

static void add_pose(const Reading *reading, const char **attributes) {
    int64_t ticks = g_ascii_strtoll(attribute(attributes, "Duration"), NULL, 10);
    ShimejiPose pose = {
        .image = read_image(attribute(attributes, "Image")),
        .right_image = read_image(attribute(attributes, "ImageRight")),
        .anchor = {SHIMEJI_SIDE / 2.0F, SHIMEJI_SIDE},
        .ticks = ticks > 0 ? (int)MIN(ticks, G_MAXINT16) : USUAL_TICKS,
        .animation = MAX(reading->animation, 0),
    };
    pose.is_anchor_standard = !read_pair(attribute(attributes, "ImageAnchor"), &pose.anchor);
    read_pair(attribute(attributes, "Velocity"), &pose.velocity);
    if (pose.image) {
        g_array_append_val(reading->action->poses, pose);
    }
}

static void on_element(void *data, const char *tag, const char **attributes) {
    Reading *reading = data;
    const char *name = in_english(after_last(tag, ':'));
    if (strcmp(name, "Action") == 0) {
        const char *class = after_last(attribute(attributes, "Class"), '.');
        reading->action = add_action(reading->actions, in_english(attribute(attributes, "Name")),
                                     *class ? class : in_english(attribute(attributes, "Type")),
                                     in_english(attribute(attributes, "BorderType")));
        reading->animation = -1;
    } else if (strcmp(name, "Animation") == 0) {
        reading->animation++;
    } else if (strcmp(name, "Pose") == 0 && reading->action) {
        add_pose(reading, attributes);
    }
}

static void on_entity(void *data, const char *name G_GNUC_UNUSED, int is_parameter G_GNUC_UNUSED,
                      const char *value G_GNUC_UNUSED, int length G_GNUC_UNUSED,
                      const char *base G_GNUC_UNUSED, const char *system_id G_GNUC_UNUSED,
                      const char *public_id G_GNUC_UNUSED, const char *notation G_GNUC_UNUSED) {
    Reading *reading = data;
    reading->has_entity = true;
    XML_StopParser(reading->parser, false);
}

/* Editors save in their own encoding and leave the declaration as it was, so bytes decide. */
static char *as_utf8(const char *bytes, gssize size) {
    static const char *const LEGACY[] = {"CP932", "GB18030", "ISO-8859-1"};
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        return g_convert(bytes, size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    }
    char *text = g_utf8_validate_len(bytes, size, NULL) ? g_strndup(bytes, size) : NULL;
    for (int i = 0; !text && i < LENGTH_OF(LEGACY); i++) {
        text = g_convert(bytes, size, "UTF-8", LEGACY[i], NULL, NULL, NULL);
    }
    return text;
}

GPtrArray *shimeji_read_actions(const Entry *file, GError **error) {
    g_autofree char *text = entry_read_text(file, as_utf8, error);
    if (!text) {
        return NULL;
    }
    g_autoptr(GPtrArray) actions = g_ptr_array_new_with_free_func(free_action);
    Reading reading = {XML_ParserCreate("UTF-8"), actions};
    XML_SetUserData(reading.parser, &reading);
    XML_SetStartElementHandler(reading.parser, on_element);
    XML_SetEntityDeclHandler(reading.parser, on_entity);
    g_strchug(text);
    bool is_read = XML_Parse(reading.parser, text, (int)strlen(text), true) == XML_STATUS_OK;
    if (reading.has_entity) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” declares an XML entity, which is not allowed"), file->relative);
    } else if (!is_read) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("“%s” is not sound XML at line %d: %s"), file->relative,
                    (int)XML_GetCurrentLineNumber(reading.parser),
                    XML_ErrorString(XML_GetErrorCode(reading.parser)));
    }
    XML_ParserFree(reading.parser);
    return is_read ? g_steal_pointer(&actions) : NULL;
}
