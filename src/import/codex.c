/* Codex pets: pet.json, and one sheet with a row for each state. */
#include <glib/gi18n.h>

#include "import/codex_sheet.h"
#include "import/format.h"
#include "import/numbers.h"
#include "ipc/fields.h"

#define MOST_CELLS 256
#define USUAL_FPS 8
#define FASTEST_FPS 60
/* A sheet gives no speed. One play of a run looks right at about the runner's own length. */
#define STRIDE_IN_LENGTHS 0.9F
/* Of a cell's height. */
#define CENTRING_TOLERANCE 0.02F
/* The idle row blinks once a second, so it is mixed with its first frame, held. */
#define REST_CLIP "rest"
#define REST_MS 2400

typedef struct Sheet {
    const Entry *file;
    const Picture *picture;
    int cell_width;
    int cell_height;
    int columns;
    int rows;
    float ground; /* Within a cell. */
} Sheet;

typedef struct Animation {
    const char *name;
    int count;
    int cells[MOST_CELLS];
    double ms[MOST_CELLS];
    bool plays_once;
} Animation;

static const struct {
    const char *clip;
    Role role;
} CASTINGS[] = {
    {"idle", ROLE_IDLE},
    {REST_CLIP, ROLE_IDLE},
    {"running-right", ROLE_WALK},
    {"running-left", ROLE_WALK},
    {"running-right", ROLE_DRAG},
    {"running-left", ROLE_DRAG},
    {"waving", (Role)MOOD_GREETING},
    {"waving", ROLE_CLICK},
    {"jumping", ROLE_HOP},
    {"jumping", ROLE_FIDGET},
    {"jumping", (Role)MOOD_EXCITED},
    {"jumping", (Role)MOOD_PROUD},
    {"failed", ROLE_FAILED},
    {"waiting", ROLE_NEEDS_YOU},
    {"running", ROLE_WORK},
    {"review", ROLE_DONE},
    {"review", (Role)MOOD_READING},
    {"review", (Role)MOOD_PRESENTING},
    {"look", ROLE_LOOK},
    {"sleep", (Role)MOOD_ASLEEP},
};

static const Entry *find_manifest(const Entry *folder) {
    const Entry *file = entry_find(folder, CODEX_MANIFEST);
    return file ? file : entry_find(folder, CODEX_AVATAR);
}

static char *recognise(const Entry *folder) {
    const Entry *file = find_manifest(folder);
    if (!file) {
        return NULL;
    }
    g_autoptr(json_object) pet = entry_read_json(file, NULL);
    return g_strdup(*peek_text(pet, "id") ? peek_text(pet, "id") : folder->name);
}

static const Entry *find_sheet(const Entry *manifest, json_object *pet, GError **error) {
    const char *path =
        peek_text(pet, peek(pet, "spritesheetPath") ? "spritesheetPath" : "spritesheet");
    g_autofree char *slashed = g_strdelimit(g_strdup(*path ? path : CODEX_SHEET), "\\", '/');
    if (!pack_path_is_inside(slashed)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” names the sheet “%s”, which is outside its folder"), manifest->relative,
                    path);
        return NULL;
    }
    const Entry *file = entry_find(manifest->parent, slashed);
    if (!file && !*path) {
        file = entry_find(manifest->parent, "spritesheet.png");
    }
    if (!file) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("“%s” needs the sheet “%s”, which is missing"), manifest->relative, slashed);
    }
    return file;
}

