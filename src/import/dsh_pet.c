/* Characters of dsh-pet, as docs/dsh-pet-packs.md describes them. */
#include "import/dsh_pet.h"

#include <glib/gi18n.h>

#include "import/numbers.h"
#include "ipc/fields.h"

/* What a pack without video says, or else the idle clip's size. */
static Box find_canvas(const DshPack *pack) {
    json_object *given = peek(pack->character, "canvas");
    Point size = {(float)peek_number_at(given, 0), (float)peek_number_at(given, 1)};
    if (peek_length(given) == 2 && size.x >= 1 && size.y >= 1) {
        return (Box){0, 0, size.x, size.y};
    }
    const DshClip *model = pack->clips->pdata[0];
    for (guint i = 0; i < pack->clips->len && model->kind != DSH_IDLE; i++) {
        const DshClip *clip = pack->clips->pdata[i];
        model = clip->kind == DSH_IDLE ? clip : model;
    }
    return (Box){0, 0, model->width, model->height};
}

/* Returns the canvas for a box that is missing or does not lie on it. */
static Box take_box(const DshPack *pack, const char *name, Box canvas) {
    json_object *list = peek(peek(pack->character, name) ? pack->character : pack->manifest, name);
    float sides[4] = {0};
    for (int i = 0; i < 4 && peek_length(list) == 4; i++) {
        sides[i] = (float)peek_number_at(list, i);
    }
    Box box = {sides[0], sides[1], sides[2], sides[3]};
    if (box_width(box) >= 1 && box_height(box) >= 1 && box_equals(box_union(box, canvas), canvas)) {
        put_numbers(pack->draft->manifest, name, sides, 4);
        return box;
    }
    if (list) {
        draft_warn(pack->draft,
                   _("%s in manifest.json is not a box on the canvas, and is not used"), name);
    }
    return canvas;
}

/* A clip of another size is brought to the canvas's height, and centred. */
static void fit_clip(const DshClip *clip, Box canvas, Box body) {
    float scale = canvas.bottom / (float)clip->height;
    float shift = ((float)clip->width * scale - canvas.right) / 2;
    if (scale != 1) {
        json_object_object_add(clip->object, "scale", json_object_new_double(fmaxf(scale, 0.001F)));
    }
    if (fabsf(shift) >= 1) {
        put_numbers(clip->object, "anchor", (float[]){box_centre(body).x + shift, body.bottom}, 2);
    }
}

static void describe(const DshPack *pack) {
    Draft *draft = pack->draft;
    Box canvas = find_canvas(pack);
    draft_take_text(draft, "name", peek_text(pack->manifest, "name"));
    draft_take_text(draft, "name", peek_text(pack->character, "name"));
    draft_take_credits(draft, pack->manifest);
    put_numbers(draft->manifest, "canvas", (float[]){canvas.right, canvas.bottom}, 2);
    put_bool(draft->manifest, "floor_alpha", true);
    put_bool(draft->manifest, "unblend", true);
    Box body = take_box(pack, "body_box", canvas);
    take_box(pack, "head_box", canvas);
    for (guint i = 0; i < pack->clips->len; i++) {
        fit_clip(pack->clips->pdata[i], canvas, body);
    }
}

static bool convert(const Find *find, Draft *draft, GError **error) {
    g_auto(DshPack) pack = dsh_pack_read(find->folder, draft);
    if (!dsh_convert_clips(&pack, error)) {
        return false;
    }
    /* With no clips, the importer tells why from the warnings. */
    if (pack.clips->len > 0) {
        dsh_classify(&pack);
        describe(&pack);
        dsh_cast(&pack);
    }
    return true;
}

const Format DSH_PET_FORMAT = {"dsh-pet", DSH_GRADE, dsh_recognise, convert};
