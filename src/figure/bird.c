/* The bird at each stage of life, and what it can wear. */
#include "figure/piece.h"

// clang-format off
#define TOE(angle, length) \
    {BONE_FOOT, PART_BLOB, MATERIAL_BEAK, {0.072F, length, 0.066F}, {0}, {PI / 2, angle}, 0.12F, 0.1F}
#define STAR_POINT(fifths) \
    {BONE_STAR, PART_BLOB, MATERIAL_STAR, {0.062F, 0.115F, 0.05F}, {0}, \
     {0, 0, (fifths) * TURN / 5}, 0.085F, -0.45F}
#define BODY {BONE_BODY, PART_BODY, MATERIAL_FEATHER, BODY_RADII, .taper = -0.07F}
#define TUFT(material, width, length, x, angle, bend) \
    {BONE_CREST, PART_BLOB, material, {width, length, 0.08F}, {x, 0, -0.03F}, {0, 0, angle}, \
     (length) * 0.8F, 0.3F, bend}
#define TAIL(material, width, length, angle, lean) \
    {BONE_TAIL, PART_BLOB, material, {width, length, 0.08F}, {0}, {lean, 0, angle}, \
     (length) * 0.85F, 0.4F}

static const Piece EVERY_BIRD[] = {
    {BONE_WING, PART_BLOB, MATERIAL_TRIM, {0.105F, 0.36F, 0.21F}, {0},
     {0}, -0.26F, 0.28F, 0, 0.8F},
    {BONE_WING, PART_BLOB, MATERIAL_TRIM, {0.075F, 0.25F, 0.11F}, {-0.01F, -0.04F, 0.03F},
     {-0.42F}, -0.24F, 0.1F},

    {BONE_EYE, PART_EYE, MATERIAL_EYE, {0.142F, 0.178F, 0.06F}, {0, 0, 0.005F}},

    {BONE_BEAK, PART_BLOB, MATERIAL_BEAK, {0.15F, 0.098F, 0.16F}, {0, 0, 0.05F},
     {-0.25F}, 0, 0.36F, 0, 0.7F},
    {BONE_JAW, PART_BLOB, MATERIAL_JAW, {0.105F, 0.066F, 0.07F}, {0, 0, 0.02F},
     {0}, 0, 0.25F, 0, 0.5F},
    {BONE_MOUTH, PART_BLOB, MATERIAL_MOUTH, {0.09F, 0.105F, 0.02F}, {0, 0.008F, 0.095F},
     {0}, 0, 0.3F},
    {BONE_MOUTH, PART_BLOB, MATERIAL_TONGUE, {0.055F, 0.04F, 0.015F}, {0, -0.05F, 0.12F}},

    {BONE_LEG, PART_BLOB, MATERIAL_JAW, {0.058F, 0.62F, 0.05F}, {0, 0.5F, 0}},
    TOE(-0.62F, 0.16F),
    TOE(0.62F, 0.16F),
    TOE(0, 0.18F),

    STAR_POINT(0),
    STAR_POINT(1),
    STAR_POINT(2),
    STAR_POINT(3),
    STAR_POINT(4),
    {0},
};

static const Piece EGG[] = {
    {BONE_BODY, PART_BODY, MATERIAL_SHELL, BODY_RADII, .taper = -0.15F},
    {0},
};

/* It has not yet left its shell behind. */
static const Piece HATCHLING[] = {
    BODY,
    {BONE_BODY, PART_SHELL, MATERIAL_SHELL, {1.022F, 0.95F, 0.95F}, .taper = -0.07F,
     .rim = {-0.5F, 0.1F, 4}},
    {BONE_BODY, PART_SHELL, MATERIAL_SHELL, {0.68F, 0.6F, 0.7F}, {0.09F, 0.54F, 0.06F},
     {0, 0, PI - 0.18F}, 0, 0.1F, .rim = {-0.14F, 0.13F, 2.5F}},
    {0},
};