/* A sheet may have been resized with its manifest left as it was, so only ratios are trusted. */
static bool measure_grid(Sheet *sheet, json_object *pet, GError **error) {
    json_object *frame = peek(pet, "frame");
    const Picture *picture = sheet->picture;
    int width = MAX(peek_int(frame, "width"), peek_int(pet, "frameWidth"));
    int height = MAX(peek_int(frame, "height"), peek_int(pet, "frameHeight"));
    int columns = MAX(peek_int(frame, "columns"), peek_int(pet, "framesPerRow"));
    bool has_size = width > 0 && height > 0;
    if (columns <= 0) {
        columns = has_size ? MAX(1, picture->width / width) : CODEX_COLUMNS;
    }
    double shape = has_size ? (double)height / width : (double)CODEX_CELL_HEIGHT / CODEX_CELL_WIDTH;
    double rows = peek_int(frame, "rows") > 0
                      ? peek_int(frame, "rows")
                      : round(picture->height / (shape * picture->width / columns));
    if (columns > picture->width || rows < 1 || rows > picture->height ||
        rows * columns > MOST_CELLS) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("the sheet “%s”, of %d by %d pixels, does not divide into 1 to %d cells"),
                    sheet->file->relative, picture->width, picture->height, MOST_CELLS);
        return false;
    }
    sheet->columns = columns;
    sheet->rows = (int)rows;
    sheet->cell_width = picture->width / columns;
    sheet->cell_height = picture->height / sheet->rows;
    return true;
}

static Picture cell_of(const Sheet *sheet, int cell) {
    int left = cell % sheet->columns * sheet->picture->width / sheet->columns;
    int top = cell / sheet->columns * sheet->picture->height / sheet->rows;
    return picture_part(sheet->picture, left, top, sheet->cell_width, sheet->cell_height);
}

static Box body_in(const Sheet *sheet, int cell) {
    Picture picture = cell_of(sheet, cell);
    Box solid = picture_drawn_box(&picture, PICTURE_SOLID_ALPHA);
    return solid.right > 0 ? solid : picture_drawn_box(&picture, 1);
}

/* A cell that is blank or off the sheet is passed over. */
static void append_cell(Animation *animation, const Sheet *sheet, int64_t cell, double ms) {
    if (animation->count < MOST_CELLS && cell >= 0 && cell < sheet->columns * sheet->rows &&
        body_in(sheet, (int)cell).right > 0) {
        animation->cells[animation->count] = (int)cell;
        animation->ms[animation->count++] = ms;
    }
}

static Animation standard_animation(const Sheet *sheet, CodexRow row) {
    const CodexState *state = &CODEX_STATES[row];
    Animation animation = {state->name};
    int count = row == CODEX_LOOK ? state->count : MIN(state->count, sheet->columns);
    for (int i = 0; i < count; i++) {
        append_cell(&animation, sheet, row * sheet->columns + i, state->ms[i % CODEX_COLUMNS]);
    }
    /* With one missing, the other directions would be wrong. */
    if (row == CODEX_LOOK && animation.count < CODEX_LOOKS) {
        animation.count = 0;
    }
    return animation;
}

static const char *standard_name(const char *name) {
    for (CodexRow row = CODEX_IDLE; row < CODEX_LOOK; row++) {
        if (strcmp(name, CODEX_STATES[row].alias) == 0) {
            return CODEX_STATES[row].name;
        }
    }
    return name;
}

/* `frames` is a list of cells or a count of them, from the start of `row` if there is one. */
static Animation own_animation(const Sheet *sheet, const char *name, json_object *about) {
    json_object *frames = peek(about, "frames");
    json_object *loop = peek(about, "loop");
    double fps = json_object_get_double(peek(about, "fps"));
    int64_t first = (int64_t)peek_int(about, "row") * sheet->columns;
    bool is_list = json_object_is_type(frames, json_type_array);
    int count = is_list ? (int)peek_length(frames) : peek_int(about, "frames");
    Animation animation = {standard_name(name),
                           .plays_once = loop && !json_object_get_boolean(loop)};
    for (int i = 0; i < MIN(count, MOST_CELLS); i++) {
        int cell = is_list ? json_object_get_int(json_object_array_get_idx(frames, i)) : i;
        append_cell(&animation, sheet, first + cell,
                    1000 / (fps > 0 ? MIN(fps, FASTEST_FPS) : USUAL_FPS));
    }
    return animation;
}

