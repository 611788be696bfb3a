/* What the bird holds, what floats beside it, and things that lie about. */
#include "figure/piece.h"

// clang-format off
#define STILL BONE_PROP
#define MOVER BONE_MOVER
#define PLATE(bone, material, width, height, x, y, z, angle) \
    {bone, PART_PLATE, material, {width, height, 0.02F}, {x, y, z}, {0, 0, angle}}
#define DISC(bone, material, radius, x, y, z) \
    {bone, PART_BLOB, material, {radius, radius, 0.04F}, {x, y, z}}
#define RIGHT (-PI / 2)

static const Piece LAPTOP[] = {
    {STILL, PART_PLATE, MATERIAL_CASE, {0.56F, 0.32F, 0.03F}, {0, 0.02F, 0},
     {0.16F}, 0.32F, .contact = 0.9F},
    {STILL, PART_PLATE, MATERIAL_CASE_DARK, {0.61F, 0.045F, 0.03F}, {0, 0.01F, 0.1F}},
    /* The maker's mark is an egg. */
    {STILL, PART_BLOB, MATERIAL_GLINT, {0.078F, 0.1F, 0.02F}, {0, 0.36F, 0.1F},
     .taper = -0.2F},
    {0},
};

static const Piece HOURGLASS[] = {
    {STILL, PART_BLOB, MATERIAL_GLASS, {0.19F, 0.19F, 0.17F}, {0, 0.22F, 0}, .taper = -0.5F},
    {STILL, PART_BLOB, MATERIAL_GLASS, {0.19F, 0.19F, 0.17F}, {0, 0.56F, 0}, .taper = 0.5F},
    {STILL, PART_BLOB, MATERIAL_GOLD, {0.13F, 0.08F, 0.05F}, {0, 0.16F, 0.16F}, .taper = -0.5F},
    {STILL, PART_BLOB, MATERIAL_GOLD, {0.08F, 0.08F, 0.05F}, {0, 0.5F, 0.16F}, .taper = 0.6F},
    STICK(STILL, MATERIAL_WOOD, 0.045F, 0.44F, -0.22F, 0.05F, 0.2F, RIGHT),
    STICK(STILL, MATERIAL_WOOD, 0.045F, 0.44F, -0.22F, 0.73F, 0.2F, RIGHT),
    {0},
};

/* A cup of fortune sticks. */
static const Piece LOTS[] = {
    STICK(MOVER, MATERIAL_STRAW, 0.028F, 0.62F, -0.05F, 0.1F, -0.1F, 0.25F),
    STICK(MOVER, MATERIAL_STRAW, 0.028F, 0.74F, 0, 0.1F, -0.1F, 0.02F),
    STICK(MOVER, MATERIAL_STRAW, 0.028F, 0.6F, 0.05F, 0.1F, -0.1F, -0.24F),
    PLATE(MOVER, MATERIAL_RED, 0.2F, 0.25F, 0, 0.22F, 0, 0),
    STICK(MOVER, MATERIAL_GOLD, 0.035F, 0.36F, -0.18F, 0.44F, 0.05F, RIGHT),
    DISC(MOVER, MATERIAL_GOLD, 0.08F, 0, 0.2F, 0.05F),
    {0},
};

static const Piece THOUGHT[] = {
    BALL(STILL, MATERIAL_CLOUD, 0.05F, -0.28F, -0.4F, 0),
    BALL(STILL, MATERIAL_CLOUD, 0.08F, -0.15F, -0.28F, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.17F, -0.14F, 0.05F, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.2F, 0.07F, 0.13F, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.16F, 0.28F, 0.04F, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.17F, 0.08F, -0.04F, 0.04F),
    {0},
};

#define BOOK_HALF(side) \
    {STILL, PART_PLATE, MATERIAL_RED, {0.37F, 0.29F, 0.02F}, {(side) * 0.31F, 0.03F, -0.1F}, \
     {0, (side) * 0.45F, (side) * 0.12F}, .contact = 0.8F}, \
    {STILL, PART_PLATE, MATERIAL_PAPER, {0.34F, 0.27F, 0.02F}, {(side) * 0.29F, 0.11F, -0.18F}, \
     {0, (side) * 0.45F, (side) * 0.16F}}

