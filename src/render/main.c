/* perch-render: a still or a contact sheet. `perch render` checks the options and runs this, so
 * that the command which every hook starts need not load cairo. */
#include <cairo.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/geometry.h"
#include "core/mood.h"
#include "figure/flat/flat.h"
#include "figure/gpu/gpu.h"
#include "language/language.h"

/* Shares of the figure's size: a still's side, and how far down it the feet are. */
#define CELL_SIDE 1.6
#define CELL_GROUND 1.48
#define CAPTION_HEIGHT 24
#define SHEET_COLUMNS 10
#define MOVE_COUNT 6
/* No accessory and no gear need no cell. */
#define SHEET_CELLS                                                                                \
    (MOOD_COUNT + MOVE_COUNT + STAGE_COUNT + ACCESSORY_COUNT - 1 + GEAR_COUNT - 1 + LOOK_COUNT)
#define SHEET_ROWS ((SHEET_CELLS + SHEET_COLUMNS - 1) / SHEET_COLUMNS)
/* A loop's first frame is where it rests; a little later it is most itself. */
#define TELLING_FRAME 4

typedef enum Argument {
    ARGUMENT_OUT = 1,
    ARGUMENT_SIZE,
    ARGUMENT_LOOK,
    ARGUMENT_MOOD, /* Or "sheet". */
    ARGUMENT_STAGE,
    ARGUMENT_RENDERER,
    ARGUMENT_COUNT,
} Argument;

typedef struct Sheet {
    cairo_t *cr;
    Renderer *renderer;
    int side;
    int cells;
} Sheet;

static Pose pose_of(Mood mood) {
    Pose pose = mood_posture(mood);
    mood_add_loop(mood, TELLING_FRAME, 1, &pose);
    return pose;
}

static void draw_figure(const Sheet *sheet, const Pose *pose, FigureStyle style, int left,
                        int top) {
    FigureFrame frame = figure_draw(sheet->renderer, pose, style);
    if (!frame.pixels) {
        fputs(_("perch: the gpu renderer stopped: its context was lost; use --renderer cpu\n"),
              stderr);
        exit(1);
    }
    cairo_surface_t *image =
        cairo_image_surface_create_for_data((unsigned char *)frame.pixels, CAIRO_FORMAT_ARGB32,
                                            frame.width, frame.height, frame.stride * 4);
    int x = left + sheet->side / 2 - frame.origin_x;
    int y = top + (int)(style.size * CELL_GROUND) - frame.origin_y;
    cairo_set_source_surface(sheet->cr, image, x, y);
    cairo_paint(sheet->cr);
    cairo_surface_destroy(image);
}

static void add_cell(Sheet *sheet, Pose pose, FigureStyle style, const char *caption) {
    cairo_t *cr = sheet->cr;
    int row = sheet->cells / SHEET_COLUMNS;
    int left = sheet->cells % SHEET_COLUMNS * sheet->side;
    int top = row * (sheet->side + CAPTION_HEIGHT);
    double grey = row % 2 ? 0.13 : 0.95;
    if (sheet->cells++ % SHEET_COLUMNS == 0) {
        cairo_set_source_rgb(cr, grey, grey, grey + 0.03);
        cairo_rectangle(cr, 0, top, sheet->side * SHEET_COLUMNS, sheet->side + CAPTION_HEIGHT);
        cairo_fill(cr);
    }
    draw_figure(sheet, &pose, style, left, top);

    cairo_text_extents_t text;
    cairo_set_font_size(cr, fmin(13, sheet->side / 6.0));
    cairo_text_extents(cr, caption, &text);
    cairo_set_source_rgb(cr, 0.52, 0.52, 0.58);
    cairo_move_to(cr, left + (sheet->side - text.width) / 2, top + sheet->side + 12);
    cairo_show_text(cr, caption);
}

