#include "ui/icons.h"

#include <string.h>

#define GRID 24.0F
#define LINE_WIDTH 2.1F

typedef enum Hue {
    GREY,
    RED,
    ORANGE,
    GOLD,
    GREEN,
    TEAL,
    BLUE,
    VIOLET,
    PINK
} Hue;

/* On dark, then on light. */
static const uint32_t HUES[][2] = {
    [GREY] = {0xc9c9d9, 0x5c5b70}, [RED] = {0xff7479, 0xe03a44},    [ORANGE] = {0xffa057, 0xe56a10},
    [GOLD] = {0xffcb47, 0xd18a00}, [GREEN] = {0x55dd92, 0x18a058},  [TEAL] = {0x4fd8d2, 0x0b9a9a},
    [BLUE] = {0x6fb1ff, 0x2874e8}, [VIOLET] = {0xb79bff, 0x7a52e0}, [PINK] = {0xff93bd, 0xdf4587},
};

/* Paths on a grid of 24, with SVG's M, L, C and Z, and also "O x y radius" for a circle and
 * "A x y radius from to" for an arc, clockwise in degrees. */
struct Icon {
    const char *name;
    Hue hue;
    const char *lines;
    const char *fills;
    const char *cuts; /* Thin lines in the colour of the ground. */
    float extra_width;
};