static void keep_animation(GArray *animations, const Animation *animation) {
    for (guint i = 0; i < animations->len; i++) {
        if (strcmp(g_array_index(animations, Animation, i).name, animation->name) == 0) {
            g_array_index(animations, Animation, i) = *animation;
            return;
        }
    }
    if (*animation->name && *animation->name != '_' && animations->len < MOST_CELLS) {
        g_array_append_vals(animations, animation, 1);
    }
}

/* Idle comes first. A list of `animations` replaces the usual rows, and an object amends them. */
static GArray *list_animations(const Sheet *sheet, json_object *pet) {
    GArray *animations = g_array_new(false, false, sizeof(Animation));
    json_object *own = peek(pet, "animations");
    bool has_usual_rows = peek_length(own) == 0 && sheet->columns == CODEX_COLUMNS;
    for (int row = 0; row < (has_usual_rows ? MIN(sheet->rows, CODEX_LOOK + 1) : 1); row++) {
        Animation animation = standard_animation(sheet, row);
        keep_animation(animations, &animation);
    }
    for (size_t i = 0; i < peek_length(own); i++) {
        json_object *about = json_object_array_get_idx(own, i);
        Animation animation = own_animation(sheet, peek_text(about, "name"), about);
        keep_animation(animations, &animation);
    }
    if (json_object_is_type(own, json_type_object)) {
        json_object_iter each;
        json_object_object_foreachC(own, each) {
            Animation animation = own_animation(sheet, each.key, each.val);
            keep_animation(animations, &animation);
        }
    }
    return animations;
}

static bool is_state(const Animation *animation, CodexRow row) {
    return strcmp(animation->name, CODEX_STATES[row].name) == 0;
}

static bool travels(const Animation *animation) {
    Role role = role_from_name(animation->name);
    return is_state(animation, CODEX_RUNNING_RIGHT) || is_state(animation, CODEX_RUNNING_LEFT) ||
           role == ROLE_WALK || role == ROLE_RUN;
}

static float lowest_of(const Sheet *sheet, const Animation *animation) {
    float lowest = 0;
    for (int i = 0; i < animation->count; i++) {
        lowest = fmaxf(lowest, body_in(sheet, animation->cells[i]).bottom);
    }
    return lowest;
}

/* Codex's tools centre each drawing in its cell, which leaves a pet that lies down in mid-air. Any
 * other difference of height within a row is the artist's: a jump, a bob or a gallop. */
static bool floats_by_accident(const Sheet *sheet, const Animation *animation) {
    bool is_centred = true;
    for (int i = 0; i < animation->count; i++) {
        Box body = body_in(sheet, animation->cells[i]);
        is_centred &= fabsf(box_centre(body).y / sheet->cell_height - 0.5F) <= CENTRING_TOLERANCE;
    }
    return is_state(animation, CODEX_FAILED) || (is_centred && !travels(animation));
}

static void describe_travel(const Sheet *sheet, const Animation *animation, json_object *clip) {
    float length = 0;
    for (int i = 0; i < animation->count; i++) {
        length += box_width(body_in(sheet, animation->cells[i])) / animation->count;
    }
    put_int(clip, "stride", lroundf(length * STRIDE_IN_LENGTHS));
    put_text(clip, "facing", is_state(animation, CODEX_RUNNING_LEFT) ? "left" : "right");
}

static bool add_clip(Draft *draft, const Sheet *sheet, const Animation *animation, GError **error) {
    json_object *clip = draft_add_clip(draft, animation->name);
    bool grounds_each = floats_by_accident(sheet, animation);
    float lowest = lowest_of(sheet, animation);
    for (int i = 0; i < animation->count; i++) {
        Picture cell = cell_of(sheet, animation->cells[i]);
        float feet = grounds_each ? body_in(sheet, animation->cells[i]).bottom : lowest;
        if (!draft_add_frame(draft, clip, &cell, (Point){0, sheet->ground - feet}, animation->ms[i],
                             error)) {
            return false;
        }
    }
    if (travels(animation)) {
        describe_travel(sheet, animation, clip);
    }
    if (animation->plays_once) {
        put_bool(clip, "loop", false);
    }
    return true;
}

