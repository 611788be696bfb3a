#include "platform/headless/backdrop.h"

#define TITLE_HEIGHT 24
#define LINE_HEIGHT 16

static void fill(cairo_t *cr, Box box, uint32_t colour) {
    cairo_set_source_rgb(cr, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
    cairo_rectangle(cr, box.left, box.top, box_width(box), box_height(box));
    cairo_fill(cr);
}

static void draw_window(cairo_t *cr, const DeskWindow *window) {
    static const uint32_t INKS[] = {0x7f8cc9, 0x5a6180, 0x74b59a, 0x5a6180, 0xc99a74};
    Box frame = window->frame;
    fill(cr, frame, window->kind == WINDOW_MENU ? 0xf4f4f8 : 0x232637);
    if (window->kind != WINDOW_NORMAL) {
        return;
    }
    fill(cr, (Box){frame.left, frame.top, frame.right, frame.top + TITLE_HEIGHT},
         window->is_focused ? 0x4a5078 : 0x383c56);
    fill(cr, (Box){frame.right - 17, frame.top + 8, frame.right - 9, frame.top + 16}, 0x9aa0c4);
    int lines = (int)(box_height(frame) - TITLE_HEIGHT - 20) / LINE_HEIGHT;
    for (int i = 0; i < lines; i++) {
        float top = frame.top + TITLE_HEIGHT + 14 + (float)(i * LINE_HEIGHT);
        float left = frame.left + 14 + (float)(i % 4 == 0 ? 0 : 14);
        float share = 0.25F + (float)((i * 37 + window->id * 11) % 55) / 100;
        fill(cr, (Box){left, top, left + floorf((box_width(frame) - 28) * share), top + 5},
             INKS[i % LENGTH_OF(INKS)]);
    }
}

void backdrop_draw(cairo_t *cr, const Desk *desk, Box bounds) {
    fill(cr, bounds, 0x8fb4d9);
    for (int i = 0; i < desk->window_count; i++) {
        draw_window(cr, &desk->windows[i]);
    }
}