static const Piece BOOK[] = {
    BOOK_HALF(-1),
    BOOK_HALF(1),
    STICK(STILL, MATERIAL_RED, 0.06F, 0.48F, 0, -0.25F, 0.05F, 0),
    STICK(STILL, MATERIAL_GOLD, 0.025F, 0.24F, 0.2F, 0.08F, 0.05F, RIGHT + 0.12F),
    STICK(STILL, MATERIAL_GOLD, 0.02F, 0.14F, 0.26F, -0.02F, 0.05F, RIGHT + 0.12F),
    {0},
};

/* The eye behind it is drawn on the lens, enlarged. */
static const Piece MAGNIFIER[] = {
    ARC(MOVER, MATERIAL_CASE_DARK, 0.37F, 0.05F, 0, 0, 0, 0, 1, 20),
    {MOVER, PART_BLOB, MATERIAL_GLASS, {0.36F, 0.36F, 0.04F}},
    {MOVER, PART_EYE, MATERIAL_EYE, {0.22F, 0.26F, 0.04F}, {0, 0, 0.06F}},
    STICK(MOVER, MATERIAL_WOOD, 0.06F, 0.42F, 0.25F, -0.36F, -0.02F, -2.55F),
    {0},
};

static const Piece SPEECH[] = {
    {STILL, PART_BLOB, MATERIAL_CLOUD, {0.38F, 0.26F, 0.12F}, {0.08F, 0.04F, 0}},
    {STILL, PART_BLOB, MATERIAL_CLOUD, {0.09F, 0.2F, 0.06F}, {-0.06F, -0.1F, 0}, {0, 0, 2.5F},
     0.08F, -0.55F},
    BALL(STILL, MATERIAL_CASE_DARK, 0.05F, -0.08F, 0.04F, 0.15F),
    BALL(MOVER, MATERIAL_CASE_DARK, 0.05F, 0.08F, 0.04F, 0.15F),
    BALL(STILL, MATERIAL_CASE_DARK, 0.05F, 0.24F, 0.04F, 0.15F),
    {0},
};

#define TEETH(eighths) \
    {MOVER, PART_PLATE, MATERIAL_STEEL, {0.068F, 0.37F, 0.02F}, {0, 0, (eighths) * 0.004F}, \
     {0, 0, (eighths) * TURN / 8}}

static const Piece GEARS[] = {
    TEETH(0), TEETH(1), TEETH(2), TEETH(3),
    DISC(STILL, MATERIAL_STEEL, 0.27F, 0, 0, 0.04F),
    DISC(STILL, MATERIAL_NAVY, 0.11F, 0, 0, 0.08F),
    {0},
};

static const Piece CLIPBOARD[] = {
    {STILL, PART_PLATE, MATERIAL_WOOD, {0.35F, 0.43F, 0.02F}, {0}, {0, 0, 0.16F}, .contact = 0.8F},
    PLATE(STILL, MATERIAL_PAPER, 0.28F, 0.35F, 0, -0.02F, 0.03F, 0.16F),
    PLATE(STILL, MATERIAL_STEEL, 0.14F, 0.06F, -0.06F, 0.38F, 0.06F, 0.16F),
    DISC(STILL, MATERIAL_LEAF, 0.045F, -0.19F, 0.13F, 0.05F),
    DISC(STILL, MATERIAL_LEAF, 0.045F, -0.165F, -0.04F, 0.05F),
    DISC(STILL, MATERIAL_STEEL, 0.045F, -0.14F, -0.21F, 0.05F),
    STICK(STILL, MATERIAL_PENCIL_LINE, 0.022F, 0.24F, -0.08F, 0.15F, 0.05F, RIGHT + 0.16F),
    STICK(STILL, MATERIAL_PENCIL_LINE, 0.022F, 0.24F, -0.055F, -0.02F, 0.05F, RIGHT + 0.16F),
    STICK(MOVER, MATERIAL_BLUE, 0.045F, 0.62F, 0.3F, -0.12F, 0.1F, -1.25F),
    {MOVER, PART_BLOB, MATERIAL_STRAW, {0.04F, 0.12F, 0.04F}, {0.26F, -0.135F, 0.1F},
     {0, 0, -1.25F}, 0, 0.55F},
    {0},
};