static bool add_rest(Draft *draft, const Sheet *sheet, const Animation *idle, GError **error) {
    Picture cell = cell_of(sheet, idle->cells[0]);
    bool is_grounded = floats_by_accident(sheet, idle);
    Point at = {0, is_grounded ? sheet->ground - body_in(sheet, idle->cells[0]).bottom : 0};
    return draft_add_frame(draft, draft_add_clip(draft, REST_CLIP), &cell, at, REST_MS, error);
}

static void cast_roles(Draft *draft, const GArray *animations) {
    json_object *clips = peek(draft->manifest, "clips");
    json_object *right = peek(clips, CODEX_STATES[CODEX_RUNNING_RIGHT].name);
    json_object *left = peek(clips, CODEX_STATES[CODEX_RUNNING_LEFT].name);
    if (left && right) {
        put_bool(left, "mirror", false);
        put_bool(right, "mirror", false);
    }
    for (int i = 0; i < LENGTH_OF(CASTINGS); i++) {
        draft_cast(draft, CASTINGS[i].role, CASTINGS[i].clip, 1);
    }
    for (guint i = 0; i < animations->len; i++) {
        const char *name = g_array_index(animations, Animation, i).name;
        if (role_from_name(name) != ROLE_NONE) {
            draft_cast(draft, role_from_name(name), name, 1);
        }
    }
}

static void describe_shape(Draft *draft, const Sheet *sheet, int resting_cell) {
    Picture cell = cell_of(sheet, resting_cell);
    float middle = roundf(box_centre(body_in(sheet, resting_cell)).x);
    put_numbers(draft->manifest, "canvas", (float[]){cell.width, cell.height}, 2);
    put_numbers(draft->manifest, "anchor", (float[]){middle, sheet->ground}, 2);
    put_text(draft->manifest, "facing", "front");
    draft_measure_body(draft, &cell, (Point){0});
}

static bool convert_sheet(Draft *draft, Sheet *sheet, json_object *pet, GError **error) {
    g_autoptr(GArray) animations = list_animations(sheet, pet);
    const Animation *idle = &g_array_index(animations, Animation, 0);
    if (idle->count == 0) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("the sheet “%s” has nothing drawn for “%s”"), sheet->file->relative,
                    idle->name);
        return false;
    }
    sheet->ground = lowest_of(sheet, idle);
    describe_shape(draft, sheet, idle->cells[0]);
    for (guint i = 0; i < animations->len; i++) {
        const Animation *animation = &g_array_index(animations, Animation, i);
        draft_progress(draft, (int)i, (int)animations->len);
        if (animation->count == 0) {
            draft_warn(draft, _("the sheet “%s” has nothing drawn for “%s”"), sheet->file->relative,
                       animation->name);
        } else if (!add_clip(draft, sheet, animation, error)) {
            return false;
        }
    }
    if (!peek(pet, "animations") && !add_rest(draft, sheet, idle, error)) {
        return false;
    }
    cast_roles(draft, animations);
    return true;
}

static bool convert_pet(Draft *draft, const Entry *manifest, json_object *pet, GError **error) {
    const Entry *file = find_sheet(manifest, pet, error);
    g_autoptr(Picture) picture = file ? picture_read(file, error) : NULL;
    Sheet sheet = {file, picture};
    draft_take_text(draft, "name", peek_text(pet, "name"));
    draft_take_text(draft, "name", peek_text(pet, "displayName"));
    draft_take_credits(draft, pet);
    return picture && measure_grid(&sheet, pet, error) && convert_sheet(draft, &sheet, pet, error);
}

static bool convert(const Find *find, Draft *draft, GError **error) {
    const Entry *manifest = find_manifest(find->folder);
    g_autoptr(json_object) pet = entry_read_json(manifest, error);
    return pet && convert_pet(draft, manifest, pet, error);
}

const Format CODEX_FORMAT = {"codex", 1, recognise, convert};
