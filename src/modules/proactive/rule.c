#include "modules/proactive/rule.h"

#include <stdlib.h>

/* A cursor may lie on the corner of four cells. */
#define CELLS_OF_A_CURSOR 4
#define GREY_NOISE 2
/* So that a clock's small corrections cause no save. */
#define CLOCK_SLACK SECONDS(2)

const Preset PRESETS[3] = {
    {SECONDS(90), SECONDS(10 * 60), 8},
    {SECONDS(45), SECONDS(5 * 60), 15},
    {SECONDS(20), SECONDS(3 * 60), 25},
};

bool ledger_follow(Ledger *ledger, Day today, Time wall) {
    bool must_save = ledger->tried_at > wall + CLOCK_SLACK;
    ledger->tried_at = must_save ? wall : ledger->tried_at;
    if (today == ledger->day || today == ledger->set_back_to) {
        return must_save;
    }
    if (today < (ledger->set_back_to ? ledger->set_back_to : ledger->day)) {
        ledger->set_back_to = today;
        return must_save || ledger->count > 0 || ledger->failures > 0;
    }
    must_save |= ledger->set_back_to != 0;
    *ledger = (Ledger){today, .tried_at = ledger->tried_at};
    return must_save;
}

Allowance ledger_allowance(const Ledger *ledger, Preset preset, Time wall) {
    return ledger->failures >= FAILURES_THAT_STOP      ? ALLOWANCE_STOPPED
           : ledger->count >= preset.cap               ? ALLOWANCE_SPENT
           : wall < ledger->tried_at + preset.cooldown ? ALLOWANCE_COOLING
                                                       : ALLOWANCE_GIVEN;
}

bool fingerprints_match(const uint8_t *first, const uint8_t *second) {
    int changed = 0;
    for (int i = 0; i < FINGERPRINT_BYTES; i++) {
        changed += abs(first[i] - second[i]) > GREY_NOISE;
    }
    return changed <= CELLS_OF_A_CURSOR;
}

/* A title bar may have other windows' tabs, and panels lie outside the work area. */
Box crop_of(const Desk *desk, const DeskWindow *window) {
    Box frame = window->frame;
    Box trim = window->trim;
    const Screen *screen = desk_screen_nearest(desk, box_centre(frame));
    if (!screen) {
        return (Box){0};
    }
    Box room = window->is_fullscreen ? screen->bounds : screen->work;
    Point from = box_clamp(room, (Point){frame.left + trim.left, frame.top + trim.top});
    Point to = box_clamp(room, (Point){frame.right - trim.right, frame.bottom - trim.bottom});
    bool is_clear = from.x < to.x && from.y < to.y;
    for (const DeskWindow *above = window + 1; above < desk->windows + desk->window_count;
         above++) {
        is_clear &= !box_overlaps(above->frame, (Box){from.x, from.y, to.x, to.y});
    }
    from = screen_to_logical(screen, from);
    to = screen_to_logical(screen, to);
    return is_clear ? (Box){ceilf(from.x), ceilf(from.y), floorf(to.x), floorf(to.y)} : (Box){0};
}