static const Piece CHICK[] = {
    BODY,
    {BONE_CREST, PART_BLOB, MATERIAL_TRIM, {0.088F, 0.225F, 0.08F}, {0},
     {0, 0, -0.06F}, 0.17F, 0.3F, 0.55F, 0.5F},
    {BONE_CREST, PART_BLOB, MATERIAL_TRIM, {0.072F, 0.17F, 0.07F}, {-0.05F, 0, -0.03F},
     {0, 0, 0.62F}, 0.14F, 0.3F, -0.45F},
    {BONE_CREST, PART_BLOB, MATERIAL_TRIM, {0.066F, 0.145F, 0.07F}, {0.06F, 0, -0.03F},
     {0, 0, -0.85F}, 0.13F, 0.3F, 0.45F},
    TAIL(MATERIAL_TRIM, 0.13F, 0.25F, 0.3F, -0.9F),
    TAIL(MATERIAL_TRIM, 0.13F, 0.25F, -0.3F, -0.9F),
    {0},
};

/* All legs and cowlick. */
static const Piece FLEDGLING[] = {
    BODY,
    TUFT(MATERIAL_TRIM, 0.075F, 0.17F, -0.16F, 1.05F, -0.5F),
    TUFT(MATERIAL_TRIM, 0.08F, 0.21F, -0.08F, 0.45F, -0.5F),
    TUFT(MATERIAL_PLUME, 0.085F, 0.25F, 0, -0.15F, 0.8F),
    TUFT(MATERIAL_TRIM, 0.08F, 0.22F, 0.08F, -0.75F, 0.7F),
    TUFT(MATERIAL_TRIM, 0.07F, 0.16F, 0.16F, -1.3F, 0.5F),
    {BONE_WING, PART_BLOB, MATERIAL_PLUME, {0.07F, 0.2F, 0.12F}, {-0.01F, 0, -0.03F}, {0.15F},
     -0.5F, 0.3F},
    TAIL(MATERIAL_PLUME, 0.14F, 0.76F, 0.12F, -0.25F),
    TAIL(MATERIAL_PLUME, 0.14F, 0.72F, -0.16F, -0.3F),
    {0},
};

static const Piece ADULT[] = {
    BODY,
    TUFT(MATERIAL_PLUME, 0.12F, 0.25F, -0.1F, 0.6F, -0.5F),
    TUFT(MATERIAL_PLUME, 0.135F, 0.33F, 0, -0.05F, 0.6F),
    TUFT(MATERIAL_PLUME, 0.12F, 0.28F, 0.1F, -0.7F, 0.6F),
    {BONE_WING, PART_BLOB, MATERIAL_PLUME, {0.08F, 0.22F, 0.13F}, {-0.01F, 0, -0.03F}, {0.15F},
     -0.5F, 0.3F},
    {BONE_WING, PART_BLOB, MATERIAL_PLUME, {0.07F, 0.2F, 0.1F}, {-0.02F, 0, 0}, {-0.3F},
     -0.46F, 0.3F},
    TAIL(MATERIAL_PLUME, 0.17F, 0.72F, 0.42F, -0.3F),
    TAIL(MATERIAL_PLUME, 0.19F, 0.87F, 0.14F, -0.22F),
    TAIL(MATERIAL_PLUME, 0.19F, 0.87F, -0.14F, -0.14F),
    TAIL(MATERIAL_PLUME, 0.17F, 0.72F, -0.42F, -0.3F),
    {0},
};

static const Piece SPROUT[] = {
    STICK(BONE_HAT, MATERIAL_LEAF, 0.035F, 0.26F, 0, -0.05F, 0, 0),
    {BONE_HAT, PART_BLOB, MATERIAL_LEAF, {0.115F, 0.2F, 0.05F}, {0, 0.19F, 0}, {0, 0, -1.05F},
     0.19F, -0.25F, 0.3F},
    {BONE_HAT, PART_BLOB, MATERIAL_LEAF, {0.095F, 0.16F, 0.05F}, {0, 0.17F, 0}, {0, 0, 1.1F},
     0.15F, -0.25F, -0.3F},
    {0},
};

