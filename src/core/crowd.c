#include "core/crowd.h"

#include <stddef.h>

#include "core/bump.h"
#include "core/errands.h"
#include "core/room.h"

/* For DEFAULT_SIZE. No step is this long, so the pet was put there. */
#define LONGEST_STEP 90.0F
/* In pet sizes. It leaves the top of a heap for a place that is this much lower. */
#define STEEPEST_HEAP 1.1F

#define FOR_EACH_MEMBER(pet, crowd)                                                                \
    for (Pet * (pet) = (crowd)->pets; (pet) < (crowd)->pets + *(crowd)->pet_count; (pet)++)

static int id_of(const Crowd *crowd, const Pet *pet) {
    return (int)(pet - crowd->pets);
}

static bool is_on_another(const Pet *pet) {
    return pet->body.motion == MOTION_RESTING && perch_is_solid(pet->body.perch);
}

static bool stands(const Pet *pet) {
    Motion motion = pet->body.motion;
    return (motion == MOTION_RESTING || motion == MOTION_DRAGGED) && pet_is_solid(pet);
}

static bool has_moved(const Pet *pet) {
    Shape known = pet->berth.shape;
    return known.size != pet->terrain.size || known.feet.x != pet->body.feet.x ||
           known.feet.y != pet->body.feet.y;
}

static bool has_changed(const Pet *pet) {
    return pet_is_solid(pet) ? has_moved(pet) || pet->body.motion != pet->berth.motion
                             : pet->berth.shape.size > 0;
}

static void end_slip(Pet *pet) {
    pet->berth.slips_by &= pet->body.motion == MOTION_HOPPING || pet->body.motion == MOTION_FLYING;
}

static bool is_calm(const Crowd *crowd) {
    int standing = 0;
    FOR_EACH_MEMBER (pet, crowd) {
        end_slip(pet);
        if (has_changed(pet)) {
            return false;
        }
        standing += pet->berth.is_standing;
    }
    return standing == crowd->standing && !crowd->is_stirred &&
           box_equals(crowd->island, crowd->known_island);
}

/* Each stands on one that is lower, so this ends. */
static void carry(const Crowd *crowd, Perch bearer, Point by, Time now) {
    FOR_EACH_MEMBER (pet, crowd) {
        if (is_on_another(pet) && perch_equals(pet->body.perch, bearer) && !has_moved(pet)) {
            pet->body.feet = box_clamp(pet->terrain.arena, point_add(pet->body.feet, by));
            pet->meal.at = point_add(pet->meal.at, by);
            pet->mind.rode_at = now;
            if (has_moved(pet)) {
                carry(crowd, (Perch){PERCH_PET, (uint32_t)pet->slot}, by, now);
            }
        }
    }
}

static void carry_riders(const Crowd *crowd, Time now) {
    Box from = crowd->known_island;
    Point by = {crowd->island.left - from.left, crowd->island.top - from.top};
    if (box_width(from) == box_width(crowd->island) && point_length(by) < BODY_RIDE_LIMIT) {
        carry(crowd, (Perch){PERCH_ISLAND}, by, now);
    }
    FOR_EACH_MEMBER (pet, crowd) {
        if (pet->mind.rode_at == now && pet->berth.is_standing && !is_on_another(pet) &&
            has_moved(pet)) {
            carry(crowd, (Perch){PERCH_PET, (uint32_t)pet->slot},
                  point_subtract(pet->body.feet, pet->berth.shape.feet), now);
        }
    }
}

/* Whether it got where it is along a path on which it can have met someone. */
static bool has_travelled(const Pet *pet, bool is_step) {
    Shape known = pet->berth.shape;
    if (known.size == 0 || !has_moved(pet) || !pet_is_solid(pet)) {
        return false;
    }
    return pet->body.motion == MOTION_DRAGGED || (is_step && !pet->traits.reduces_motion &&
                                                  point_distance(known.feet, pet->body.feet) <
                                                      LONGEST_STEP * fmaxf(pet->terrain.scale, 1));
}

/* One at a time, each against where the others are by then. So no move makes an overlap. */
static void move(Solids *solids, bool is_step, const Senses *senses) {
    const Crowd *crowd = solids->crowd;
    solids_init(solids, crowd);
    FOR_EACH_MEMBER (pet, crowd) {
        end_slip(pet);
        bool travels = has_travelled(pet, is_step);
        if (pet_is_solid(pet)) {
            solids_put(solids, id_of(crowd, pet),
                       pet_shape(pet, travels ? pet->berth.shape.feet : pet->body.feet),
                       !travels && stands(pet));
        }
    }
    FOR_EACH_MEMBER (pet, crowd) {
        int id = id_of(crowd, pet);
        if (pet_is_solid(pet) && point_distance(solids->shapes[id].feet, pet->body.feet) > 0) {
            (pet->body.motion == MOTION_DRAGGED ? bump_through : bump_along)(solids, id, senses);
        }
    }
}

/* Notes where each pet is now. Returns whether any has begun or ceased to stand somewhere. */
static bool remember(Crowd *crowd) {
    bool is_news = !box_equals(crowd->island, crowd->known_island);
    Shape island = shape_of_capsule(crowd->island);
    bool is_island_new = is_news && island.length > 0;
    int standing = 0;
    FOR_EACH_MEMBER (pet, crowd) {
        Berth *berth = &pet->berth;
        end_slip(pet);
        bool is_standing = stands(pet);
        bool is_new = is_standing && has_changed(pet);
        is_news |= is_new || is_standing != berth->is_standing;
        berth->shape = pet_is_solid(pet) ? pet_shape(pet, pet->body.feet) : (Shape){0};
        is_new |= is_standing && is_island_new && shapes_are_tangled(berth->shape, island);
        berth->is_new = is_standing && (berth->is_new || is_new);
        berth->is_standing = is_standing;
        berth->is_wedged &= is_standing;
        berth->hindered = is_standing ? 0 : berth->hindered;
        berth->motion = pet->body.motion;
        berth->velocity = pet->body.velocity;
        standing += is_standing;
    }
    is_news |= standing != crowd->standing;
    crowd->standing = standing;
    crowd->known_island = crowd->island;
    return is_news;
}

