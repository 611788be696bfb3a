#include "core/offers.h"

#include "core/errands.h"
#include "core/manners.h"

/* The middle of the newest perch that it can use, in `window` or, for NULL, in any. */
static Spot newest_spot(const Pet *pet, const Desk *desk, const DeskWindow *window,
                        uint32_t newer_than) {
    Spot newest = {.perch.id = newer_than};
    for (const DeskSlot *slot = desk->slots; slot < desk->slots + desk->slot_count; slot++) {
        if (slot->window && slot->id > newest.perch.id && (!window || slot->window == window->id)) {
            Wish wish = {.near = {slot->seat.x + slot->length / 2, slot->seat.y},
                         .only_on = {PERCH_SLOT, slot->id}};
            Spot spot = manners_find(&pet->terrain, desk, wish);
            newest = spot.perch.kind == PERCH_NONE ? newest : spot;
        }
    }
    return newest;
}

static bool go_to(Pet *pet, Spot spot, Time now) {
    if (spot.perch.kind == PERCH_NONE) {
        return false;
    }
    if (spot.perch.id > pet->mind.newest_offer_tried) {
        pet->mind.newest_offer_tried = spot.perch.id;
    }
    if (!perch_equals(pet->body.perch, spot.perch)) {
        body_travel(&pet->body, &pet->terrain, spot, 1);
        errand_put_off(pet, now);
    }
    return true;
}

static bool watch_from_perch(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    const DeskWindow *window = desk_focused_window(senses->desk);
    Spot spot = window ? newest_spot(pet, senses->desk, window, 0) : (Spot){0};
    if (!window || spot.perch.kind == PERCH_NONE) {
        return false;
    }
    /* Once a spell of typing, so that it does not come back to where it was in the way. */
    bool is_due = mind->watched_window != window->id || spot.perch.id > mind->newest_offer_tried;
    if (is_due && errand_sees_typing(mind, senses)) {
        mind->watched_window = window->id;
        go_to(pet, spot, senses->now);
    }
    return true;
}

bool offers_errand(Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    if (!pet->is_lead || !pet->traits.wanders || senses->level == 0 ||
        !errand_may_leave(mind, senses->now)) {
        return false;
    }
    if (mind->activity == ACTIVITY_WATCHING) {
        return watch_from_perch(pet, senses);
    }
    return mind->activity == ACTIVITY_RESTING && pet->hovered_since == TIME_NEVER &&
           go_to(pet, newest_spot(pet, senses->desk, NULL, mind->newest_offer_tried), senses->now);
}