static const Icon ICONS[] = {
    {"", GREY, NULL, "O7.5 7.5 2.8 O16.5 7.5 2.8 O7.5 16.5 2.8 O16.5 16.5 2.8"},
    {"everyday", ORANGE, "A16 13.5 3.4 -80 80 M8 3.5 L8 6 M12 3 L12 6",
     "M4.5 9.5 L15.5 9.5 L15.5 16 C15.5 18.5 13.5 20 11.5 20 L8.5 20 C6.5 20 4.5 18.5 4.5 16 Z"},
    {"ask", GREEN, "M7.8 8.3 A12 8.3 4.2 180 410 C13 12.8 12 13.3 12 15.3", "O12 20 1",
     .extra_width = 0.9F},
    {"talk", BLUE, NULL,
     "M7 4 L17 4 C19.5 4 21 5.5 21 8 L21 13 C21 15.5 19.5 17 17 17 L11.5 17 L6.5 21 L6.5 17 C4.3 "
     "16.7 3 15.3 3 13 L3 8 C3 5.5 4.5 4 7 4 Z",
     "O8 10.5 0.3 O12 10.5 0.3 O16 10.5 0.3"},
    {"eye", TEAL, "M2.5 12 C7 4 17 4 21.5 12 C17 20 7 20 2.5 12 Z", "O12 12 3.2"},
    {"region", VIOLET, "M4 9 L4 4 L9 4 M15 4 L20 4 L20 9 M20 15 L20 20 L15 20 M9 20 L4 20 L4 15",
     "O12 12 2.6"},
    {"remark", GOLD, "M9.7 18.3 L14.3 18.3 M10.7 21.3 L13.3 21.3",
     "M9.5 15 C9.5 13.5 6 12.5 6 8.8 A12 8.8 6 180 360 C18 12.5 14.5 13.5 14.5 15 Z",
     "A12 8.8 3.3 200 270"},
    {"back", GREY, "M11 5.5 L4.5 12 L11 18.5 M5 12 L19.5 12"},
    {"tick", GREEN, "M5.5 12.5 L10 17 L18.5 7.5", .extra_width = 1.8F},
    {"lock", GREY, "M7.5 11 A12 7.5 4.5 180 360 L16.5 11", "M5 11.5 L19 11.5 L19 21 L5 21 Z",
     .extra_width = 0.8F},
    {"streak", ORANGE, NULL,
     "M12 2.5 C13 7 19 9.5 19 15 A12 14.5 7 4 180 C5 12 6 10.5 7.5 9 C8 10.5 8.5 11 9.5 11.5 C9 8 "
     "10 5 12 2.5 Z"},
    {"feed", ORANGE, NULL,
     "M3 12.5 L21 12.5 C21 16 18.5 18.5 16 19.3 L16 20.5 L8 20.5 L8 19.3 C5.5 18.5 3 16 3 12.5 Z "
     "O7.8 8.4 1.5 O12 4.8 1.5 O16.2 8.4 1.5 O12 9.2 0.8"},
    {"seed", GOLD, NULL,
     "M19 3.5 C11 4.5 4.5 9 4.5 15 C4.5 18 7 20.5 10 20.5 C16 20.5 19.5 12 19 3.5 Z",
     "M8 14.5 C9 12 11 10 13.5 8.5 M11.5 17 C13.5 15.5 15 13 15.7 10.5"},
    {"berry", RED, "M7.5 14 C8 10 10 6.5 13 4 C13 8 14.5 11 16.5 14",
     "O7 16.5 3.8 O17 17 3.6 M13 4 C15.5 2 19 2.5 21 5 C18 7 15 6.5 13 4 Z",
     "A7 16.5 2.1 170 230 M14.9 17 A17 17 2.1 180 230", -0.5F},
    {"worm", PINK,
     "M3 18 C6.5 18 5 11.5 8.5 11.5 C12 11.5 10.5 18.5 14.5 18.5 C18.5 18.5 17.5 13 17.8 8",
     "O18 7 3.3", "O16.7 6.5 0.1 O19.5 6.5 0.1", 1.9F},
    {"tricks", GOLD, NULL,
     "M12 3 L14.8 8.9 L21.2 9.7 L16.5 14.1 L17.7 20.5 L12 17.4 L6.3 20.5 L7.5 14.1 L2.8 9.7 L9.2 "
     "8.9 Z"},
    {"stretch", GREEN, "M4.5 4.5 L9 10.5 L15 10.5 L19.5 4.5 M8 21 L12 15 L16 21 M12 11 L12 15",
     "O12 5.3 2.1", .extra_width = 0.4F},
    {"hop", BLUE,
     "M3.5 16 C5 3 16 2.5 18.5 15 M14.3 12 L18.6 15.8 L21.5 10.8 M3.5 20.5 L6.5 20.5 M16 20.5 L21 "
     "20.5"},
    {"spin", VIOLET,
     "A12 12 8 195 335 M19.8 3.8 L19.6 9 L14.5 8.6 M19.73 14.07 A12 12 8 15 155 M4.2 20.2 L4.4 15 "
     "L9.5 15.4"},
    {"sparkle", GOLD, "M19 2.8 L19 7.2 M16.8 5 L21.2 5",
     "M10.5 5 C11.3 10.5 13 12.2 18.5 13 C13 13.8 11.3 15.5 10.5 21 C9.7 15.5 8 13.8 2.5 13 C8 "
     "12.2 9.7 10.5 10.5 5 Z O19 19.5 0.8",
     .extra_width = -0.5F},
    {"wear", PINK, NULL,
     "M12 12 C9 8.5 6 6.5 3.3 6 C2 9.5 2 14.5 3.3 18 C6 17.5 9 15.5 12 12 C15 15.5 18 17.5 20.7 18 "
     "C22 14.5 22 9.5 20.7 6 C18 6.5 15 8.5 12 12 Z O12 12 2.8",
     "A12 12 3.5 140 220 M14.7 9.75 A12 12 3.5 -40 40"},
    {"none", GREY, "O12 12 8.3 M6.2 17.8 L17.8 6.2"},
    {"sprout", GREEN, "M12 21 C12.5 17 12 14 11 12",
     "M11 13 C5.5 14 3 11 3 6.5 C8 6 11 8.5 11 13 Z M12.5 11.5 C12 6.5 15 3.5 21 3.8 C21.3 9 18 "
     "12.3 12.5 11.5 Z"},
    {"scarf", RED, NULL,
     "M4 4.5 C9 6.5 15 6.5 20 4.5 C21 6 21 8.5 20 10 C15 12.3 9 12.3 4 10 C3 8.5 3 6 4 4.5 Z M12.5 "
     "11 L17.5 10 L19.5 20.3 L14.3 21 Z M8 11 L11.5 11.5 L10 18 L6 17 Z",
     "M3.5 11.3 C9 13.5 15 13.5 20.5 11.2 M13 18 L20 17"},
    {"headphones", BLUE, "M4 15 A12 11.5 8 180 360 L20 15",
     "M3.5 13.5 L7.8 13.5 L7.8 20.3 L6 20.3 C4.5 20.3 3.5 19 3.5 17.5 Z M20.5 13.5 L16.2 13.5 "
     "L16.2 20.3 L18 20.3 C19.5 20.3 20.5 19 20.5 17.5 Z"},
    {"crown", GOLD, "M5.5 20 L18.5 20",
     "M3 7.5 L8 11.5 L12 4.5 L16 11.5 L21 7.5 L19 16.5 L5 16.5 Z O3 7 0.8 O12 4.2 0.8 O21 7 0.8"},
    {"pets", TEAL, "M9.5 19 L9.5 21.5 M13.5 19 L13.5 21.5",
     "M2.5 8.5 C5 10.3 8 10.5 10.3 9.5 C10 5.5 12 3.3 14.8 3.3 C17 3.3 18.5 4.5 19.2 6.3 L22 7.7 "
     "L19.5 9 C20.5 15 17 18.5 12 18.5 C6.5 18.5 3.3 14.5 2.5 8.5 Z",
     "O15.7 7.1 0.3 M8 13.3 C10 15.3 13 15 14.3 12.5", -0.5F},
    {"home", GREEN, "M2.8 11.5 L12 3.5 L21.2 11.5",
     "M5.5 10 L12 4.5 L18.5 10 L18.5 20.3 L14.7 20.3 L14.7 14 L9.3 14 L9.3 20.3 L5.5 20.3 Z"},
    {"spawn", TEAL, "M12 4.5 L12 19.5 M4.5 12 L19.5 12", .extra_width = 0.9F},
    {"close", ORANGE, "M6 6 L18 18 M18 6 L6 18", .extra_width = 0.9F},
    {"hide", VIOLET,
     "M3 9 C7.5 16 16.5 16 21 9 M12 14.5 L12 18 M7 13.2 L5.2 16.2 M17 13.2 L18.8 16.2"},
    {"quit", RED, "A12 12.8 8 -52 232 M12 3 L12 11.5", .extra_width = 0.2F},
    {"card", BLUE, NULL,
     "A5 7.5 2.5 180 270 A19 7.5 2.5 270 360 A19 16.5 2.5 0 90 A5 16.5 2.5 90 180 Z",
     "O8.3 10 0.9 M5.7 15.3 C6.5 13.5 10.1 13.5 10.9 15.3 Z M14 9.8 L18.5 9.8 M14 13.8 L17 13.8"},
    {"sessions", GREEN, NULL,
     "A5.5 7 2.5 180 270 A18.5 7 2.5 270 360 A18.5 17 2.5 0 90 A5.5 17 2.5 90 180 Z",
     "M7 9 L10.3 12 L7 15 M12.8 15.2 L17 15.2"},
    {"hatch", GOLD, NULL,
     "M12 2.8 C16 2.8 19.3 9 19.3 14 C19.3 18.5 16 21.2 12 21.2 C8 21.2 4.7 18.5 4.7 14 C4.7 9 8 "
     "2.8 12 2.8 Z",
     "M3.5 13.5 L7.5 11 L10.5 14.3 L13.5 10.7 L16.5 13.8 L20.5 11.5"},
    {"play", ORANGE, "M12 21.5 L12 14.5 C7.5 14 6 10 5.5 3.5 M12 14.5 C16.5 14 18 10 18.5 3.5",
     "M5.5 5 L12 7.5 L18.5 5 L12 8 Z O12 7.8 1.6", .extra_width = 0.5F},
    {"flutter", GOLD, NULL,
     "M3.5 19 C3.5 10 10 4.5 21 3.5 C21 6.5 20 8 18.3 9.3 C18.3 12 17 13.3 14.8 14.3 C14 18 9 19.5 "
     "3.5 19 Z",
     "M19.5 9 L12 10.5 M16 14.2 L9 14.8"},
    {"bouncy", RED, "M2.5 8 C5 10 7 14.5 8 20.5 C9 16.5 10.5 14 12.3 12.3", "O17.3 7.7 4"},
    {"float", BLUE, NULL,
     "O6.5 14.7 3.8 O12 10.8 5.2 O17.7 14.9 3.6 M6.5 14 L17.7 14 L17.7 18.5 L6.5 18.5 Z"},
    {"through", TEAL, "M3 3.5 L4.6 5.1 M9.5 2 L9.5 4 M2 9.5 L4 9.5",
     "M8.5 8.5 L21 13.3 L16.5 15 L20.5 19 L19 20.5 L15 16.5 L13.3 21 Z"},
    {"quiet", VIOLET, NULL,
     "M10 3.5 C7.5 10.5 13.5 16.5 20.5 14 C19.5 18 16 20.7 12 20.7 C7 20.7 3.3 17 3.3 12 C3.3 8 6 "
     "4.5 10 3.5 Z O17.5 6.5 0.8"},
    {"settings", GREY,
     "O12 12 5.2 M12 3.6 L12 6 M12 18 L12 20.4 M3.6 12 L6 12 M18 12 L20.4 12 M6.1 6.1 L7.8 7.8 "
     "M16.2 16.2 L17.9 17.9 M6.1 17.9 L7.8 16.2 M16.2 7.8 L17.9 6.1",
     .extra_width = 1.3F},
    {"screens", BLUE, "M8.5 20.5 L15.5 20.5 M12 17 L12 20", "M3 4.5 L21 4.5 L21 16 L3 16 Z"},
    {"agents", GREEN, NULL, "M3 4.5 L21 4.5 L21 19.5 L3 19.5 Z",
     "M7 9 L10.3 12 L7 15 M12.8 15.3 L17 15.3"},
    {"island", VIOLET, NULL, "A7 12 5 90 270 A17 12 5 270 450 Z", "O7 12 1.3 M11.5 12 L18 12"},
    {"modules", ORANGE, "M17.3 3.5 L17.3 10 M14 6.8 L20.5 6.8",
     "M4 4 L10 4 L10 10 L4 10 Z M4 14 L10 14 L10 20 L4 20 Z M14 14 L20 14 L20 20 L14 20 Z"},
    {"menu", TEAL, NULL,
     "O12 4.5 2.2 O18.5 8.3 2.2 O18.5 15.7 2.2 O12 19.5 2.2 O5.5 15.7 2.2 O5.5 8.3 2.2"},
    {"phrases", PINK, NULL, "A8.5 10.5 6 90 270 A15.5 10.5 6 270 450 L11.5 16.5 L7 20.5 Z",
     "M7.5 8.7 L16.5 8.7 M7.5 12.3 L13.5 12.3"},
    {"timer", VIOLET, "O12 13.3 7.7 M12 13.3 L12 9 M9.7 2.3 L14.3 2.3 M18 7.3 L19.5 5.8"},
    {"bell", ORANGE, "M10.3 20.6 C11.3 21.3 12.7 21.3 13.7 20.6 M12 2.8 L12 4",
     "M4 17 C5.5 15.3 6.3 14 6.3 10 A12 10 5.7 180 360 C17.7 14 18.5 15.3 20 17 Z"},
    {"weather", BLUE, "M12 12 L12 18.5 A9.8 18.5 2.2 0 180 M12 2.3 L12 4",
     "A12 12.5 8.5 180 360 Z"},
    {"update", GREEN, "O12 12 8.7 M12 16.3 L12 8 M8.4 11.4 L12 7.8 L15.6 11.4"},
    {"todo", GREEN,
     "M3.5 7.5 L5.8 9.8 L9.5 5 M13.5 7.5 L20.5 7.5 M3.5 16.5 L5.8 18.8 L9.5 14 "
     "M13.5 16.5 L20.5 16.5"},
    {"festival", RED, "M12 2 L12 5 M9 5 L15 5 M9 18 L15 18 M12 18 L12 22.3",
     "A10 11.5 5.5 90 270 A14 11.5 5.5 270 450 Z",
     "M10.3 7.3 C8.3 9.5 8.3 13.5 10.3 15.7 M13.7 7.3 C15.7 9.5 15.7 13.5 13.7 15.7"},
    {"divination", GOLD, "M9 9 L7 4.3 M12 9 L12 2.3 M15 9 L17 5",
     "M6.5 12 L17.5 12 L16.5 21 L7.5 21 Z", "M12 14.3 L14 16.5 L12 18.7 L10 16.5 Z"},
    {"voice", TEAL, "A12 12 4.5 -45 45 M18.4 5.6 A12 12 9 -45 45",
     "M3 9.5 L6.5 9.5 L11.5 5 L11.5 19 L6.5 14.5 L3 14.5 Z"},
    {"music", PINK, "M9 17.5 L9 6 M19.5 15.5 L19.5 4",
     "O6.3 17.8 2.7 O16.8 15.8 2.7 M9 5.5 L19.5 3.3 L19.5 6.3 L9 8.5 Z"},
    {"music-play", PINK, NULL, "M7.5 5 L19 12 L7.5 19 Z"},
    {"music-pause", PINK, "M8.3 6 L8.3 18 M15.7 6 L15.7 18", .extra_width = 2.2F},
    {"music-next", BLUE, "M18.5 6 L18.5 18", "M5.5 6 L14.5 12 L5.5 18 Z"},
    {"music-previous", BLUE, "M5.5 6 L5.5 18", "M18.5 6 L9.5 12 L18.5 18 Z"},
    {"launch", ORANGE, "M6.5 17.5 L4 20",
     "M20.5 3.5 C20.5 8.5 19 11.5 15.5 14.5 L15 18.5 L12.5 20.5 L11.3 16.3 L7.7 12.7 L3.5 11.5 "
     "L5.5 9 L9.5 8.5 C12.5 5 15.5 3.5 20.5 3.5 Z",
     "O15 9 1.3"},
    {"file", GREEN, NULL, "M5.5 3 L14 3 L18.5 7.5 L18.5 21 L5.5 21 Z", "M9 12 L15 12 M9 16 L15 16"},
    {"link", BLUE, "O12 12 8.5 M3.5 12 L20.5 12 M12 3.5 C7 8 7 16 12 20.5 C17 16 17 8 12 3.5"},
    {"more", GREY, NULL, "O5 12 1.8 O12 12 1.8 O19 12 1.8"},
    {"gauge", TEAL, "A12 14 9 150 390 M12 14 L16 9", "O12 14 1.8"},
    {"start-service", GREEN, NULL, "M7.5 5 L19 12 L7.5 19 Z"},
    {"stop-service", RED, NULL, "M6.5 6.5 L17.5 6.5 L17.5 17.5 L6.5 17.5 Z"},
};

