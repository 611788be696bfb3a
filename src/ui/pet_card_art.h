/* What the pet's card looks like. Its model is plain data, as the ring's is. Lengths are points. */
#pragma once

#include "figure/figure.h"
#include "pack/costume.h"
#include "store/settings.h"
#include "ui/knob.h"

#define PET_CARD_WIDTH 340
#define PET_CARD_HEIGHT 404
#define PET_CARD_KNOBS 4

typedef enum Tally {
    TALLY_STREAK,
    TALLY_TURNS,
    TALLY_VERIFIED,
    TALLY_APPLIED,
    TALLY_COUNT,
} Tally;

typedef struct PetCardModel {
    Style style;
    char name[SETTING_TEXT_BYTES];
    FigureStyle figure;
    bool wears_pack; /* Then this is shown in place of the figure. */
    uint32_t portrait[COSTUME_PORTRAIT_SIDE * COSTUME_PORTRAIT_SIDE];
    int level;      /* 0 in the egg. */
    int xp_to_go;   /* 0 at the top level. */
    float progress; /* 0 to 1, through this level. */
    int tallies[TALLY_COUNT];
    Knob wears[PET_CARD_KNOBS];
    Knob tricks[PET_CARD_KNOBS];
} PetCardModel;

cairo_surface_t *pet_card_draw(Typesetter *typesetter, const void *model);
