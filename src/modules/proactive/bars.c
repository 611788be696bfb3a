#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "modules/proactive/proactive.h"

typedef struct Wording {
    const char *state;
    const char *note;
} Wording;

static const Wording BARS[BAR_COUNT] = {
    [BAR_NONE] = {"ready", N_("About to look.")},
    [BAR_NO_LIST] = {"no_list", N_("No application is allowed, so the pet never looks.")},
    [BAR_NEW_SERVER] = {"new_server", N_("Waiting for you to agree to this server.")},
    [BAR_PAUSED] = {"paused", N_("Remarks are paused.")},
    [BAR_STREAM] = {"stream", N_("Waiting while stream capture mode is on.")},
    [BAR_HIDDEN] = {"hidden", N_("Waiting while the pet is hidden.")},
    [BAR_QUIET] = {"quiet", N_("Waiting until quiet mode is over.")},
    [BAR_HANDLED] = {"handled", N_("Waiting while you handle the pet.")},
    [BAR_NEEDED] = {"needed", N_("Waiting while an agent needs you.")},
    [BAR_LOCKED] = {"locked", N_("Waiting while the screen is locked.")},
    [BAR_AWAY] = {"away", N_("Waiting until you are back.")},
    [BAR_BLIND] = {"blind", N_("This desktop does not tell which window you are in.")},
    [BAR_ELSEWHERE] = {"elsewhere", N_("Waiting until you are in an allowed application.")},
    [BAR_COVERED] = {"covered", N_("Waiting while another window lies over yours.")},
    [BAR_STOPPED] = {"stopped", N_("Stopped until tomorrow.")},
    [BAR_SPENT] = {"spent", N_("That is all for today.")},
    [BAR_COOLING] = {"cooling", N_("Resting after the last look.")},
    [BAR_DWELLING] = {"dwelling", N_("Waiting until you have stayed a while.")},
};

static const Wording PHASES[PHASE_COUNT] = {
    [PHASE_PREPARING] = {"ready", N_("About to look.")},
    [PHASE_CUE] = {"cue", N_("About to look.")},
    [PHASE_LOOKING] = {"looking", N_("Looking at your window.")},
    [PHASE_SENDING] = {"sending", N_("Waiting for the model.")},
    [PHASE_TELLING] = {"telling", N_("About to speak.")},
};

Bar bar_of_choices(const Proactive *self) {
    return self->list.count == 0                            ? BAR_NO_LIST
           : !allow_list_is_for(&self->list, &self->server) ? BAR_NEW_SERVER
           : self->host->settings->proactive.is_paused      ? BAR_PAUSED
                                                            : BAR_NONE;
}

static bool is_handled(const World *world) {
    FOR_EACH_PET (pet, world) {
        if (pet->grip.is_held || pet->is_waiting) {
            return true;
        }
    }
    /* The island's open card. */
    return desk_window(&world->desk, KEPT_CLEAR_WINDOW) != NULL;
}

Bar bar_of_moment(const Proactive *self) {
    const World *world = self->host->world;
    const Senses *senses = &world->senses;
    Platform *platform = self->host->platform;
    bool is_dark = platform->ops->is_dark && platform->ops->is_dark(platform);
    return self->host->settings->stream_capture_mode        ? BAR_STREAM
           : !pet_is_visible(world_lead(world))             ? BAR_HIDDEN
           : voice_is_quiet(world)                          ? BAR_QUIET
           : is_handled(world) || self->host->shows_prompt  ? BAR_HANDLED
           : senses->agent_needs_you                        ? BAR_NEEDED
           : is_dark || senses->now < self->locked_until    ? BAR_LOCKED
           : !presence_holds(senses->presence, senses->now) ? BAR_AWAY
                                                            : BAR_NONE;
}

Bar bar_of_window(const Proactive *self) {
    const Desk *desk = &self->host->world->desk;
    const DeskWindow *window = desk_focused_window(desk);
    return !self->host->platform->abilities.sees_windows              ? BAR_BLIND
           : !allow_list_match(&self->list, window)                   ? BAR_ELSEWHERE
           : must_crop(self) && box_width(crop_of(desk, window)) <= 0 ? BAR_COVERED
                                                                      : BAR_NONE;
}

Bar bar_of_time(const Proactive *self) {
    Time now = self->host->world->senses.now;
    Preset preset = preset_of(self);
    Allowance allowance =
        ledger_allowance(&self->ledger, preset, self->host->wall_clock(self->host));
    return allowance == ALLOWANCE_STOPPED                              ? BAR_STOPPED
           : allowance == ALLOWANCE_SPENT                              ? BAR_SPENT
           : allowance == ALLOWANCE_COOLING || now < self->rests_until ? BAR_COOLING
           : !self->stays_in || now < self->stays_since + preset.dwell ? BAR_DWELLING
                                                                       : BAR_NONE;
}

/* What lasts the day says more than what lasts a moment. */
static Bar bar_to_tell(const Proactive *self) {
    Bar of_time = bar_of_time(self);
    Bar bars[] = {bar_of_choices(self), of_time <= BAR_SPENT ? of_time : BAR_NONE,
                  bar_of_moment(self), bar_of_window(self)};
    for (int i = 0; i < LENGTH_OF(bars); i++) {
        if (bars[i]) {
            return bars[i];
        }
    }
    return of_time;
}

void bars_report(const Proactive *self, json_object *data) {
    Wording wording = self->attempt.phase ? PHASES[self->attempt.phase] : BARS[bar_to_tell(self)];
    put_text(data, "state", wording.state);
    put_text(data, "note", _(wording.note));
}
