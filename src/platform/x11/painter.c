#include "platform/x11/painter.h"

#include "platform/x11/sprite_list.h"

/* The pixels that could be painted for the cost of one more request. */
#define REQUEST_AREA 2000

static void free_scratch(const Painter *painter) {
    if (painter->scratch_size.x > 0) {
        xcb_render_free_picture(painter->xcb, painter->scratch);
        xcb_free_pixmap(painter->xcb, painter->scratch_pixmap);
    }
}

void painter_init(Painter *painter, const Images *images, xcb_window_t window, bool blends,
                  const GArray *shown) {
    xcb_connection_t *xcb = images->connection->xcb;
    *painter = (Painter){images, xcb, window, shown, g_array_new(false, false, sizeof(Box))};
    painter->picture = xcb_generate_id(xcb);
    painter->scratch_pixmap = xcb_generate_id(xcb);
    painter->scratch = xcb_generate_id(xcb);
    xcb_render_create_picture(xcb, painter->picture, window,
                              blends ? images->argb_format : images->root_format, 0, NULL);
}

void painter_finish(Painter *painter) {
    free_scratch(painter);
    xcb_render_free_picture(painter->xcb, painter->picture);
    g_array_unref(painter->damage);
}

static float area_of(Box box) {
    return box_width(box) * box_height(box);
}

/* Boxes are joined only where one is less to paint than two. In a pile all would be one. */
void painter_add_damage(Painter *painter, Box box) {
    GArray *boxes = painter->damage;
    for (guint i = 0; i < boxes->len; i++) {
        Box *other = &g_array_index(boxes, Box, i);
        if (box_overlaps(box, *other) &&
            area_of(box_union(box, *other)) <= area_of(box) + area_of(*other) + REQUEST_AREA) {
            *other = box_union(box, *other);
            return;
        }
    }
    g_array_append_val(boxes, box);
}

static void draw(const Painter *painter, uint8_t operation, const Sprite *sprite,
                 xcb_render_picture_t onto, Point at, xcb_rectangle_t area) {
    xcb_render_composite(painter->xcb, operation, ((const X11Image *)sprite->image)->picture,
                         XCB_NONE, onto, (int16_t)(area.x - sprite->x),
                         (int16_t)(area.y - sprite->y), 0, 0, (int16_t)at.x, (int16_t)at.y,
                         area.width, area.height);
}

static void ensure_scratch(Painter *painter, xcb_rectangle_t area) {
    Point *size = &painter->scratch_size;
    if (area.width > size->x || area.height > size->y) {
        free_scratch(painter);
        *size = (Point){fmaxf(size->x, area.width), fmaxf(size->y, area.height)};
        xcb_create_pixmap(painter->xcb, 32, painter->scratch_pixmap, painter->window,
                          (uint16_t)size->x, (uint16_t)size->y);
        xcb_render_create_picture(painter->xcb, painter->scratch, painter->scratch_pixmap,
                                  painter->images->argb_format, 0, NULL);
    }
}

static void repaint(Painter *painter, Box box) {
    xcb_rectangle_t area = rectangle_of(box);
    const Sprite *last = NULL;
    int count = 0;
    for (guint i = 0; i < painter->shown->len; i++) {
        if (box_overlaps(box_of(sprite_at(painter->shown, i)), box)) {
            last = sprite_at(painter->shown, i);
            count++;
        }
    }
    if (count == 0) {
        xcb_clear_area(painter->xcb, false, painter->window, area.x, area.y, area.width,
                       area.height);
        return;
    }
    /* Outside its edges a picture is clear, so copying it also wipes what was there. */
    if (count == 1) {
        draw(painter, XCB_RENDER_PICT_OP_SRC, last, painter->picture, (Point){area.x, area.y},
             area);
        return;
    }
    ensure_scratch(painter, area);
    uint8_t operation = XCB_RENDER_PICT_OP_SRC;
    for (guint i = 0; i < painter->shown->len; i++) {
        if (box_overlaps(box_of(sprite_at(painter->shown, i)), box)) {
            draw(painter, operation, sprite_at(painter->shown, i), painter->scratch, (Point){0},
                 area);
            operation = XCB_RENDER_PICT_OP_OVER;
        }
    }
    xcb_render_composite(painter->xcb, XCB_RENDER_PICT_OP_SRC, painter->scratch, XCB_NONE,
                         painter->picture, 0, 0, 0, 0, area.x, area.y, area.width, area.height);
}

void painter_repair(Painter *painter) {
    for (guint i = 0; i < painter->damage->len; i++) {
        repaint(painter, g_array_index(painter->damage, Box, i));
    }
    g_array_set_size(painter->damage, 0);
}

void painter_repaint_all(Painter *painter) {
    for (guint i = 0; i < painter->shown->len; i++) {
        repaint(painter, box_of(sprite_at(painter->shown, i)));
    }
}
