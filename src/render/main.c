/* perch-render: a still or a contact sheet. `perch render` checks the options and runs this, so
 * that the command which every hook starts need not load cairo. */
#include <cairo.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/geometry.h"
#include "core/mood.h"
#include "figure/figure.h"

/* Shares of the figure's size: a still's side, and how far down it the feet are. */
#define CELL_SIDE 1.5
#define CELL_GROUND 1.38
#define CAPTION_HEIGHT 24
/* A loop's first frame is where it rests; a little later it is most itself. */
#define TELLING_FRAME 4

typedef struct Sheet {
    cairo_t *cr;
    Renderer *renderer;
    int size;
    int side;
} Sheet;

static Pose pose_of(Mood mood) {
    Pose pose = mood_posture(mood);
    mood_add_loop(mood, TELLING_FRAME, 1, &pose);
    return pose;
}

static void draw_figure(const Sheet *sheet, const Pose *pose, Look look, int left, int top) {
    FigureFrame frame = figure_draw(sheet->renderer, pose, (FigureStyle){look, sheet->size});
    cairo_surface_t *image =
        cairo_image_surface_create_for_data((unsigned char *)frame.pixels, CAIRO_FORMAT_ARGB32,
                                            frame.width, frame.height, frame.stride * 4);
    int x = left + sheet->side / 2 - frame.origin_x;
    int y = top + (int)(sheet->size * CELL_GROUND) - frame.origin_y;
    cairo_set_source_surface(sheet->cr, image, x, y);
    cairo_paint(sheet->cr);
    cairo_surface_destroy(image);
}

static void draw_cell(const Sheet *sheet, int column, int row, const Pose *pose, Look look,
                      const char *caption) {
    cairo_t *cr = sheet->cr;
    int left = column * sheet->side;
    int top = row * (sheet->side + CAPTION_HEIGHT);
    double grey = row % 2 ? 0.13 : 0.95;
    cairo_set_source_rgb(cr, grey, grey, grey + 0.03);
    cairo_rectangle(cr, left, top, sheet->side, sheet->side + CAPTION_HEIGHT);
    cairo_fill(cr);
    draw_figure(sheet, pose, look, left, top);

    cairo_text_extents_t text;
    cairo_set_font_size(cr, fmin(13, sheet->side / 6.0));
    cairo_text_extents(cr, caption, &text);
    cairo_set_source_rgb(cr, 0.52, 0.52, 0.58);
    cairo_move_to(cr, left + (sheet->side - text.width) / 2, top + sheet->side + 12);
    cairo_show_text(cr, caption);
}

enum {
    SHEET_COLUMNS = 6,
    SHEET_ROWS = 3
};

static void draw_sheet(const Sheet *sheet, Look look) {
    static const struct {
        const char *caption;
        Pose pose;
    } MOVES[] = {
        {"turning left", {{[POSE_YAW] = -0.52F, [POSE_GAZE_X] = -0.6F}}},
        {"blinking", {{[POSE_LIDS] = 1}}},
        {"flying",
         {{[POSE_YAW] = 0.45F,
           [POSE_ROLL] = 0.15F,
           [POSE_AIRBORNE] = 1,
           [POSE_RISE] = 0.2F,
           [POSE_WING_LEFT] = 1.9F,
           [POSE_WING_RIGHT] = 1.9F}}},
    };
    _Static_assert(MOOD_COUNT + LENGTH_OF(MOVES) + LOOK_COUNT == SHEET_COLUMNS * SHEET_ROWS,
                   "the sheet is full");
    for (int cell = 0; cell < SHEET_COLUMNS * SHEET_ROWS; cell++) {
        int column = cell % SHEET_COLUMNS;
        int row = cell / SHEET_COLUMNS;
        int move = cell - MOOD_COUNT;
        int other = move - LENGTH_OF(MOVES);
        if (move < 0) {
            Pose pose = pose_of((Mood)cell);
            draw_cell(sheet, column, row, &pose, look, mood_name((Mood)cell));
        } else if (other < 0) {
            draw_cell(sheet, column, row, &MOVES[move].pose, look, MOVES[move].caption);
        } else {
            Pose pose = {{[POSE_YAW] = 0.3F - 0.12F * (float)other}};
            draw_cell(sheet, column, row, &pose, (Look)other, LOOK_NAMES[other]);
        }
    }
}

int main(int argc, char **argv) {
    Mood mood = MOOD_IDLE;
    Look look = LOOK_SUNNY;
    int size = argc == 5 ? (int)strtol(argv[2], NULL, 10) : 0;
    bool is_sheet = argc == 5 && strcmp(argv[4], "sheet") == 0;
    if (size <= 0 || !look_from_name(argv[3], &look) ||
        !(is_sheet || mood_from_name(argv[4], &mood))) {
        fputs("perch: this is a part of Perch; use `perch render`\n", stderr);
        return 2;
    }

    int side = (int)(size * CELL_SIDE);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, is_sheet ? SHEET_COLUMNS * side : side,
                                   is_sheet ? SHEET_ROWS * (side + CAPTION_HEIGHT) : side);
    Sheet sheet = {cairo_create(surface), renderer_new(), size, side};
    if (is_sheet) {
        draw_sheet(&sheet, look);
    } else {
        Pose pose = pose_of(mood);
        draw_figure(&sheet, &pose, look, 0, 0);
    }

    errno = 0;
    cairo_status_t status = cairo_surface_write_to_png(surface, argv[1]);
    if (status != CAIRO_STATUS_SUCCESS) {
        fprintf(stderr, "perch: cannot write the picture: %s; check the path after --out\n",
                errno ? strerror(errno) : cairo_status_to_string(status));
    }
    renderer_free(sheet.renderer);
    cairo_destroy(sheet.cr);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ? 0 : 1;
}
