#include "desktop/lull.h"

/* So a module hears of any other change in the world within this, and before a longer sleep. */
#define LONGEST SECONDS(1)

static Bearing bearing_of(const Pet *pet) {
    return (Bearing){pet->slot, pet->body.feet, pet->body.motion, pet->mind.mood,
                     pet->mind.activity};
}

void lull_begin(Lull *lull, const World *world, Time modules_wake_at) {
    lull->modules_wake_at = modules_wake_at;
    lull->news_at = world_has_open_menu(world)
                        ? TIME_LONG_AGO
                        : time_min(world->status_changes_at, voice_next_wake(world));
    lull->lead = bearing_of(world_lead(world));
}

bool lull_holds(const Lull *lull, const World *world, Time next_wake) {
    Bearing lead = bearing_of(world_lead(world));
    Bearing was = lull->lead;
    return next_wake <= lull->began + LONGEST &&
           world->input_time < time_min(lull->modules_wake_at, lull->news_at) &&
           lead.slot == was.slot && lead.feet.x == was.feet.x && lead.feet.y == was.feet.y &&
           lead.motion == was.motion && lead.mood == was.mood && lead.activity == was.activity;
}
