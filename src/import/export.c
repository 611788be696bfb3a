#include "import/export.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <webp/encode.h>

#include "core/cycles.h"
#include "core/mood.h"
#include "figure/figure.h"
#include "import/codex_sheet.h"
#include "import/error.h"
#include "import/pictures.h"
#include "ipc/fields.h"
#include "pack/pack.h"

/* It leaves room in a cell for raised wings, props and the jump. */
#define BIRD_SIZE 116
#define GROUND 198
/* pet.json's `generator`, by which an earlier export is known. */
#define GENERATOR "perch"

static void pose_idle(int frame, Pose *pose) {
    static const struct {
        int breath;
        float lids;
    } FRAMES[] = {{0}, {5, 0.5F}, {7, 1}, {10, 0.3F}, {15}, {18}};
    cycle_add_breath(FRAMES[frame].breath, 1.5F, pose);
    pose->channel[POSE_LIDS] = FRAMES[frame].lids;
}

static void pose_running(int frame, float facing, Pose *pose) {
    *pose = (Pose){{[POSE_YAW] = facing * 0.6F,
                    [POSE_ROLL] = facing * 0.07F,
                    [POSE_BOB] = 0.07F,
                    [POSE_WING_LEFT] = 0.45F,
                    [POSE_WING_RIGHT] = 0.45F,
                    [POSE_CREST_SWAY] = -facing * 0.2F}};
    cycle_add_gait(frame * GAIT_FRAMES / CODEX_COLUMNS, facing, 1, pose);
}

static void pose_right(int frame, Pose *pose) {
    pose_running(frame, 1, pose);
}

static void pose_left(int frame, Pose *pose) {
    pose_running(frame, -1, pose);
}

static void pose_jump(int frame, Pose *pose) {
    static const struct {
        float rise;
        float squash;
        float wings;
    } FRAMES[] = {{0, 0.16F, 0.1F},
                  {0.4F, -0.09F, 1.2F},
                  {0.7F, -0.02F, 2},
                  {0.35F, -0.05F, 1.5F},
                  {0, 0.08F, 0.4F}};
    *pose = (Pose){{[POSE_RISE] = FRAMES[frame].rise,
                    [POSE_SQUASH] = FRAMES[frame].squash,
                    [POSE_WING_LEFT] = FRAMES[frame].wings,
                    [POSE_WING_RIGHT] = FRAMES[frame].wings,
                    [POSE_BEAK] = FRAMES[frame].rise},
                   EYES_HAPPY};
}

static void pose_sob(int frame, Pose *pose) {
    float phase = TURN * (float)frame / CODEX_COLUMNS;
    pose->channel[POSE_SQUASH] += 0.035F * (1 - cosf(phase));
    pose->channel[POSE_LIDS] += 0.2F * (1 - cosf(phase));
    pose->channel[POSE_ROLL] += 0.03F * sinf(phase);
}

static void pose_look(int frame, Pose *pose) {
    float right = sinf(TURN * (float)frame / CODEX_LOOKS);
    float up = cosf(TURN * (float)frame / CODEX_LOOKS);
    *pose = (Pose){{[POSE_GAZE_X] = right,
                    [POSE_GAZE_Y] = up,
                    [POSE_YAW] = right * 0.42F,
                    [POSE_PITCH] = -up * 0.22F}};
}

/* Each row plays its mood's loop, and then has its own say. */
static const struct {
    Mood mood;
    void (*adjust)(int frame, Pose *pose);
} ROWS[] = {
    [CODEX_IDLE] = {MOOD_IDLE, pose_idle},
    [CODEX_RUNNING_RIGHT] = {MOOD_IDLE, pose_right},
    [CODEX_RUNNING_LEFT] = {MOOD_IDLE, pose_left},
    [CODEX_WAVING] = {MOOD_GREETING},
    [CODEX_JUMPING] = {MOOD_IDLE, pose_jump},
    [CODEX_FAILED] = {MOOD_SAD, pose_sob},
    [CODEX_WAITING] = {MOOD_ASKING},
    [CODEX_RUNNING] = {MOOD_CODING},
    [CODEX_REVIEW] = {MOOD_SEARCHING},
    [CODEX_LOOK] = {MOOD_IDLE, pose_look},
};

static Pose pose_of(CodexRow row, int frame) {
    Mood mood = ROWS[row].mood;
    Pose pose = mood_posture(mood);
    /* A loop starts at rest, and so would each of a few even frames if they began there. */
    float share = ((float)frame + 0.5F) / (float)CODEX_STATES[row].count;
    if (mood_loop_frames(mood) > 0) {
        mood_add_loop(mood, (int)(share * (float)mood_loop_frames(mood)), 1, &pose);
    }
    if (ROWS[row].adjust) {
        ROWS[row].adjust(frame, &pose);
    }
    return pose;
}