static const Piece SCARF[] = {
    {BONE_BODY, PART_ROD, MATERIAL_RED, {0.93F, 0.84F, 0.11F}, {0, -0.27F, -0.03F}, {PI / 2 + 0.26F},
     .arc = {0, 1, 28}},
    {BONE_BODY, PART_BLOB, MATERIAL_RED, {0.16F, 0.15F, 0.12F}, {0.45F, -0.46F, 0.78F},
     .contact = 0.8F},
    {BONE_BODY, PART_BLOB, MATERIAL_RED, {0.115F, 0.19F, 0.06F}, {0.44F, -0.52F, 0.8F},
     {0, 0, -0.15F}, -0.18F, -0.3F, .contact = 0.8F},
    {BONE_BODY, PART_BLOB, MATERIAL_RED, {0.1F, 0.2F, 0.06F}, {0.48F, -0.52F, 0.76F},
     {0, 0, 0.7F}, -0.2F, -0.3F, .contact = 0.8F},
    {0},
};

#define EAR_CUP(side) \
    {BONE_BODY, PART_BLOB, MATERIAL_NAVY, {0.12F, 0.28F, 0.28F}, {(side) * 0.9F, 0.36F, 0.16F}, \
     {0, (side) * -0.2F, (side) * 0.36F}, .contact = 0.8F}, \
    {BONE_BODY, PART_BLOB, MATERIAL_CASE, {0.13F, 0.22F, 0.22F}, {(side) * 0.99F, 0.39F, 0.18F}, \
     {0, (side) * -0.2F, (side) * 0.36F}}

static const Piece HEADPHONES[] = {
    {BONE_BODY, PART_ROD, MATERIAL_NAVY, {1.04F, 0.98F, 0.06F}, {0, 0, 0.1F}, {0.16F},
     .arc = {0.07F, 0.43F, 14}},
    EAR_CUP(-1),
    EAR_CUP(1),
    {0},
};

static const Piece CROWN[] = {
    {BONE_HAT, PART_SHELL, MATERIAL_GOLD, {0.4F, 0.62F, 0.4F}, {0, 0.3F, 0},
     .rim = {-0.05F, 0.19F, 2}},
    {BONE_HAT, PART_BLOB, MATERIAL_RED, {0.3F, 0.27F, 0.3F}, {0, 0.12F, 0}},
    {BONE_HAT, PART_ROD, MATERIAL_GOLD, {0.35F, 0.35F, 0.05F}, {0, -0.02F, 0}, {PI / 2},
     .arc = {0, 1, 12}},
    BALL(BONE_HAT, MATERIAL_GOLD, 0.052F, 0, 0.39F, 0.39F),
    BALL(BONE_HAT, MATERIAL_GOLD, 0.052F, 0.28F, 0.39F, 0.28F),
    BALL(BONE_HAT, MATERIAL_GOLD, 0.052F, -0.28F, 0.39F, 0.28F),
    BALL(BONE_HAT, MATERIAL_GOLD, 0.052F, 0.39F, 0.39F, 0),
    BALL(BONE_HAT, MATERIAL_GOLD, 0.052F, -0.39F, 0.39F, 0),
    BALL(BONE_HAT, MATERIAL_BLUE, 0.06F, 0, 0.13F, 0.38F),
    {0},
};
// clang-format on

const Piece *bird_pieces(void) {
    return EVERY_BIRD;
}

const Piece *stage_pieces(LifeStage stage) {
    static const Piece *const STAGES[STAGE_COUNT] = {EGG, HATCHLING, CHICK, FLEDGLING, ADULT};
    return STAGES[stage];
}

const Piece *accessory_pieces(Accessory accessory) {
    static const Piece *const WORN[ACCESSORY_COUNT] = {
        [ACCESSORY_SPROUT] = SPROUT,
        [ACCESSORY_SCARF] = SCARF,
        [ACCESSORY_HEADPHONES] = HEADPHONES,
        [ACCESSORY_CROWN] = CROWN,
    };
    return WORN[accessory];
}
