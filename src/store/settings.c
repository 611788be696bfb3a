#include "store/settings.h"

#include <glib/gi18n.h>
#include <json.h>
#include <string.h>

#include "store/combination.h"
#include "store/metric_list.h"

const Setting *setting_find(const char *key) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (strcmp(key, SETTINGS[i].key) == 0) {
            return &SETTINGS[i];
        }
    }
    return NULL;
}

const char *setting_initial(const Setting *setting, int slot) {
    return setting->initials ? setting->initials[slot % setting->initial_count] : setting->initial;
}

static bool parse_bool(const Setting *setting, const char *text, void *value) {
    (void)setting;
    static const char *const WORDS[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (g_ascii_strcasecmp(text, WORDS[i]) == 0) {
            *(bool *)value = i % 2;
            return true;
        }
    }
    return false;
}

static bool parse_number(const Setting *setting, const char *text, void *value) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    bool is_allowed =
        (number >= setting->min && number <= setting->max) || (setting->or_zero && number == 0);
    if (end == text || *end || !is_allowed) {
        return false;
    }
    if (setting->type == SETTING_NUMBER) {
        *(double *)value = number;
        return true;
    }
    if (number != (int)number) {
        return false;
    }
    *(int *)value = (int)number;
    return true;
}

static bool parse_text(const Setting *setting, const char *text, void *value) {
    if (strlen(text) >= SETTING_TEXT_BYTES || !g_utf8_validate(text, -1, NULL)) {
        return false;
    }
    if (setting->control == CONTROL_HOTKEY && !combination_parse(text, &(Combination){0})) {
        return false;
    }
    if (setting->control == CONTROL_METRICS && !metric_list_parse(text, &(MetricList){0})) {
        return false;
    }
    if (setting->form && !setting->form->fits(text)) {
        return false;
    }
    int length = 0;
    bool is_blank = true;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_iscntrl(c)) {
            return false;
        }
        /* Accents and joiners are not characters to whoever types the name. */
        length += !g_unichar_iszerowidth(c);
        is_blank &= g_unichar_isspace(c) || g_unichar_iszerowidth(c);
    }
    if ((is_blank ? 0 : length) < setting->min || length > setting->max) {
        return false;
    }
    g_strlcpy(value, text, SETTING_TEXT_BYTES);
    return true;
}

static bool parse_choice(const Setting *setting, const char *text, void *value) {
    for (int i = 0; i < setting->choice_count; i++) {
        if (g_ascii_strcasecmp(text, setting->choices[i]) == 0) {
            *(int *)value = i;
            return true;
        }
    }
    return false;
}

bool setting_parse(const Setting *setting, const char *text, void *values) {
    static bool (*const PARSERS[])(const Setting *, const char *, void *) = {
        [SETTING_BOOL] = parse_bool,     [SETTING_INTEGER] = parse_number,
        [SETTING_NUMBER] = parse_number, [SETTING_TEXT] = parse_text,
        [SETTING_CHOICE] = parse_choice,
    };
    return PARSERS[setting->type](setting, text, (char *)values + setting->offset);
}

char *setting_format(const Setting *setting, const void *values) {
    const void *value = (const char *)values + setting->offset;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    switch (setting->type) {
    case SETTING_BOOL:
        return g_strdup(*(const bool *)value ? "true" : "false");
    case SETTING_INTEGER:
        return g_strdup_printf("%d", *(const int *)value);
    case SETTING_NUMBER:
        return g_strdup(g_ascii_formatd(number, sizeof number, "%.10g", *(const double *)value));
    case SETTING_CHOICE:
        return g_strdup(setting->choices[*(const int *)value]);
    default:
        return g_strdup(value);
    }
}

char *setting_to_json(const Setting *setting, const void *values) {
    char *text = setting_format(setting, values);
    if (setting->type != SETTING_TEXT && setting->type != SETTING_CHOICE) {
        return text;
    }
    json_object *string = json_object_new_string(text);
    g_free(text);
    text = g_strdup(json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
    return text;
}

char *setting_describe_range(const Setting *setting) {
    if (setting->form) {
        return g_strdup(_(setting->form->description));
    }
    if (setting->control == CONTROL_HOTKEY) {
        return g_strdup(_("one key with Ctrl, Alt or Super, such as super+alt+p; a function key, "
                          "such as F9; or none"));
    }
    if (setting->control == CONTROL_METRICS) {
        g_autofree char *names = g_strjoinv(", ", (char **)METRIC_NAMES);
        return g_strdup_printf(_("a list with each of these at most once: %s"), names);
    }
    if (setting->type == SETTING_BOOL) {
        return g_strdup_printf(_("%s or %s"), "true", "false");
    }
    if (setting->type == SETTING_TEXT) {
        return g_strdup_printf(_("one line of %g to %g characters"), setting->min, setting->max);
    }
    if (setting->type != SETTING_CHOICE) {
        g_autofree char *span =
            g_strdup_printf(setting->type == SETTING_INTEGER ? _("a whole number from %g to %g")
                                                             : _("a number from %g to %g"),
                            setting->min, setting->max);
        return setting->or_zero ? g_strdup_printf(_("%s or %s"), "0", span) : g_strdup(span);
    }
    int last = setting->choice_count - 1;
    g_autoptr(GString) others = g_string_new(setting->choices[0]);
    for (int i = 1; i < last; i++) {
        g_string_append_printf(others, ", %s", setting->choices[i]);
    }
    return g_strdup_printf(_("%s or %s"), others->str, setting->choices[last]);
}
