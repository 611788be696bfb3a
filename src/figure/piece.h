/* The figure as data: solids on bones. */
#pragma once

#include <stddef.h>

#include "core/geometry.h"
#include "figure/palette.h"
#include "figure/rig.h"

/* One solid on a bone. It is turned about `at`, then slid `reach` along its own y axis. */
typedef struct Piece {
    BoneId bone;
    PartKind kind;
    Material material;
    Vec3 radii; /* Zero ends a list. */
    Vec3 at;
    Vec3 turn;
    float reach;
    float taper;
    float bend;
    float contact;
    struct Rim rim;
    /* Makes it a chain of rods along the ellipse of its x and y radii, with z as their radius. */
    struct {
        float from; /* In turns, anticlockwise from the x axis. */
        float to;
        int rods;
    } arc;
} Piece;

// clang-format off
#define BALL(bone, material, radius, x, y, z) \
    {bone, PART_BLOB, material, {radius, radius, radius}, {x, y, z}}
/* From (x, y, z), pointing `angle` anticlockwise from straight up. */
#define STICK(bone, material, radius, length, x, y, z, angle) \
    {bone, PART_ROD, material, {radius, (length) / 2, radius}, {x, y, z}, {0, 0, angle}, \
     (length) / 2}
#define ARC(bone, material, radius, thickness, x, y, z, from, to, rods) \
    {bone, PART_ROD, material, {radius, radius, thickness}, {x, y, z}, .arc = {from, to, rods}}
// clang-format on

/* bird.c */
const Piece *bird_pieces(void);
const Piece *stage_pieces(LifeStage stage);
const Piece *accessory_pieces(Accessory accessory);

/* gear.c */
const Piece *gear_pieces(Gear gear);

/* props.c */
typedef enum Anchor {
    ANCHOR_BESIDE, /* Floating by the head, and facing the viewer. */
    ANCHOR_GROUND,
    ANCHOR_HELD, /* As on the ground, but higher on longer legs. */
    ANCHOR_BODY,
} Anchor;

/* Its pieces are on BONE_PROP, or on BONE_MOVER, which POSE_PROP_SWING and POSE_PROP_PHASE move. */
typedef struct Prop {
    const Piece *pieces;
    Anchor anchor;
    Vec3 at;
    Vec3 pivot;
    Vec3 slide; /* These two at a swing of 1. */
    float swing;
    float spin; /* In one cycle. Both turns are about z. */
} Prop;

const Prop *prop_of(PoseProp prop);
const Piece *item_pieces(Item item);