#define BRISTLES(angle) \
    {MOVER, PART_BLOB, MATERIAL_STRAW, {0.085F, 0.27F, 0.08F}, {0.2F, 0.52F, 0}, {0, 0, angle}, \
     -0.24F, -0.3F}

static const Piece BROOM[] = {
    STICK(MOVER, MATERIAL_WOOD, 0.045F, 1.1F, 0.2F, 0.5F, 0, 0.16F),
    BRISTLES(-0.25F), BRISTLES(0.02F), BRISTLES(0.3F), BRISTLES(0.57F),
    {MOVER, PART_BLOB, MATERIAL_RED, {0.13F, 0.065F, 0.12F}, {0.2F, 0.48F, 0.02F}, {0, 0, 0.16F}},
    BALL(STILL, MATERIAL_CLOUD, 0.08F, 0.66F, 0.2F, -0.2F),
    BALL(STILL, MATERIAL_CLOUD, 0.05F, 0.72F, 0.39F, -0.2F),
    {0},
};

static const Piece HEADBAND[] = {
    {STILL, PART_ROD, MATERIAL_RED, {0.79F, 0.75F, 0.07F}, {0, 0.58F, 0}, {PI / 2},
     .arc = {0, 1, 24}},
    BALL(MOVER, MATERIAL_RED, 0.1F, 0.82F, 0.6F, 0.1F),
    {MOVER, PART_BLOB, MATERIAL_RED, {0.085F, 0.24F, 0.04F}, {0.82F, 0.6F, 0.1F}, {0, 0, -0.9F},
     0.25F, 0.3F, 0.5F},
    {MOVER, PART_BLOB, MATERIAL_RED, {0.08F, 0.22F, 0.04F}, {0.82F, 0.6F, 0.1F}, {0, 0, -1.7F},
     0.23F, 0.3F, 0.5F},
    {0},
};

static const Piece QUESTION[] = {
    ARC(MOVER, MATERIAL_BEAK, 0.17F, 0.068F, 0.05F, 0.1F, 0, -0.2F, 0.48F, 10),
    STICK(MOVER, MATERIAL_BEAK, 0.068F, 0.08F, 0.06F, -0.13F, 0, -0.55F),
    BALL(MOVER, MATERIAL_BEAK, 0.08F, 0.05F, -0.33F, 0),
    {0},
};

static const Piece BELL[] = {
    STICK(MOVER, MATERIAL_WOOD, 0.05F, 0.26F, 0, -0.02F, 0, 0),
    {MOVER, PART_BLOB, MATERIAL_GOLD, {0.2F, 0.24F, 0.2F}, {0, -0.25F, 0}, .taper = -0.3F},
    {MOVER, PART_BLOB, MATERIAL_GOLD, {0.29F, 0.085F, 0.26F}, {0, -0.43F, 0}},
    BALL(STILL, MATERIAL_JAW, 0.07F, 0, -0.53F, 0),
    {0},
};

static const Piece CHART[] = {
    {MOVER, PART_PLATE, MATERIAL_CASE_DARK, {0.4F, 0.35F, 0.02F}, .contact = 0.8F},
    PLATE(MOVER, MATERIAL_PAPER, 0.355F, 0.305F, 0, 0, 0.03F, 0),
    STICK(MOVER, MATERIAL_BLUE, 0.06F, 0.08F, -0.19F, -0.17F, 0.06F, 0),
    STICK(MOVER, MATERIAL_BEAK, 0.06F, 0.2F, 0, -0.17F, 0.06F, 0),
    STICK(MOVER, MATERIAL_LEAF, 0.06F, 0.34F, 0.19F, -0.17F, 0.06F, 0),
    {0},
};

