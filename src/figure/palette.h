/* What the figure's parts are made of, in each look. */
#pragma once

#include "figure/scene.h"

typedef enum Material {
    MATERIAL_FEATHER,
    MATERIAL_TRIM,
    MATERIAL_BELLY,
    MATERIAL_PLUME,
    /* From here on, the same in every look. */
    MATERIAL_BEAK,
    MATERIAL_JAW,
    MATERIAL_MOUTH,
    MATERIAL_TONGUE,
    MATERIAL_EYE,
    MATERIAL_INK,
    MATERIAL_CHEEK,
    MATERIAL_HEART,
    MATERIAL_GLINT,
    MATERIAL_CASE,
    MATERIAL_CASE_DARK,
    MATERIAL_STAR,
    MATERIAL_SHELL,
    MATERIAL_PAPER,
    MATERIAL_CLOUD,
    MATERIAL_PENCIL_LINE,
    MATERIAL_WOOD,
    MATERIAL_STRAW,
    MATERIAL_RED,
    MATERIAL_GOLD,
    MATERIAL_LEAF,
    MATERIAL_BLUE,
    MATERIAL_VIOLET,
    MATERIAL_GLASS,
    MATERIAL_WATER,
    MATERIAL_STEEL,
    MATERIAL_NAVY,
    MATERIAL_COUNT,
} Material;

Paint palette_paint(Look look, Material material);
/* What a contact shade multiplies a colour by. */
Rgb palette_contact_tint(Look look);
Rgb palette_aura(Tone tone);
