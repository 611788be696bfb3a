#include "platform/providers/survey.h"

/* Far beyond any desktop, and well within what a float holds exactly. */
#define FARTHEST 1e6F

static float factor_of(const Screen *screen) {
    return box_width(screen->bounds) / box_width(screen->logical);
}

Point survey_point_to_desktop(const Desk *desk, Point point, Point near) {
    const Screen *nearest = NULL;
    float least = INFINITY;
    for (const Screen *screen = desk->screens; screen < desk->screens + desk->screen_count;
         screen++) {
        float distance = point_distance(near, box_clamp(screen->logical, near));
        nearest = distance < least ? screen : nearest;
        least = fminf(distance, least);
    }
    if (!nearest) {
        return point;
    }
    float factor = factor_of(nearest);
    return (Point){nearest->bounds.left + roundf((point.x - nearest->logical.left) * factor),
                   nearest->bounds.top + roundf((point.y - nearest->logical.top) * factor)};
}

/* By the screen that has its centre. */
static Box box_to_desktop(const Desk *desk, Box box) {
    Point from = survey_point_to_desktop(desk, (Point){box.left, box.top}, box_centre(box));
    Point to = survey_point_to_desktop(desk, (Point){box.right, box.bottom}, box_centre(box));
    return (Box){from.x, from.y, to.x, to.y};
}

/* One box cannot be right on two screens of unlike scale, so it is kept to the one with its centre.
 */
static Box frame_to_desktop(const Desk *desk, Box frame, float *factor) {
    Box mapped = box_to_desktop(desk, frame);
    const Screen *own = desk_screen_nearest(desk, box_centre(mapped));
    *factor = own ? factor_of(own) : 1;
    for (const Screen *other = desk->screens; other < desk->screens + desk->screen_count; other++) {
        if (own && box_overlaps(frame, other->logical) &&
            fabsf(factor_of(other) - *factor) > 0.01F) {
            Point from = box_clamp(own->bounds, (Point){mapped.left, mapped.top});
            Point to = box_clamp(own->bounds, (Point){mapped.right, mapped.bottom});
            return (Box){from.x, from.y, to.x, to.y};
        }
    }
    return mapped;
}

void survey_fill_desk(const Survey *survey, Desk *desk) {
    desk->window_count = 0;
    for (int i = 0; i < survey->window_count; i++) {
        DeskWindow window = survey->windows[i].window;
        Box trim = window.trim;
        float factor = 1;
        window.frame = frame_to_desktop(desk, window.frame, &factor);
        window.trim =
            (Box){trim.left * factor, trim.top * factor, trim.right * factor, trim.bottom * factor};
        if (survey->windows[i].is_in_view) {
            desk->windows[desk->window_count++] = window;
        }
    }
    for (Screen *screen = desk->screens; screen < desk->screens + desk->screen_count; screen++) {
        for (int i = 0; i < survey->work_area_count; i++) {
            Box work = box_to_desktop(desk, survey->work_areas[i]);
            Point from = box_clamp(screen->bounds, (Point){work.left, work.top});
            Point to = box_clamp(screen->bounds, (Point){work.right, work.bottom});
            screen->work = box_contains(work, box_centre(screen->bounds))
                               ? (Box){from.x, from.y, to.x, to.y}
                               : screen->work;
        }
    }
}

void survey_scale_screens(const Survey *survey, Desk *desk) {
    float right = 0;
    for (int i = 0; i < desk->screen_count; i++) {
        right = fmaxf(right, desk->screens[i].bounds.right);
    }
    float factor = survey->extent.right > 0 && right > 0 ? survey->extent.right / right : 1;
    for (Screen *screen = desk->screens; screen < desk->screens + desk->screen_count; screen++) {
        Box box = screen->bounds;
        screen->logical =
            (Box){box.left * factor, box.top * factor, box.right * factor, box.bottom * factor};
    }
}

static bool is_sane(Box box) {
    return box.left > -FARTHEST && box.top > -FARTHEST && box.right < FARTHEST &&
           box.bottom < FARTHEST && box.left < box.right && box.top < box.bottom;
}

static bool windows_equal(const ProvidedWindow *first, const ProvidedWindow *second) {
    const DeskWindow *a = &first->window;
    const DeskWindow *b = &second->window;
    return first->is_in_view == second->is_in_view && a->id == b->id && a->kind == b->kind &&
           box_equals(a->frame, b->frame) && a->is_focused == b->is_focused &&
           a->is_fullscreen == b->is_fullscreen && a->wants_attention == b->wants_attention &&
           a->pid == b->pid && a->programs[0] == b->programs[0] &&
           a->programs[1] == b->programs[1] && box_equals(a->trim, b->trim);
}

bool surveys_equal(const Survey *a, const Survey *b) {
    bool are_equal = a->window_count == b->window_count &&
                     a->work_area_count == b->work_area_count && box_equals(a->extent, b->extent);
    for (int i = 0; are_equal && i < a->window_count; i++) {
        are_equal = windows_equal(&a->windows[i], &b->windows[i]);
    }
    for (int i = 0; are_equal && i < a->work_area_count; i++) {
        are_equal = box_equals(a->work_areas[i], b->work_areas[i]);
    }
    return are_equal;
}

const ProvidedWindow *survey_window(const Survey *survey, uint32_t id) {
    for (int i = 0; i < survey->window_count; i++) {
        if (survey->windows[i].window.id == id) {
            return &survey->windows[i];
        }
    }
    return NULL;
}

bool survey_has_moves(const Survey *before, const Survey *after) {
    for (int i = 0; i < after->window_count; i++) {
        const ProvidedWindow *now = &after->windows[i];
        const ProvidedWindow *then = now->is_in_view ? survey_window(before, now->window.id) : NULL;
        if (then && !box_equals(then->window.frame, now->window.frame)) {
            return true;
        }
    }
    return false;
}

void survey_keep_sane(const Survey *survey, Survey *kept) {
    kept->window_count = kept->work_area_count = 0;
    kept->extent = is_sane(survey->extent) ? survey->extent : (Box){0};
    for (int i = 0; i < survey->window_count; i++) {
        if (is_sane(survey->windows[i].window.frame)) {
            kept->windows[kept->window_count++] = survey->windows[i];
        }
    }
    for (int i = 0; i < survey->work_area_count; i++) {
        if (is_sane(survey->work_areas[i])) {
            kept->work_areas[kept->work_area_count++] = survey->work_areas[i];
        }
    }
}