static const Piece MEDAL[] = {
    STICK(STILL, MATERIAL_BLUE, 0.045F, 0.26F, 0, 0.05F, 0, 1),
    STICK(STILL, MATERIAL_BLUE, 0.045F, 0.26F, 0, 0.05F, 0, -1),
    {MOVER, PART_BLOB, MATERIAL_GOLD, {0.19F, 0.19F, 0.05F}, {0, -0.12F, 0.06F}, .contact = 0.8F},
    STICK(MOVER, MATERIAL_PAPER, 0.026F, 0.08F, -0.02F, -0.19F, 0.13F, 0.8F),
    STICK(MOVER, MATERIAL_PAPER, 0.026F, 0.16F, -0.02F, -0.19F, 0.13F, -0.7F),
    {0},
};

static const Piece SIGH[] = {
    BALL(MOVER, MATERIAL_CLOUD, 0.05F, -0.26F, 0.1F, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.12F, -0.04F, 0, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.15F, 0.14F, 0.02F, 0),
    BALL(MOVER, MATERIAL_CLOUD, 0.12F, 0.08F, -0.13F, 0.03F),
    {0},
};

static const Piece NOTE[] = {
    {MOVER, PART_BLOB, MATERIAL_VIOLET, {0.13F, 0.1F, 0.09F}, {0, -0.22F, 0}, {0, 0, 0.4F}},
    STICK(MOVER, MATERIAL_VIOLET, 0.035F, 0.45F, 0.09F, -0.2F, 0, 0),
    {MOVER, PART_BLOB, MATERIAL_VIOLET, {0.055F, 0.15F, 0.04F}, {0.09F, 0.26F, 0}, {0, 0, -2.2F},
     0.12F, 0, 0.5F},
    {0},
};

static const Piece SWEAT[] = {
    {MOVER, PART_BLOB, MATERIAL_WATER, {0.12F, 0.21F, 0.1F}, {0}, {0, 0, 0.25F}, 0, -0.62F,
     .contact = 0.6F},
    {0},
};

/* A tangle, since a question mark means that an agent asks. */
static const Piece MUDDLE[] = {
    {MOVER, PART_ROD, MATERIAL_VIOLET, {0.32F, 0.15F, 0.03F}, {0}, .arc = {0, 1, 14}},
    {MOVER, PART_ROD, MATERIAL_VIOLET, {0.28F, 0.12F, 0.03F}, {0.03F, 0, 0.07F}, {0, 0, 1.1F},
     .arc = {0, 1, 14}},
    {MOVER, PART_ROD, MATERIAL_VIOLET, {0.3F, 0.17F, 0.03F}, {-0.03F, 0, 0.14F}, {0, 0, 2.2F},
     .arc = {0, 0.85F, 12}},
    {0},
};

static const Piece SOUND[] = {
    ARC(STILL, MATERIAL_BLUE, 0.16F, 0.035F, 0.1F, -0.3F, 0, -0.05F, 0.2F, 4),
    ARC(STILL, MATERIAL_BLUE, 0.31F, 0.035F, 0.1F, -0.3F, 0, -0.04F, 0.19F, 5),
    ARC(STILL, MATERIAL_BLUE, 0.46F, 0.035F, 0.1F, -0.3F, 0, -0.03F, 0.18F, 6),
    {0},
};

static const Piece SPECTACLES[] = {
    {STILL, PART_ROD, MATERIAL_NAVY, {0.27F, 0.27F, 0.028F}, {0.39F, 0, 0}, {0, 0.3F},
     .arc = {0, 1, 16}},
    {STILL, PART_ROD, MATERIAL_NAVY, {0.27F, 0.27F, 0.028F}, {-0.39F, 0, 0}, {0, -0.3F},
     .arc = {0, 1, 16}},
    ARC(STILL, MATERIAL_NAVY, 0.17F, 0.026F, 0, -0.05F, 0.08F, 0.11F, 0.39F, 3),
    {0},
};

