#include "core/crossing.h"

/* In pet sizes. */
#define FIRM_PUSH 0.4F

/* Whether another screen lies that way from the pointer, be there a gap or not. */
static bool has_neighbour(const Pet *pet, const Desk *desk, Point way) {
    Box own = screen_logical(&pet->terrain.screen);
    Point pointer = screen_to_logical(&pet->terrain.screen, pet->grip.samples[0].point);
    for (const Screen *screen = desk->screens; screen < desk->screens + desk->screen_count;
         screen++) {
        Box other = screen_logical(screen);
        bool is_level = way.x != 0 ? pointer.y >= other.top && pointer.y < other.bottom
                                   : pointer.x >= other.left && pointer.x < other.right;
        bool is_beyond = way.x < 0   ? other.right <= own.left
                         : way.x > 0 ? other.left >= own.right
                         : way.y < 0 ? other.bottom <= own.top
                                     : other.top >= own.bottom;
        if (is_level && is_beyond) {
            return true;
        }
    }
    return false;
}

static Point feet_across_borders(const Pet *pet, const Desk *desk) {
    Point wanted = grip_feet(&pet->grip, &pet->terrain);
    Point kept = box_clamp(pet->terrain.arena, wanted);
    Point way = point_subtract(wanted, kept);
    return (Point){way.x != 0 && has_neighbour(pet, desk, (Point){way.x, 0}) ? wanted.x : kept.x,
                   way.y != 0 && has_neighbour(pet, desk, (Point){0, way.y}) ? wanted.y : kept.y};
}

Point crossing_feet(const Pet *pet, const Senses *senses) {
    return senses->only_screen ? box_clamp(pet->terrain.arena, grip_feet(&pet->grip, &pet->terrain))
                               : feet_across_borders(pet, senses->desk);
}

bool crossing_is_barred(const Pet *pet, const Senses *senses) {
    if (!senses->only_screen || pet->body.motion != MOTION_DRAGGED || pet->grip.is_aiming) {
        return false;
    }
    const Screen *nearest = desk_screen_nearest(senses->desk, pet->grip.samples[0].point);
    float push = point_distance(feet_across_borders(pet, senses->desk), pet->body.feet);
    return nearest && (push > FIRM_PUSH * pet->terrain.size ||
                       !box_overlaps(nearest->bounds, pet->terrain.screen.bounds));
}
