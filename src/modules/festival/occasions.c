#include "modules/festival/occasions.h"

#include <glib/gi18n.h>

static int compare_days(const void *a, const void *b) {
    return ((const Occasion *)a)->day - ((const Occasion *)b)->day;
}

static void add(GArray *occasions, Occasion occasion) {
    if (occasion.day) {
        g_array_append_val(occasions, occasion);
    }
}

GArray *occasions_from(Day today, const FestivalSettings *settings, const GArray *own_dates) {
    unsigned groups = (settings->western ? GROUP_WESTERN : 0) |
                      (settings->chinese_solar ? GROUP_CHINESE_SOLAR : 0) |
                      (settings->chinese_lunar ? GROUP_CHINESE_LUNAR : 0) |
                      (settings->solar_terms ? GROUP_TERMS : 0);
    GArray *occasions = g_array_new(false, false, sizeof(Occasion));
    for (guint i = 0; i < own_dates->len; i++) {
        const OwnDate *own = &g_array_index(own_dates, OwnDate, i);
        add(occasions, (Occasion){rule_next(own->rule, today), .own = own});
    }
    for (const Festival *festival = FESTIVALS; festival->id; festival++) {
        if (festival->groups & groups) {
            add(occasions, (Occasion){rule_next(festival->rule, today), festival});
        }
    }
    /* It is a stable sort. */
    g_array_sort(occasions, compare_days);
    return occasions;
}

const char *occasion_name(const Occasion *occasion) {
    return occasion->own ? occasion->own->name : _(occasion->festival->name);
}

Gear occasion_gear(const Occasion *occasion) {
    return occasion->own ? GEAR_PARTY_HAT : occasion->festival->gear;
}

char *occasion_greeting(const Occasion *occasion) {
    if (occasion->own) {
        return g_strdup_printf(_("Today’s the day: %s!"), occasion->own->name);
    }
    return occasion->festival->greeting
               ? g_strdup(_(occasion->festival->greeting))
               : g_strdup_printf(_("A new solar term begins today: %s."), occasion_name(occasion));
}