static const Piece DOTS[] = {
    BALL(STILL, MATERIAL_STEEL, 0.07F, -0.15F, -0.1F, 0),
    BALL(STILL, MATERIAL_STEEL, 0.07F, 0.06F, -0.1F, 0),
    BALL(STILL, MATERIAL_STEEL, 0.07F, 0.27F, -0.1F, 0),
    {0},
};

static const Piece SNUFFLE[] = {
    {STILL, PART_BLOB, MATERIAL_GLASS, {0.17F, 0.22F, 0.15F}, {0}, {0, 0, 1.1F}, -0.2F, -0.3F,
     .contact = 0.5F},
    {0},
};

static const Prop PROPS[PROP_COUNT] = {
    [PROP_LAPTOP] = {LAPTOP, ANCHOR_GROUND, {0, 0.12F, 1.35F}},
    [PROP_THOUGHT] = {THOUGHT, .slide = {0.02F, 0.035F}},
    [PROP_BOOK] = {BOOK, ANCHOR_HELD, {0, 0.56F, 1.4F}},
    [PROP_MAGNIFIER] = {MAGNIFIER, ANCHOR_BODY, {0.42F, 0.12F, 1.08F}, .slide = {0, 0.03F}},
    [PROP_SPEECH] = {SPEECH, .slide = {0, 0.04F}},
    [PROP_GEARS] = {GEARS, .at = {0.05F, -0.05F}, .spin = -TURN / 4},
    [PROP_CLIPBOARD] = {CLIPBOARD, ANCHOR_HELD, {-0.42F, 0.6F, 1.4F}, .slide = {0.06F, 0.015F}},
    [PROP_BROOM] = {BROOM, ANCHOR_GROUND, {0.72F, 0.1F, 1.15F}, {0.1F, 1, 0}, .swing = 0.2F},
    [PROP_HEADBAND] = {HEADBAND, ANCHOR_BODY, .pivot = {0.82F, 0.6F, 0}, .swing = 0.2F},
    [PROP_QUESTION] = {QUESTION, .pivot = {0, -0.35F, 0}, .swing = 0.18F},
    [PROP_BELL] = {BELL, ANCHOR_BODY, {1.36F, -0.05F, 0.4F}, {0, 0.1F, 0}, .swing = 0.35F},
    [PROP_CHART] = {CHART, ANCHOR_BODY, {1.12F, 0.32F, 0.75F}, {0, -0.4F, 0}, .swing = 0.06F},
    [PROP_MEDAL] = {MEDAL, ANCHOR_BODY, {0, -0.5F, 0.86F}, .swing = 0.3F},
    [PROP_SIGH] = {SIGH, ANCHOR_BODY, {0.55F, -0.36F, 1.1F}, .slide = {0.1F, -0.03F}},
    [PROP_NOTE] = {NOTE, .slide = {0, 0.05F}, .swing = 0.2F},
    [PROP_SWEAT] = {SWEAT, ANCHOR_BODY, {0.74F, 0.5F, 0.6F}, .slide = {0.015F, -0.06F}},
    [PROP_MUDDLE] = {MUDDLE, .spin = TURN},
    [PROP_SOUND] = {SOUND},
    [PROP_SPECTACLES] = {SPECTACLES, ANCHOR_BODY, {0, 0.1F, 0.96F}},
    [PROP_HOURGLASS] = {HOURGLASS, ANCHOR_GROUND, {1.2F, 0, 0.7F}},
    [PROP_LOTS] = {LOTS, ANCHOR_HELD, {0, 0.22F, 1.35F}, .slide = {0.04F, 0.04F}, .swing = 0.2F},
    [PROP_DOTS] = {DOTS},
    [PROP_SNUFFLE] = {SNUFFLE, ANCHOR_BODY, {0.1F, -0.06F, 1.05F}},
};

