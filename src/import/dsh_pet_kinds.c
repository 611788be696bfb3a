/* Sorts clips into dsh-pet's own roles, by its own rules. */
#include "import/dsh_pet.h"

#include <string.h>

#include "ipc/fields.h"

#define ON_THE_SPOT "原地"

typedef struct Signs {
    const char *folder;
    const char *key; /* In manifest.json, and in the ancestor's config.jsonc. */
    const char *stock[6];
    const char *parts[9];
} Signs;

/* A name that fits two goes to the earlier, so turn, whose parts say the least, is last. */
static const Signs SIGNS[DSH_KIND_COUNT] = {
    [DSH_CLICK] = {"click", "clicks", {NULL}, {"点击", "回应", "click", "response"}},
    [DSH_DRAG] = {"drag", "drag", {"被鼠标拖拽悬空反馈"}, {"拖", "悬空", "drag", "抓"}},
    [DSH_IDLE] = {"idle", "idle", {"待机呼吸休闲"}, {"待机", "idle", "呼吸"}},
    [DSH_MOVE] = {"move",
                  "moves",
                  {"螃蟹走路", "漂浮踏步", "左转奔跑", "原地漂浮踏步", "原地左转奔跑"},
                  {"走", "跑", "移动", "move", "walk", "run", "踏步"}},
    [DSH_TURN] = {"turn", "turn", {"东张西望"}, {"转", "东张西望", "turn", "回头"}},
};

typedef bool (*Rule)(const DshPack *pack, const DshClip *clip, DshKind kind);

static bool by_part(G_GNUC_UNUSED const DshPack *pack, const DshClip *clip, DshKind kind) {
    g_autofree char *name = g_ascii_strdown(clip->stem, -1);
    for (const char *const *part = SIGNS[kind].parts; *part; part++) {
        if (strstr(name, *part)) {
            return kind != DSH_MOVE || !strstr(name, ON_THE_SPOT);
        }
    }
    return false;
}

static bool by_folder(const DshPack *pack, const DshClip *clip, DshKind kind) {
    g_autofree char *category = g_ascii_strdown(clip->place, (gssize)strcspn(clip->place, "/"));
    if (g_str_equal(category, "idle_turn")) {
        return kind == (by_part(pack, clip, DSH_TURN) ? DSH_TURN : DSH_IDLE);
    }
    return g_str_equal(category, SIGNS[kind].folder);
}

static bool by_manifest(const DshPack *pack, const DshClip *clip, DshKind kind) {
    json_object *listed = peek(peek(pack->config, "animations"), SIGNS[kind].key);
    return dsh_mention(peek(pack->manifest, SIGNS[kind].key), clip) || dsh_mention(listed, clip) ||
           dsh_mention(peek(listed, "actions"), clip);
}

static bool by_stock_name(G_GNUC_UNUSED const DshPack *pack, const DshClip *clip, DshKind kind) {
    return g_strv_contains(SIGNS[kind].stock, clip->stem);
}

static bool claim(const DshPack *pack, DshKind kind, Rule rule) {
    bool has_any = false;
    bool takes_one = kind == DSH_DRAG && rule == by_part;
    for (guint i = 0; i < pack->clips->len && !(has_any && takes_one); i++) {
        DshClip *clip = pack->clips->pdata[i];
        if (clip->kind == DSH_RANDOM && rule(pack, clip, kind)) {
            clip->kind = kind;
            has_any = true;
        }
    }
    return has_any;
}

/* Each role goes by the first rule that gives it anything. */
void dsh_classify(const DshPack *pack) {
    static const Rule RULES[] = {by_folder, by_manifest, by_stock_name, by_part};
    bool is_settled[DSH_KIND_COUNT] = {false};
    for (int rule = 0; rule < LENGTH_OF(RULES); rule++) {
        for (DshKind kind = DSH_CLICK; kind < DSH_KIND_COUNT; kind++) {
            is_settled[kind] = is_settled[kind] || claim(pack, kind, RULES[rule]);
        }
    }
}
