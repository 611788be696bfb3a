/* A posed figure as a list of solids and painted marks: what every renderer draws.
 *
 * The view is orthographic, in figure units: x right, y up, z toward the viewer. */
#pragma once

#include <stdbool.h>

#include "core/look.h"
#include "core/meal.h"
#include "core/pose.h"
#include "core/sessions.h"
#include "core/unlocks.h"
#include "figure/transform.h"

#define SCENE_MAX_PARTS 128
#define SCENE_MAX_MARKS 24
#define AURA_HALF_WIDTH 1.55F
#define AURA_HALF_HEIGHT 1.36F
#define AURA_CORE 0.6F

typedef struct FigureStyle {
    Look look;
    int size; /* POSE_HEIGHT in pixels. */
    LifeStage stage;
    Accessory accessory;
    Tone aura;
    Gear gear;
} FigureStyle;

typedef struct Rgb {
    float r;
    float g;
    float b;
} Rgb;

/* Shade is a colour of its own, since a darkened one turns grey. */
typedef struct Paint {
    Rgb lit;
    Rgb shade;
    float gloss;
} Paint;

typedef enum PartKind {
    PART_BLOB,  /* The unit sphere, tapered and bent along its y axis. */
    PART_BODY,  /* A blob that carries the marks. */
    PART_EYE,   /* A blob with a wet finish. */
    PART_PLATE, /* The square from -1 to 1 in its xy plane, with round corners and edges. */
    PART_ROD,   /* From -1 to 1 on its y axis, with round ends. Its x axis gives the radius. */
    PART_SHELL, /* The near side of a blob, up to a zigzag rim. */
} PartKind;

typedef struct Part {
    PartKind kind;
    Transform place;
    float taper;   /* The share by which it widens toward +y. */
    float bend;    /* How far both ends curve toward +x, in half widths. A rod's shape stays
                    * straight, but it is lit as if its ends turned away from +x by this angle. */
    float contact; /* 0 to 1: the shade it casts on what lies behind it. */
    Paint paint;
    /* A shell ends at y = height + tooth * zigzag(teeth * x / (|x| + |z|)), where zigzag is 1 at
     * whole numbers and -1 halfway between. */
    struct Rim {
        float height;
        float tooth;
        float teeth;
    } rim;
} Part;

typedef enum MarkKind {
    MARK_SPOT,   /* An ellipse; `weight` is the share of its radius that fades. */
    MARK_CURVE,  /* A stroke across the width, whose middle rises by `height`. */
    MARK_SPIRAL, /* A stroke of two turns. */
    MARK_HEART,
} MarkKind;

/* Painted on the front of the body's unit sphere, so that it slides round as the body turns. */
typedef struct Mark {
    MarkKind kind;
    float x;
    float y;
    float width; /* From the middle, as is the height. */
    float height;
    float angle;
    float weight; /* Half the thickness of a stroke. */
    float opacity;
    Paint paint;
} Mark;

typedef struct Scene {
    Part parts[SCENE_MAX_PARTS]; /* Back to front. */
    int part_count;
    Mark marks[SCENE_MAX_MARKS]; /* Bottom to top. */
    int mark_count;
    Rgb contact_tint;
    float shadow_width; /* On the ground, from the middle. */
    float shadow_opacity;
    /* An ellipse of light behind it all, which fades from AURA_CORE of its radii outward. */
    Rgb aura_colour;
    float aura_opacity;
    float aura_height; /* Of its centre. */
} Scene;

/* A Food, or an orb. */
typedef int Item;
#define ITEM_FIRST_ORB (FOOD_FILE + 1)
#define ITEM_COUNT (ITEM_FIRST_ORB + 4)

/* Food stands on the origin, and an orb is centred on it. */
void scene_build_item(Scene *scene, Item item);
void scene_build(Scene *scene, const Pose *pose, FigureStyle style);