static const Piece SEED[] = {
    {STILL, PART_BLOB, MATERIAL_WOOD, {0.15F, 0.25F, 0.12F}, {0, 0.16F, 0}, {0, 0, -1}, 0, -0.5F},
    {STILL, PART_BLOB, MATERIAL_STRAW, {0.04F, 0.19F, 0.04F}, {0, 0.17F, 0.12F}, {0, 0, -1}},
    {0},
};

static const Piece BERRY[] = {
    {STILL, PART_BLOB, MATERIAL_RED, {0.21F, 0.23F, 0.2F}, {0, 0.22F, 0}, .taper = 0.3F},
    {STILL, PART_BLOB, MATERIAL_LEAF, {0.05F, 0.11F, 0.05F}, {0, 0.43F, 0.1F}, {0, 0, 1.4F}, 0.09F},
    {STILL, PART_BLOB, MATERIAL_LEAF, {0.05F, 0.11F, 0.05F}, {0, 0.43F, 0.1F}, {0, 0, -1.3F}, 0.09F},
    STICK(STILL, MATERIAL_LEAF, 0.028F, 0.1F, 0, 0.44F, 0.1F, -0.2F),
    BALL(STILL, MATERIAL_STRAW, 0.02F, -0.08F, 0.28F, 0.19F),
    BALL(STILL, MATERIAL_STRAW, 0.02F, 0.08F, 0.27F, 0.19F),
    BALL(STILL, MATERIAL_STRAW, 0.02F, 0, 0.15F, 0.19F),
    {0},
};

static const Piece WORM[] = {
    ARC(STILL, MATERIAL_TONGUE, 0.13F, 0.07F, -0.2F, 0.16F, 0, 0, 0.58F, 6),
    ARC(STILL, MATERIAL_TONGUE, 0.13F, 0.07F, 0.06F, 0.19F, 0, 0.52F, 1, 6),
    STICK(STILL, MATERIAL_TONGUE, 0.07F, 0.14F, 0.19F, 0.19F, 0, -0.1F),
    BALL(STILL, MATERIAL_TONGUE, 0.1F, 0.22F, 0.38F, 0),
    BALL(STILL, MATERIAL_INK, 0.022F, 0.19F, 0.4F, 0.1F),
    BALL(STILL, MATERIAL_INK, 0.022F, 0.27F, 0.4F, 0.09F),
    {0},
};

static const Piece SHEET[] = {
    PLATE(STILL, MATERIAL_STEEL, 0.25F, 0.32F, 0, 0.33F, 0, -0.12F),
    PLATE(STILL, MATERIAL_PAPER, 0.23F, 0.3F, 0, 0.33F, 0.02F, -0.12F),
    STICK(STILL, MATERIAL_PENCIL_LINE, 0.02F, 0.26F, -0.12F, 0.48F, 0.05F, RIGHT - 0.12F),
    STICK(STILL, MATERIAL_PENCIL_LINE, 0.02F, 0.26F, -0.135F, 0.36F, 0.05F, RIGHT - 0.12F),
    STICK(STILL, MATERIAL_PENCIL_LINE, 0.02F, 0.16F, -0.15F, 0.24F, 0.05F, RIGHT - 0.12F),
    {0},
};

static const Piece ORBS[][2] = {
    {BALL(STILL, MATERIAL_BLUE, 0.16F, 0, 0, 0)},
    {BALL(STILL, MATERIAL_RED, 0.16F, 0, 0, 0)},
    {BALL(STILL, MATERIAL_LEAF, 0.16F, 0, 0, 0)},
    {BALL(STILL, MATERIAL_VIOLET, 0.16F, 0, 0, 0)},
};
// clang-format on

const Prop *prop_of(PoseProp prop) {
    return &PROPS[prop];
}

const Piece *item_pieces(Item item) {
    static const Piece *const FOODS[ITEM_FIRST_ORB] = {SEED, BERRY, WORM, SHEET};
    return item < ITEM_FIRST_ORB ? FOODS[item] : ORBS[item - ITEM_FIRST_ORB];
}