static void draw_sheet(Sheet *sheet, FigureStyle style) {
    static const struct {
        const char *caption;
        Pose pose;
        Tone aura;
    } MOVES[] = {
        {"mid-spin", {{[POSE_SPIN] = 2.3F, [POSE_WING_LEFT] = 1, [POSE_WING_RIGHT] = 1}}},
        {"flying",
         {{[POSE_YAW] = 0.45F,
           [POSE_ROLL] = 0.15F,
           [POSE_AIRBORNE] = 1,
           [POSE_RISE] = 0.2F,
           [POSE_WING_LEFT] = 1.9F,
           [POSE_WING_RIGHT] = 1.9F}}},
        {"working aura", .aura = TONE_WORKING},
        {"attention aura", .aura = TONE_ATTENTION},
        {"ok aura", .aura = TONE_OK},
        {"danger aura", .aura = TONE_DANGER},
    };
    _Static_assert(LENGTH_OF(MOVES) == MOVE_COUNT, "each move has a cell");
    for (Mood mood = 0; mood < MOOD_COUNT; mood++) {
        add_cell(sheet, pose_of(mood), style, mood_name(mood));
    }
    for (int i = 0; i < LENGTH_OF(MOVES); i++) {
        add_cell(sheet, MOVES[i].pose,
                 (FigureStyle){style.look, style.size, style.stage, .aura = MOVES[i].aura},
                 MOVES[i].caption);
    }
    Pose turned = {{[POSE_YAW] = 0.14F}};
    for (LifeStage stage = 0; stage < STAGE_COUNT; stage++) {
        add_cell(sheet, turned, (FigureStyle){style.look, style.size, stage}, STAGE_NAMES[stage]);
    }
    for (Accessory worn = ACCESSORY_SPROUT; worn < ACCESSORY_COUNT; worn++) {
        LifeStage stage = unlocked_stage(ACCESSORY_LEVELS[worn]);
        add_cell(
            sheet, turned,
            (FigureStyle){style.look, style.size, stage > style.stage ? stage : style.stage, worn},
            ACCESSORY_NAMES[worn]);
    }
    for (Gear gear = GEAR_UMBRELLA; gear < GEAR_COUNT; gear++) {
        add_cell(sheet, turned, (FigureStyle){style.look, style.size, style.stage, .gear = gear},
                 GEAR_NAMES[gear]);
    }
    for (Look look = 0; look < LOOK_COUNT; look++) {
        turned.channel[POSE_YAW] = 0.5F - 0.2F * (float)look;
        add_cell(sheet, turned, (FigureStyle){look, style.size, STAGE_ADULT}, LOOK_NAMES[look]);
    }
}

static bool stage_from_name(const char *name, LifeStage *stage) {
    for (*stage = 0; *stage < STAGE_COUNT; (*stage)++) {
        if (strcmp(name, STAGE_NAMES[*stage]) == 0) {
            return true;
        }
    }
    return false;
}

static Renderer *open_renderer(const char *name) {
    if (strcmp(name, "gpu") != 0) {
        return strcmp(name, "flat") == 0 ? flat_renderer_new() : renderer_new();
    }
    GError *error = NULL;
    GpuRenderer *gpu = gpu_renderer_open(&error);
    if (!gpu) {
        fprintf(stderr, _("perch: the gpu renderer cannot start: %s; use --renderer cpu\n"),
                error->message);
        exit(1);
    }
    return &gpu->renderer;
}

int main(int argc, char **argv) {
    language_start();
    Mood mood = MOOD_IDLE;
    int size = argc == ARGUMENT_COUNT ? (int)strtol(argv[ARGUMENT_SIZE], NULL, 10) : 0;
    FigureStyle style = {.size = size};
    bool is_sheet = argc == ARGUMENT_COUNT && strcmp(argv[ARGUMENT_MOOD], "sheet") == 0;
    if (size <= 0 || !look_from_name(argv[ARGUMENT_LOOK], &style.look) ||
        !stage_from_name(argv[ARGUMENT_STAGE], &style.stage) ||
        !(is_sheet || mood_from_name(argv[ARGUMENT_MOOD], &mood))) {
        fputs(_("perch: this is a part of Perch; use `perch render`\n"), stderr);
        return 2;
    }

    int side = (int)(size * CELL_SIDE);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, is_sheet ? SHEET_COLUMNS * side : side,
                                   is_sheet ? SHEET_ROWS * (side + CAPTION_HEIGHT) : side);
    Sheet sheet = {cairo_create(surface), open_renderer(argv[ARGUMENT_RENDERER]), side};
    if (is_sheet) {
        draw_sheet(&sheet, style);
    } else {
        Pose pose = pose_of(mood);
        draw_figure(&sheet, &pose, style, 0, 0);
    }

    errno = 0;
    cairo_status_t status = cairo_surface_write_to_png(surface, argv[ARGUMENT_OUT]);
    if (status != CAIRO_STATUS_SUCCESS) {
        fprintf(stderr, _("perch: cannot write the picture: %s; check the path after --out\n"),
                errno ? strerror(errno) : cairo_status_to_string(status));
    }
    renderer_free(sheet.renderer);
    cairo_destroy(sheet.cr);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ? 0 : 1;
}
