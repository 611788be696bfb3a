#include "core/solids.h"

#include "core/seat.h"

/* Of the smaller shape's size. */
#define DEEPEST_TOUCH 0.05F
/* How far a normal leans sideways where a head gets too steep to stand on, */
#define CROWN 0.4F
/* and how far upward where a shape begins to bear weight. */
#define BEARING 0.05F

bool pet_is_solid(const Pet *pet) {
    return pet_is_visible(pet) && !seat_holds(pet) && pet->station.side == PEEK_NONE &&
           !pet->berth.slips_by;
}

bool pet_is_immovable(const Pet *pet) {
    return pet->grip.is_held || pet->traits.is_locked;
}

Shape pet_shape(const Pet *pet, Point feet) {
    return (Shape){feet, pet->terrain.size};
}

static void set_member(GridSet *set, int id, bool is_member) {
    uint64_t bit = (uint64_t)1 << id % 64;
    set->words[id / 64] = (set->words[id / 64] & ~bit) | (is_member ? bit : 0);
}

static bool is_firm(const Solids *solids, int id) {
    return solids->firm.words[id / 64] >> id % 64 & 1;
}

void solids_init(Solids *solids, const Crowd *crowd) {
    solids->crowd = crowd;
    solids->grid = (Grid){0};
    solids->firm = (GridSet){0};
    if (box_width(crowd->island) > 0) {
        solids_put(solids, SOLIDS_ISLAND, shape_of_capsule(crowd->island), true);
    }
}

void solids_put(Solids *solids, int id, Shape shape, bool is_firm) {
    solids->shapes[id] = shape;
    grid_add(&solids->grid, id, shape_box(shape));
    set_member(&solids->firm, id, is_firm);
}

GridSet solids_near(const Solids *solids, const Pet *pet, Box box) {
    box = box_grow(box, SOLIDS_TOUCH);
    GridSet near = grid_near(&solids->grid, box);
    GridSet rest = near;
    for (int id; (id = grid_take(&rest)) >= 0;) {
        Shape shape = solids->shapes[id];
        bool is_self = id != SOLIDS_ISLAND && &solids->crowd->pets[id] == pet;
        set_member(&near, id,
                   !is_self && box_overlaps(box, shape_box(shape)) &&
                       box_contains(pet->terrain.screen.bounds, box_centre(shape_box(shape))));
    }
    return near;
}

static bool is_deep(Gap gap, Shape body, Shape other) {
    return gap.width < -DEEPEST_TOUCH * fminf(body.size, other.size);
}

bool shapes_are_tangled(Shape body, Shape other) {
    return is_deep(shape_gap(body, other), body, other);
}

GridSet solids_tangled(const Solids *solids, const Pet *pet, Point feet) {
    Shape shape = pet_shape(pet, feet);
    GridSet near = solids_near(solids, pet, shape_box(shape));
    GridSet tangled = {0};
    for (int id; (id = grid_take(&near)) >= 0;) {
        set_member(&tangled, id,
                   is_firm(solids, id) && shapes_are_tangled(shape, solids->shapes[id]));
    }
    return tangled;
}

bool solids_have_room(const Solids *solids, const Pet *pet, Point feet) {
    Shape shape = pet_shape(pet, feet);
    GridSet near = solids_near(solids, pet, shape_box(shape));
    for (int id; (id = grid_take(&near)) >= 0;) {
        if (shape_gap(shape, solids->shapes[id]).width < -SOLIDS_TOUCH) {
            return false;
        }
    }
    return true;
}

Footing solids_footing(const Solids *solids, const Pet *pet, Point feet) {
    Shape shape = pet_shape(pet, feet);
    Box arena = pet->terrain.arena;
    Footing footing = {0};
    bool is_held_left = feet.x <= arena.left + SOLIDS_TOUCH;
    bool is_held_right = feet.x >= arena.right - SOLIDS_TOUCH;
    float bearing = BEARING;
    GridSet near = solids_near(solids, pet, shape_box(shape));
    for (int id; (id = grid_take(&near)) >= 0;) {
        Shape other = solids->shapes[id];
        Gap gap = shape_gap(shape, other);
        if (!is_firm(solids, id) || gap.width > SOLIDS_TOUCH || is_deep(gap, shape, other)) {
            continue;
        }
        is_held_left |= gap.normal.x > 0 && gap.normal.y < CROWN;
        is_held_right |= gap.normal.x < 0 && gap.normal.y < CROWN;
        /* Only lower feet bear it, so no ring of pets can hold itself up. */
        if (-gap.normal.y <= BEARING || other.feet.y <= feet.y) {
            continue;
        }
        const Pet *bearer = id == SOLIDS_ISLAND ? NULL : &solids->crowd->pets[id];
        if (-gap.normal.y > bearing) {
            bearing = -gap.normal.y;
            footing.perch =
                bearer ? (Perch){PERCH_PET, (uint32_t)bearer->slot} : (Perch){PERCH_ISLAND};
        }
        /* Two may balance one on the other, but a tower of three would lean. */
        footing.is_safe |=
            fabsf(gap.normal.x) < CROWN && (!bearer || bearer->body.perch.kind != PERCH_PET);
    }
    footing.is_safe |= footing.perch.kind != PERCH_NONE && is_held_left && is_held_right;
    return footing;
}
