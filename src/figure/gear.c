/* What the bird wears for the weather and for festivals. */
#include "figure/piece.h"

// clang-format off
#define BRIM(material, radius, thickness, y) \
    {BONE_HAT, PART_ROD, material, {radius, radius, thickness}, {0, y, 0}, {PI / 2}, \
     .arc = {0, 1, 12}}

static const Piece UMBRELLA[] = {
    STICK(BONE_BODY, MATERIAL_WOOD, 0.035F, 1.85F, 1.02F, -0.4F, 0.45F, 0.3F),
    ARC(BONE_BODY, MATERIAL_WOOD, 0.1F, 0.035F, 1.12F, -0.39F, 0.45F, 0.5F, 1, 4),
    {BONE_BODY, PART_SHELL, MATERIAL_BLUE, {1.1F, 0.52F, 0.9F}, {0.5F, 1.2F, 0.45F}, {0, 0, PI + 0.3F},
     .rim = {0, 0.06F, 4}},
    BALL(BONE_BODY, MATERIAL_GOLD, 0.06F, 0.34F, 1.73F, 0.45F),
    {0},
};

#define LENS(side) \
    {BONE_BODY, PART_BLOB, MATERIAL_NAVY, {0.3F, 0.24F, 0.05F}, {(side) * 0.37F, 0.13F, 0.98F}, \
     {0, (side) * 0.25F, 0}, .taper = 0.2F, .contact = 0.6F}, \
    STICK(BONE_BODY, MATERIAL_GLINT, 0.02F, 0.14F, (side) * 0.37F - 0.14F, 0.12F, 1.08F, -0.7F)

static const Piece SUNGLASSES[] = {
    LENS(-1),
    LENS(1),
    STICK(BONE_BODY, MATERIAL_NAVY, 0.035F, 0.24F, -0.12F, 0.24F, 1.0F, -PI / 2),
    {0},
};

static const Piece WOOLLY_HAT[] = {
    {BONE_HAT, PART_BLOB, MATERIAL_BLUE, {0.58F, 0.42F, 0.56F}, {0, -0.04F, 0}, .taper = -0.15F},
    BRIM(MATERIAL_CLOUD, 0.58F, 0.1F, -0.15F),
    BALL(BONE_HAT, MATERIAL_CLOUD, 0.15F, 0, 0.46F, 0),
    {0},
};

static const Piece PARTY_HAT[] = {
    {BONE_HAT, PART_BLOB, MATERIAL_VIOLET, {0.22F, 0.42F, 0.22F}, {0, 0.24F, 0}, .taper = -0.85F},
    BRIM(MATERIAL_GOLD, 0.27F, 0.05F, -0.01F),
    BALL(BONE_HAT, MATERIAL_GOLD, 0.09F, 0, 0.68F, 0),
    BALL(BONE_HAT, MATERIAL_CLOUD, 0.04F, -0.08F, 0.18F, 0.24F),
    BALL(BONE_HAT, MATERIAL_CLOUD, 0.04F, 0.06F, 0.34F, 0.24F),
    {0},
};

static const Piece SANTA_HAT[] = {
    {BONE_HAT, PART_BLOB, MATERIAL_RED, {0.38F, 0.42F, 0.38F}, {0, 0.1F, 0}, .taper = -0.6F},
    {BONE_HAT, PART_BLOB, MATERIAL_RED, {0.12F, 0.26F, 0.12F}, {-0.04F, 0.38F, 0}, {0, 0, -1.7F},
     0.2F, -0.5F},
    BRIM(MATERIAL_CLOUD, 0.47F, 0.11F, -0.09F),
    BALL(BONE_HAT, MATERIAL_CLOUD, 0.12F, 0.46F, 0.3F, 0.05F),
    {0},
};

static const Piece WITCH_HAT[] = {
    {BONE_HAT, PART_BLOB, MATERIAL_NAVY, {0.8F, 0.09F, 0.62F}, {0, -0.04F, 0}},
    {BONE_HAT, PART_BLOB, MATERIAL_NAVY, {0.27F, 0.46F, 0.27F}, {0, 0.3F, 0}, .taper = -0.85F,
     .bend = 0.25F},
    BRIM(MATERIAL_BEAK, 0.33F, 0.055F, 0.1F),
    {0},
};

#define EAR(side) \
    {BONE_HAT, PART_BLOB, MATERIAL_CLOUD, {0.16F, 0.4F, 0.08F}, {(side) * 0.24F, -0.1F, 0}, \
     {0, 0, (side) * -0.22F}, 0.38F}, \
    {BONE_HAT, PART_BLOB, MATERIAL_CHEEK, {0.08F, 0.27F, 0.03F}, {(side) * 0.24F, -0.1F, 0.09F}, \
     {0, 0, (side) * -0.22F}, 0.38F}

static const Piece BUNNY_EARS[] = {EAR(-1), EAR(1), {0}};

#define PETAL(fifths) \
    {BONE_BODY, PART_BLOB, MATERIAL_HEART, {0.1F, 0.13F, 0.05F}, {0.55F, 0.66F, 0.62F}, \
     {0, 0, (fifths) * TURN / 5}, 0.15F}

static const Piece FLOWER[] = {
    PETAL(0), PETAL(1), PETAL(2), PETAL(3), PETAL(4),
    BALL(BONE_BODY, MATERIAL_GOLD, 0.08F, 0.55F, 0.66F, 0.68F),
    {0},
};

static const Piece LANTERN[] = {
    STICK(BONE_BODY, MATERIAL_WOOD, 0.028F, 1.15F, 0.92F, -0.25F, 0.4F, -0.55F),
    STICK(BONE_BODY, MATERIAL_GOLD, 0.014F, 0.2F, 1.52F, 0.53F, 0.45F, 0),
    {BONE_BODY, PART_BLOB, MATERIAL_RED, {0.29F, 0.24F, 0.27F}, {1.52F, 0.28F, 0.55F}},
    STICK(BONE_BODY, MATERIAL_GOLD, 0.04F, 0.2F, 1.42F, 0.51F, 0.75F, -PI / 2),
    STICK(BONE_BODY, MATERIAL_GOLD, 0.04F, 0.2F, 1.42F, 0.05F, 0.75F, -PI / 2),
    STICK(BONE_BODY, MATERIAL_GOLD, 0.03F, 0.2F, 1.52F, -0.19F, 0.55F, 0),
    {0},
};
// clang-format on

const Piece *gear_pieces(Gear gear) {
    static const Piece *const WORN[GEAR_COUNT] = {
        [GEAR_UMBRELLA] = UMBRELLA,     [GEAR_SUNGLASSES] = SUNGLASSES,
        [GEAR_WOOLLY_HAT] = WOOLLY_HAT, [GEAR_PARTY_HAT] = PARTY_HAT,
        [GEAR_SANTA_HAT] = SANTA_HAT,   [GEAR_WITCH_HAT] = WITCH_HAT,
        [GEAR_BUNNY_EARS] = BUNNY_EARS, [GEAR_FLOWER] = FLOWER,
        [GEAR_LANTERN] = LANTERN,
    };
    return WORN[gear];
}
