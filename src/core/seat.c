#include "core/seat.h"

#include <stddef.h>

#include "core/manners.h"
#include "core/room.h"

/* In points: two thirds of the default size, which overhangs the capsule. */
#define SEATED_SIZE 64.0F
#define DASH 3.0F

static const Perch SEAT = {PERCH_SLOT, SEAT_SLOT_ID};

static const DeskSlot *seat_on_screen(const Pet *pet, const Desk *desk) {
    for (const DeskSlot *slot = desk->slots; slot < desk->slots + desk->slot_count; slot++) {
        if (slot->id == SEAT_SLOT_ID && box_contains(pet->terrain.screen.bounds, slot->seat)) {
            return slot;
        }
    }
    return NULL;
}

static bool is_wanted(const Pet *pet, const Senses *senses) {
    bool has_duty = (senses->agent_needs_you || senses->agent_works) &&
                    pet->traits.work_place == WORK_IN_ISLAND;
    return pet->is_lead && (has_duty || pet->traits.liveliness == LIVELINESS_CALM) &&
           seat_on_screen(pet, senses->desk);
}

bool seat_holds(const Pet *pet) {
    return perch_equals(pet->body.perch, SEAT);
}

float seat_zoom(const Pet *pet, const Senses *senses) {
    const Screen *screen = &pet->terrain.screen;
    float full = pet->traits.size * screen->scale;
    float small = fminf(SEATED_SIZE / pet->traits.size, 1);
    bool is_leaving_for_it = pet->mind.is_seat_bound && is_wanted(pet, senses);
    if (pet->grip.is_held) {
        return pet->zoom;
    }
    /* It grows back only as it gains the headroom. */
    return seat_holds(pet) || is_leaving_for_it
               ? small
               : clamp((pet->body.feet.y - screen->bounds.top - 1) / full, pet->zoom, 1);
}

bool seat_errand(Pet *pet, const Senses *senses, bool may_move) {
    const Terrain *terrain = &pet->terrain;
    bool is_due = is_wanted(pet, senses);
    pet->mind.is_seat_bound = is_due && may_move;
    if (is_due && may_move && !seat_holds(pet)) {
        const DeskSlot *slot = seat_on_screen(pet, senses->desk);
        if (terrain_ledge(terrain, SEAT, slot->seat.x)) {
            body_travel(&pet->body, terrain, (Spot){SEAT, slot->seat}, DASH);
        }
    }
    /* It has its moment there first. */
    bool lingers = pet->mind.activity == ACTIVITY_CELEBRATING ||
                   senses->now < pet->mind.reaction_ends || senses->now < senses->speech_ends;
    if (!is_due && seat_holds(pet) && may_move && !lingers) {
        Spot home =
            manners_find(terrain, senses->desk, (Wish){.near = pet->mind.home, .not_on = SEAT});
        home = home.perch.kind ? home : terrain_spot_on(terrain, terrain->ledges, pet->mind.home.x);
        body_fly(&pet->body, room_or(pet, senses, home));
    }
    return is_due || seat_holds(pet) || pet->body.motion != MOTION_RESTING;
}
