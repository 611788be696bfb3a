#include "ui/panel.h"

#include <string.h>

#define GAP 12

Style panel_style(const ModuleHost *host, float scale) {
    IslandTheme theme = (IslandTheme)host->settings->island.theme;
    return (Style){scale,
                   theme == ISLAND_AS_SYSTEM ? host->desktop_is_light : theme == ISLAND_LIGHT};
}

static void draw(void *job) {
    Panel *panel = job;
    panel->drawn = panel->draw(panel->host->typesetter, panel->drawing);
}

static void take(void *job) {
    Panel *panel = job;
    panel_forget(panel);
    panel->image = panel->host->upload(panel->host, panel->drawn);
    panel->shown = g_steal_pointer(&panel->drawing);
    panel->host->redraw(panel->host);
}

void panel_want(Panel *panel, const void *model) {
    if (!panel->drawing && (!panel->shown || memcmp(panel->shown, model, panel->model_size) != 0)) {
        panel->drawing = g_memdup2(model, panel->model_size);
        panel->host->run_text_job(panel->host, draw, take, panel);
    }
}

void panel_show(const Panel *panel, GArray *sprites, int screen, Point corner, float scale,
                int target) {
    float margin = roundf(PANEL_MARGIN * scale);
    if (panel->image) {
        sprites_add(sprites, (Sprite){panel->image, screen, (int)(corner.x - margin),
                                      (int)(corner.y - margin), target});
    }
}

void panel_forget(Panel *panel) {
    panel->host->release(g_steal_pointer(&panel->image));
    g_clear_pointer(&panel->shown, g_free);
}

Point panel_place_beside(const World *world, const Pet *pet, Point size) {
    const Screen *screen = &pet->terrain.screen;
    Point pixels = point_scale(size, screen->scale);
    Box body = box_grow(terrain_body_box(&pet->terrain, pet->body.feet), 2 * GAP * screen->scale);
    Box room = box_grow(screen->work, -GAP * screen->scale);
    float left = pet->body.feet.x < box_centre(room).x ? body.right : body.left - pixels.x;
    Point corner = {clamp(left, room.left, room.right - pixels.x),
                    clamp(box_centre(body).y - pixels.y / 2, room.top, room.bottom - pixels.y)};
    Box island = world->crowd.island;
    if (box_width(island) > 0 &&
        box_overlaps(island, (Box){corner.x, corner.y, corner.x + pixels.x, corner.y + pixels.y})) {
        island = box_grow(island, GAP * screen->scale);
        corner.y =
            box_centre(island).y < box_centre(room).y ? island.bottom : island.top - pixels.y;
    }
    return (Point){roundf(corner.x), roundf(corner.y)};
}
