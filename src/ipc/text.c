#include "ipc/text.h"

#include <stdbool.h>
#include <string.h>

#define ELLIPSIS "…"

static bool is_hidden(gunichar c) {
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *text_make_visible(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *visible = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (is_hidden(c)) {
            g_string_append_printf(visible, "\\u%04x", c);
        } else {
            g_string_append_unichar(visible, c);
        }
    }
    return g_string_free(visible, false);
}

void text_fit(char *line, size_t room, const char *text) {
    g_autoptr(GString) joined = g_string_new(NULL);
    bool owes_space = false;
    /* A few bytes past the room, so that a character cut in two is never shown. */
    for (; *text && joined->len < room + 4; text++) {
        if (g_ascii_isspace(*text)) {
            owes_space = joined->len > 0;
            continue;
        }
        g_string_append(joined, owes_space ? " " : "");
        g_string_append_c(joined, *text);
        owes_space = false;
    }
    g_autofree char *visible = text_make_visible(joined->str);
    if (g_strlcpy(line, visible, room) >= room) {
        const char *cut = g_utf8_find_prev_char(visible, visible + room - strlen(ELLIPSIS));
        g_strlcpy(line + (cut - visible), ELLIPSIS, sizeof ELLIPSIS);
    }
}