const Icon *icon_named(const char *name) {
    for (int i = 0; name && i < LENGTH_OF(ICONS); i++) {
        if (strcmp(name, ICONS[i].name) == 0) {
            return &ICONS[i];
        }
    }
    return ICONS;
}

uint32_t icon_colour(const Pen *pen, const Icon *icon) {
    return HUES[icon->hue][pen->theme - THEMES];
}

static void trace(cairo_t *cr, const char *path) {
    cairo_new_path(cr);
    while (path && *path) {
        char verb = *path++;
        double at[6];
        for (int i = 0; i < LENGTH_OF(at); i++) {
            at[i] = g_ascii_strtod(path, (char **)&path);
        }
        if (verb == 'M') {
            cairo_move_to(cr, at[0], at[1]);
        } else if (verb == 'L') {
            cairo_line_to(cr, at[0], at[1]);
        } else if (verb == 'C') {
            cairo_curve_to(cr, at[0], at[1], at[2], at[3], at[4], at[5]);
        } else if (verb == 'A') {
            cairo_arc(cr, at[0], at[1], at[2], at[3] * TURN / 360, at[4] * TURN / 360);
        } else if (verb == 'O') {
            cairo_new_sub_path(cr);
            cairo_arc(cr, at[0], at[1], at[2], 0, TURN);
        } else if (verb == 'Z') {
            cairo_close_path(cr);
        }
    }
}

static void stroke(cairo_t *cr, double width) {
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void icon_draw(const Pen *pen, const Icon *icon, Point centre, float size, uint32_t ink,
               uint32_t ground) {
    cairo_t *cr = pen->cr;
    cairo_save(cr);
    cairo_translate(cr, centre.x - size / 2, centre.y - size / 2);
    cairo_scale(cr, size / GRID, size / GRID);
    paint_colour(cr, ink, 1);
    trace(cr, icon->lines);
    stroke(cr, LINE_WIDTH + icon->extra_width);
    trace(cr, icon->fills);
    cairo_fill_preserve(cr);
    /* This rounds the corners. */
    stroke(cr, 1.2);
    paint_colour(cr, ground, 1);
    trace(cr, icon->cuts);
    stroke(cr, 1.5);
    cairo_restore(cr);
}