static void draw_cell(Renderer *renderer, const Picture *cell, const Pose *pose, Look look) {
    Scene scene;
    scene_build(&scene, pose, (FigureStyle){look, BIRD_SIZE, STAGE_ADULT});
    scene.shadow_opacity = 0;
    FigureFrame frame = renderer_draw(renderer, &scene, BIRD_SIZE);
    g_autoptr(Picture) bird =
        picture_from_argb(frame.pixels, frame.width, frame.height, frame.stride);
    int left = CODEX_CELL_WIDTH / 2 - frame.origin_x;
    int top = GROUND - frame.origin_y;
    Picture from = picture_part(bird, MAX(-left, 0), MAX(-top, 0), bird->width, bird->height);
    Picture to = picture_part(cell, MAX(left, 0), MAX(top, 0), from.width, from.height);
    picture_put(&to, &from);
}

static GBytes *draw_sheet(Look look) {
    g_autoptr(Picture) sheet =
        picture_new(CODEX_COLUMNS * CODEX_CELL_WIDTH, CODEX_ROWS * CODEX_CELL_HEIGHT);
    Renderer *renderer = renderer_new();
    for (CodexRow row = CODEX_IDLE; row <= CODEX_LOOK; row++) {
        for (int frame = 0; frame < CODEX_STATES[row].count; frame++) {
            Pose pose = pose_of(row, frame);
            Picture cell = picture_part(sheet, frame % CODEX_COLUMNS * CODEX_CELL_WIDTH,
                                        ((int)row + frame / CODEX_COLUMNS) * CODEX_CELL_HEIGHT,
                                        CODEX_CELL_WIDTH, CODEX_CELL_HEIGHT);
            draw_cell(renderer, &cell, &pose, look);
        }
    }
    renderer_free(renderer);
    uint8_t *webp = NULL;
    size_t size =
        WebPEncodeLosslessRGBA(sheet->pixels, sheet->width, sheet->height, sheet->stride, &webp);
    return size > 0 ? g_bytes_new_with_free_func(webp, size, WebPFree, webp) : NULL;
}

static GBytes *describe(void) {
    g_autoptr(json_object) pet = json_object_new_object();
    put_text(pet, "id", "perch");
    put_text(pet, "displayName", "Perch");
    put_text(pet, "description", _("A small bird that keeps an eye on your coding agents."));
    put_int(pet, "spriteVersionNumber", 2);
    put_text(pet, "spritesheetPath", CODEX_SHEET);
    put_text(pet, "license", "MIT");
    put_text(pet, "generator", GENERATOR);
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED;
    char *text = g_strconcat(json_object_to_json_string_ext(pet, style), "\n", NULL);
    return g_bytes_new_take(text, strlen(text));
}

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_lstat(path, &(GStatBuf){0}) == 0;
}

static bool is_earlier_export(const char *manifest) {
    g_autoptr(json_object) pet = pack_read_manifest(manifest, NULL);
    return strcmp(peek_text(pet, "generator"), GENERATOR) == 0;
}

static bool save(const char *path, GBytes *bytes, GError **error) {
    return g_file_set_contents_full(
        path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

bool export_codex_pet(const char *folder, Look look, GError **error) {
    g_autofree char *manifest_path = g_build_filename(folder, CODEX_MANIFEST, NULL);
    g_autofree char *sheet_path = g_build_filename(folder, CODEX_SHEET, NULL);
    bool is_taken =
        holds(folder, CODEX_MANIFEST) || holds(folder, CODEX_SHEET) || holds(folder, CODEX_AVATAR);
    if (is_taken && !is_earlier_export(manifest_path)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” holds a pet that Perch did not make; name another folder"), folder);
        return false;
    }
    g_autoptr(GBytes) manifest = describe();
    g_autoptr(GBytes) sheet = draw_sheet(look);
    if (!sheet || g_mkdir_with_parents(folder, 0777) != 0) {
        return import_fail_to_write(folder, g_strerror(sheet ? errno : ENOMEM), error);
    }
    /* The manifest goes first, so that an export that was killed can be done again. */
    bool is_saved = save(manifest_path, manifest, error) && save(sheet_path, sheet, error);
    if (!is_saved && !is_taken) {
        g_remove(manifest_path);
    }
    return is_saved;
}
