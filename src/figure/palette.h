/* What the figure's parts are made of, in each look. */
#pragma once

#include "figure/scene.h"

typedef enum Material {
    MATERIAL_FEATHER,
    MATERIAL_TRIM,
    MATERIAL_BELLY,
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
    MATERIAL_COUNT,
} Material;

Paint palette_paint(Look look, Material material);
/* What a contact shade multiplies a colour by. */
Rgb palette_contact_tint(Look look);
Rgb palette_aura(Tone tone);
