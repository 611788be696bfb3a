/* What the modules want acted out. One that passes comes before one that lasts, and then the later
 * before the earlier. Mood and gear are chosen apart. */
#include "desktop/built_in.h"

#include "ipc/fields.h"

static void choose(App *app) {
    const GArray *wanted = app->modules.acts;
    const Senses *senses = &app->world.senses;
    Act chosen = {.ends = TIME_NEVER};
    for (int passes = 0; passes < 2; passes++) {
        for (guint i = 0; i < wanted->len; i++) {
            Act act = g_array_index(wanted, WantedAct, i).act;
            if (senses->now < act.ends && (act.ends != TIME_NEVER) == passes) {
                chosen = (Act){act.mood ? act.mood : chosen.mood, act.gear ? act.gear : chosen.gear,
                               time_min(act.ends, chosen.ends)};
            }
        }
    }
    bool has_changed = chosen.mood != senses->act.mood || chosen.gear != senses->act.gear;
    TELL(app, STIMULUS_ACT, .act = chosen);
    if (has_changed) {
        TELL(app, STIMULUS_NOTICE);
        loop_changed(app);
    }
}

void acts_want(ModuleHost *host, const void *owner, Act act) {
    GArray *wanted = app_of(host)->modules.acts;
    for (guint i = 0; i < wanted->len; i++) {
        const WantedAct *known = &g_array_index(wanted, WantedAct, i);
        if (known->owner != owner) {
            continue;
        }
        if (known->act.mood == act.mood && known->act.gear == act.gear &&
            known->act.ends == act.ends) {
            return;
        }
        g_array_remove_index(wanted, i);
    }
    g_array_append_vals(wanted, &(WantedAct){owner, act}, 1);
    choose(app_of(host));
}

static void update(void *state) {
    App *app = state;
    if (app->world.senses.now >= app->world.senses.act.ends) {
        choose(app);
    }
}

static Time next_wake(void *state) {
    return time_step_reaching(((App *)state)->world.senses.act.ends);
}

static void report(void *state, json_object *status) {
    Gear gear = ((App *)state)->world.senses.act.gear;
    put_text(status, "gear", gear ? GEAR_NAMES[gear] : NULL);
}

const Module ACTS = {.update = update, .next_wake = next_wake, .report = report};
