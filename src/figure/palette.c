#include "figure/palette.h"

#include <stdint.h>

typedef struct Swatch {
    uint32_t lit;
    uint32_t shade;
    float gloss;
} Swatch;

typedef struct Plumage {
    Swatch swatches[MATERIAL_BEAK];
    uint32_t contact_tint;
} Plumage;

// clang-format off
static const Plumage PLUMAGES[LOOK_COUNT] = {
    /*               feather                     trim                       belly
     *               plume                       contact tint */
    [LOOK_SUNNY] = {{{0xffe566, 0xf59d24, 0.6F}, {0xffd84a, 0xf08c1e, 0.4F}, {0xfffbe0, 0xffd98c},
                     {0xff7a62, 0xdc3440, 0.4F}}, 0xf0b888},
    [LOOK_MINT]  = {{{0xb4f5d4, 0x45b8a2, 0.6F}, {0x90e9c4, 0x35a598, 0.4F}, {0xf7fff0, 0xb4efcf},
                     {0xffd66a, 0xf08a3c, 0.4F}}, 0x98d0d0},
    [LOOK_SKY]   = {{{0xb9e0ff, 0x668cf0, 0.6F}, {0x98ccff, 0x5674e4, 0.4F}, {0xf6fcff, 0xc0dcff},
                     {0x6f7ff4, 0x3c3cb4, 0.4F}}, 0xb0bcf0},
    [LOOK_ROSE]  = {{{0xffd0de, 0xee749e, 0.6F}, {0xffb4cc, 0xe45c90, 0.4F}, {0xfff7f2, 0xffcdd2},
                     {0xf2649c, 0xb02870, 0.4F}}, 0xf0b0c8},
    [LOOK_LILAC] = {{{0xe2d0ff, 0x9670e6, 0.6F}, {0xcfb4ff, 0x835cdc, 0.4F}, {0xfff8ff, 0xe6ccff},
                     {0x6fe0d8, 0x2c98b8, 0.4F}}, 0xc8b0ec},
    [LOOK_SNOW]  = {{{0xfffdf8, 0xbcc2e8, 0.5F}, {0xeef0fc, 0x9fa8dc, 0.4F}, {0xffffff, 0xf4e6ee},
                     {0xff7a80, 0xd83050, 0.4F}}, 0xc8c8e8},
};
// clang-format on

static const Swatch SHARED[MATERIAL_COUNT] = {
    [MATERIAL_BEAK] = {0xffa63a, 0xec6218, 0.6F},
    [MATERIAL_JAW] = {0xfb8c2a, 0xdc5614, 0.25F},
    [MATERIAL_MOUTH] = {0x7c1c2c, 0x5c1020, 0},
    [MATERIAL_TONGUE] = {0xff8a94, 0xe85a70, 0},
    [MATERIAL_EYE] = {0x7a4430, 0x1c1018, 1},
    [MATERIAL_INK] = {0x40242a, 0x301a20, 0},
    [MATERIAL_CHEEK] = {0xff8080, 0xf8605c, 0},
    [MATERIAL_HEART] = {0xff4468, 0xe42050, 0},
    [MATERIAL_GLINT] = {0xffffff, 0xfff0f0, 0},
    [MATERIAL_CASE] = {0x8d9cf8, 0x4a4cb8, 0.35F},
    [MATERIAL_CASE_DARK] = {0x6470d8, 0x34348c, 0.35F},
    [MATERIAL_STAR] = {0xffd23c, 0xf08418, 0.3F},
    [MATERIAL_SHELL] = {0xfffbec, 0xe8cfb4, 0.5F},
    [MATERIAL_PAPER] = {0xffffff, 0xd8dcf0, 0},
    [MATERIAL_CLOUD] = {0xf8faff, 0xa8b4e4, 0.2F},
    [MATERIAL_PENCIL_LINE] = {0x8c94b8, 0x6c74a0, 0},
    [MATERIAL_WOOD] = {0xd09458, 0x8c5028, 0.2F},
    [MATERIAL_STRAW] = {0xf4d488, 0xb88430, 0.1F},
    [MATERIAL_RED] = {0xff6a68, 0xc02444, 0.2F},
    [MATERIAL_GOLD] = {0xffd848, 0xd07810, 0.8F},
    [MATERIAL_LEAF] = {0x84e06c, 0x289858, 0.4F},
    [MATERIAL_BLUE] = {0x5cbcff, 0x2464d8, 0.5F},
    [MATERIAL_VIOLET] = {0xb890ff, 0x6838d0, 0.4F},
    [MATERIAL_GLASS] = {0xe8faff, 0xa0d4f8, 0.9F},
    [MATERIAL_WATER] = {0xb0e8ff, 0x3898f0, 1},
    [MATERIAL_STEEL] = {0xb8c4dc, 0x606c94, 0.4F},
    [MATERIAL_NAVY] = {0x5c60a0, 0x242448, 0.25F},
};

static Rgb unpack(uint32_t hex) {
    return (Rgb){(float)(hex >> 16) / 255, (float)(hex >> 8 & 255) / 255, (float)(hex & 255) / 255};
}

Paint palette_paint(Look look, Material material) {
    Swatch swatch = material < MATERIAL_BEAK ? PLUMAGES[look].swatches[material] : SHARED[material];
    return (Paint){unpack(swatch.lit), unpack(swatch.shade), swatch.gloss};
}

Rgb palette_contact_tint(Look look) {
    return unpack(PLUMAGES[look].contact_tint);
}

Rgb palette_aura(Tone tone) {
    static const uint32_t AURAS[] = {
        [TONE_WORKING] = 0x62a8ff,
        [TONE_ATTENTION] = 0xffa414,
        [TONE_OK] = 0x3ed488,
        [TONE_DANGER] = 0xff5560,
    };
    return unpack(AURAS[tone]);
}
