/* The pets and the island as shapes in a broad phase, and what can be asked of them. */
#pragma once

#include "core/pet.h"

/* Its id. A pet's is its index. */
#define SOLIDS_ISLAND (GRID_CAPACITY - 1)
/* In pixels. Shapes this near touch. */
#define SOLIDS_TOUCH 0.5F

typedef struct Solids {
    const Crowd *crowd;
    Shape shapes[GRID_CAPACITY];
    Grid grid;
    GridSet firm; /* Those that stay where they are, and so can be stood on. */
} Solids;

typedef struct Footing {
    Perch perch;  /* What it leans on most, or PERCH_NONE. */
    bool is_safe; /* It would not slide off. */
} Footing;

/* Whether it meets others at all. */
bool pet_is_solid(const Pet *pet);
bool pet_is_immovable(const Pet *pet);
Shape pet_shape(const Pet *pet, Point feet);

/* Begins with only the island. */
void solids_init(Solids *solids, const Crowd *crowd);
/* Also moves one that is there already. */
void solids_put(Solids *solids, int id, Shape shape, bool is_firm);
/* The ids of those that `pet` could meet within `box`. Take them with grid_take(). */
GridSet solids_near(const Solids *solids, const Pet *pet, Box box);

/* Whether they are so far into each other that they pass through rather than touch. */
bool shapes_are_tangled(Shape body, Shape other);
/* The firm ones that `pet` would be tangled with at `feet`. */
GridSet solids_tangled(const Solids *solids, const Pet *pet, Point feet);
bool solids_have_room(const Solids *solids, const Pet *pet, Point feet);
/* What `pet` would stand on at `feet`, ledges aside. */
Footing solids_footing(const Solids *solids, const Pet *pet, Point feet);
