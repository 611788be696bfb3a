#include "modules/voice/chime.h"

#include <glib/gi18n.h>

/* A Chinese keyboard gives full-width punctuation. */
#define SEPARATORS "[\\s,，、;]+"
#define TIME_OF_DAY "^(\\*|[01]?[0-9]|2[0-3])[:：]([0-5][0-9])$"

static bool add_time(Chimes *chimes, const char *text) {
    g_auto(GStrv) parts = g_regex_split_simple(TIME_OF_DAY, text, 0, 0);
    if (g_strv_length(parts) < 3) {
        return false;
    }
    for (int hour = 0; hour < 24; hour++) {
        if (*parts[1] == '*' || hour == g_ascii_strtoll(parts[1], NULL, 10)) {
            chimes->rings_at[hour * 60 + (int)g_ascii_strtoll(parts[2], NULL, 10)] = true;
        }
    }
    return true;
}

void chimes_read(Chimes *chimes, const VoiceSettings *settings) {
    const char *const lists[] = {
        [CHIME_OFF] = "", [CHIME_HOURLY] = "*:00", [CHIME_AS_SET] = settings->chime_times};
    g_auto(GStrv) times = g_regex_split_simple(SEPARATORS, lists[settings->chime], 0, 0);
    *chimes = (Chimes){0};
    for (char **each = times; *each; each++) {
        if (**each && !add_time(chimes, *each) && !*chimes->fault) {
            g_strlcpy(chimes->fault, *each, sizeof chimes->fault);
        }
    }
}

int chimes_minutes_to_next(const Chimes *chimes, int minute) {
    for (int ahead = 1; ahead <= MINUTES_A_DAY; ahead++) {
        if (chimes->rings_at[(minute + ahead) % MINUTES_A_DAY]) {
            return ahead;
        }
    }
    return 0;
}

char *chime_words(int minute) {
    int hour = (minute / 60 + 11) % 12 + 1;
    return minute % 60 == 0 ? g_strdup_printf(_("It’s %d o’clock."), hour)
                            : g_strdup_printf(_("It’s %d:%02d."), hour, minute % 60);
}
