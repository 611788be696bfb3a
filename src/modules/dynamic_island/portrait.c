#include "modules/dynamic_island/portrait.h"

#include <string.h>

#include "figure/flat/flat.h"
#include "pack/costume.h"

#define SIDE 34
#define RADIUS 11.5F
#define FIGURE_SIZE 28
#define BREATHS 5
/* A pet this far off, in points, has the head fully turned. */
#define FULL_TURN_DISTANCE 200
#define EYE_STEPS 4
#define HEAD_STEPS 16
#define MOST_YAW (PI / 9)
#define MOST_PITCH (PI / 15)

/* The height that is framed at each stage, as a share of the size. */
static const float EYE_LINES[STAGE_COUNT] = {0.5F, 0.53F, 0.53F, 0.59F, 0.58F};

/* The face alone: the stance is left out, so that it stays framed however the pet slumps. */
static void draw_face(const Pen *pen, const Likeness *likeness) {
    Point head = {(float)likeness->head[0] / HEAD_STEPS, (float)likeness->head[1] / HEAD_STEPS};
    Pose pose = mood_posture(likeness->mood);
    pose.prop = PROP_NONE;
    pose.channel[POSE_SQUASH] = pose.channel[POSE_BOB] = pose.channel[POSE_ROLL] = 0;
    pose.channel[POSE_YAW] = head.x * MOST_YAW;
    pose.channel[POSE_PITCH] = -head.y * MOST_PITCH;
    pose.channel[POSE_GAZE_X] = (float)likeness->eyes[0] / EYE_STEPS / 2;
    pose.channel[POSE_GAZE_Y] = (float)likeness->eyes[1] / EYE_STEPS / 2;

    Renderer *renderer = likeness->is_flat ? flat_renderer_new() : renderer_new();
    int size = (int)roundf(FIGURE_SIZE * pen->scale);
    FigureFrame frame = figure_draw(
        renderer, &pose, (FigureStyle){likeness->look, size, likeness->stage, likeness->accessory});
    cairo_arc(pen->cr, 0, 0, RADIUS, 0, TURN);
    cairo_clip(pen->cr);
    cairo_scale(pen->cr, 1 / pen->scale, 1 / pen->scale);
    float eye_line = EYE_LINES[likeness->stage] + head.y * 0.08F;
    paint_figure(pen->cr, frame,
                 (Point){-roundf(head.x * (float)size * 0.05F), roundf((float)size * eye_line)});
    renderer_free(renderer);
}

static cairo_surface_t *draw(const Likeness *likeness, const Costume *costume) {
    float scale = likeness->style.scale;
    int half = (int)roundf(SIDE * scale / 2);
    Pen pen = {paint_begin(2 * half, 2 * half, scale), NULL, &THEMES[likeness->style.is_light],
               scale};
    cairo_translate(pen.cr, (float)half / scale, (float)half / scale);
    /* Opaque behind it, since without a compositor nothing can be faint. */
    pen_fill(&pen, box_around((Point){0, 0}, SIDE / 2.0F), SIDE, pen.theme->paper);
    cairo_arc(pen.cr, 0, 0, likeness->has_face ? RADIUS + 3 : 3, 0, TURN);
    paint_colour(pen.cr, pen.theme->tones[likeness->tone],
                 1 - 0.55 * likeness->breath / (BREATHS - 1));
    cairo_set_line_width(pen.cr, likeness->has_face ? 2 : 6);
    cairo_stroke(pen.cr);
    if (likeness->pack_serial) {
        paint_in_circle(pen.cr, costume->portrait, RADIUS);
    } else if (likeness->has_face) {
        draw_face(&pen, likeness);
    }
    return paint_end(pen.cr);
}

/* The eyes jump, and the head follows them on a spring. */
static void turn(Portrait *portrait, Likeness *likeness, const Pet *pet, Point way, Time now) {
    bool holds_still = pet->traits.reduces_motion;
    const float toward[2] = {holds_still ? sign_of(way.x) : way.x, holds_still ? 0 : -way.y};
    Time steps =
        portrait->is_turning ? time_min(now - portrait->stepped_at, SECONDS(2)) / TIME_STEP : 0;
    portrait->is_turning = false;
    portrait->stepped_at = now;
    for (int axis = 0; axis < 2; axis++) {
        Spring *spring = &portrait->turn[axis];
        likeness->eyes[axis] =
            (int)(toward[axis] * EYE_STEPS * 0.999F + sign_of(toward[axis]) * 0.3F);
        float target = (float)likeness->eyes[axis] / EYE_STEPS;
        for (Time i = 0; i < steps; i++) {
            spring_step(spring, target, (SpringFeel){2.6F, 0.75F});
        }
        *spring = holds_still ? (Spring){target} : *spring;
        portrait->is_turning |= spring->value != target;
        likeness->head[axis] = (int)roundf(clamp(spring->value, -1, 1) * HEAD_STEPS);
    }
}

Image *portrait_get(Portrait *portrait, ModuleHost *host, Style style, Tone tone, Point centre) {
    const Pet *pet = world_lead(host->world);
    Time now = host->world->senses.now;
    int phase = (int)(now / TIME_BREATH_FRAME % (4 * (BREATHS - 1))) / 2;
    bool breathes = tone == TONE_WORKING && !host->world->reduces_motion;
    Likeness likeness = {style, tone, breathes ? abs(phase - (BREATHS - 1)) : 0,
                         pet_is_visible(pet)};
    const Costume *costume = costume_of(pet->traits.character);
    if (likeness.has_face && costume) {
        likeness.pack_serial = costume->character.serial;
    } else if (likeness.has_face) {
        Point way = point_scale(point_subtract(pet->body.feet, centre),
                                1 / (FULL_TURN_DISTANCE * style.scale));
        likeness.is_flat = host->settings->renderer == RENDERER_CHOICE_FLAT;
        likeness.look = pet->traits.look;
        likeness.stage = pet_stage(pet, &host->world->senses);
        likeness.accessory = unlocked_accessory(pet->traits.accessory, host->world->senses.level);
        likeness.mood = pet->mind.mood;
        turn(portrait, &likeness, pet, point_limit(way, 1), now);
    }
    portrait->is_turning &= likeness.has_face && !costume;
    for (int i = 0; i < KEPT_PORTRAITS; i++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a scale is never -0 or NaN.
        bool is_same = memcmp(&portrait->likenesses[i], &likeness, sizeof likeness) == 0;
        if (portrait->images[i] && is_same) {
            return portrait->images[i];
        }
    }
    int slot = portrait->next_kept;
    portrait->next_kept = (slot + 1) % KEPT_PORTRAITS;
    host->release(portrait->images[slot]);
    portrait->likenesses[slot] = likeness;
    portrait->images[slot] = host->upload(host, draw(&likeness, costume));
    return portrait->images[slot];
}

void portrait_forget(Portrait *portrait, ModuleHost *host) {
    for (int i = 0; i < KEPT_PORTRAITS; i++) {
        host->release(g_steal_pointer(&portrait->images[i]));
    }
}