static void put_as_it_is(Solids *solids, const Pet *pet) {
    solids_put(solids, id_of(solids->crowd, pet), pet_shape(pet, pet->body.feet), stands(pet));
}

static bool make_way(Solids *solids, Pet *pet, const Senses *senses) {
    bool leaves = bump_slip_to(pet, room_nearby(pet, senses), senses);
    end_slip(pet);
    put_as_it_is(solids, pet);
    return leaves;
}

/* Of two in one place the newcomer leaves, unless the user put it there and the other may roam. */
static void untangle(Solids *solids, Pet *pet, const Senses *senses) {
    bool was_put = !errand_may_leave(&pet->mind, senses->now) || pet->mind.rode_at == senses->now;
    GridSet tangled = solids_tangled(solids, pet, pet->body.feet);
    for (int id; (id = grid_take(&tangled)) >= 0;) {
        Pet *other = id == SOLIDS_ISLAND ? NULL : &solids->crowd->pets[id];
        bool other_yields = other && !pet_is_immovable(other) &&
                            (pet_is_immovable(pet) || (was_put && other->traits.roams));
        bool is_clear = other_yields && make_way(solids, other, senses);
        if (!is_clear && !pet_is_immovable(pet)) {
            make_way(solids, pet, senses);
            return;
        }
    }
}

static bool is_on_one_that_floats(const Crowd *crowd, const Pet *pet) {
    FOR_EACH_MEMBER (other, crowd) {
        if ((uint32_t)other->slot == pet->body.perch.id) {
            return other->body.perch.kind == PERCH_AIR;
        }
    }
    return false;
}

static void climb_down(Solids *solids, Pet *pet, const Senses *senses) {
    float drop = STEEPEST_HEAP * pet->terrain.size;
    if (pet->body.perch.kind != PERCH_PET || is_on_one_that_floats(solids->crowd, pet) ||
        !pet->traits.roams || pet_is_immovable(pet) ||
        terrain_ground(&pet->terrain, pet->body.feet)->y - pet->body.feet.y < drop ||
        pet->mind.rode_at == senses->now || pet->berth.is_burdened) {
        return;
    }
    Spot spot = room_below(pet, senses, true);
    if (spot.point.y - pet->body.feet.y > drop && bump_slip_to(pet, spot, senses)) {
        end_slip(pet);
        put_as_it_is(solids, pet);
    }
}

static void let_fall(Pet *pet, const Senses *senses) {
    body_fall(&pet->body, (Point){0, 0});
    pet_notice(pet, senses);
}

static void check_support(Solids *solids, Pet *pet, const Senses *senses) {
    Footing footing = solids_footing(solids, pet, pet->body.feet);
    pet->body.perch = footing.perch;
    if (!footing.is_safe && (!pet->berth.is_wedged || footing.perch.kind == PERCH_NONE)) {
        let_fall(pet, senses);
        put_as_it_is(solids, pet);
        return;
    }
    for (int id; (id = grid_take(&footing.bearers)) >= 0;) {
        solids->crowd->pets[id].berth.is_burdened = true;
    }
}

static void settle(Solids *solids, const Senses *senses) {
    const Crowd *crowd = solids->crowd;
    solids_init(solids, crowd);
    FOR_EACH_MEMBER (pet, crowd) {
        pet->berth.is_burdened = false;
        if (pet_is_solid(pet)) {
            put_as_it_is(solids, pet);
        }
    }
    FOR_EACH_MEMBER (pet, crowd) {
        if (pet->berth.is_standing && is_on_another(pet)) {
            check_support(solids, pet, senses);
        }
    }
    static void (*const ON_ARRIVAL[])(Solids *, Pet *, const Senses *) = {untangle, climb_down};
    FOR_EACH_MEMBER (pet, crowd) {
        for (int i = 0; i < LENGTH_OF(ON_ARRIVAL); i++) {
            if (pet->berth.is_new && stands(pet) && pet->body.motion == MOTION_RESTING) {
                ON_ARRIVAL[i](solids, pet, senses);
            }
        }
        if (pet->berth.is_new && pet->body.motion == MOTION_RESTING) {
            company_arrive(pet, senses);
        }
        pet->berth.is_new = false;
    }
}

static void disband(Crowd *crowd, const Senses *senses) {
    FOR_EACH_MEMBER (pet, crowd) {
        if (is_on_another(pet)) {
            let_fall(pet, senses);
        }
        if (pet->berth.shape.size > 0 || pet->berth.slips_by) {
            pet->berth = (Berth){0};
        }
    }
    crowd->is_stirred = false;
}

static void run(Crowd *crowd, bool is_step, const Senses *senses) {
    if (crowd->is_off) {
        disband(crowd, senses);
        return;
    }
    if (is_calm(crowd)) {
        return;
    }
    if (!is_step) {
        carry_riders(crowd, senses->now);
    }
    Solids solids;
    solids.crowd = crowd;
    move(&solids, is_step, senses);
    if (remember(crowd) || crowd->is_stirred) {
        settle(&solids, senses);
        crowd->is_stirred = remember(crowd);
    }
}

void crowd_step(Crowd *crowd, const Senses *senses) {
    run(crowd, true, senses);
}

void crowd_notice(Crowd *crowd, const Senses *senses) {
    run(crowd, false, senses);
}
