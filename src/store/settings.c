#include "store/settings.h"

#include <json.h>
#include <string.h>

#include "core/body.h"
#include "core/look.h"
#include "core/unlocks.h"

const char *const PAGE_NAMES[PAGE_COUNT + 1] = {
    "pet", "behaviour", "screens", "agents", "island", "modules", "menu", "phrases", "general",
};

static const char *const RENDERERS[] = {"cpu", "gpu", "flat"};

static const char *const THEMES[] = {"dark", "light", "system"};
static const char *const MOTIONS[] = {"system", "true", "false"};
static const char *const HOTKEYS[] = {"off", "super+alt", "ctrl+alt", "ctrl+super"};
static const char *const DOCKS[] = {"none", "top", "bottom", "left", "right"};
static const char *const WORK_PLACES[] = {"island", "here", "terminal"};
static const char *const LIVELINESSES[] = {"lively", "calm", "off"};
static const char *const VOICES[] = {"chirpy", "dry"};
static const char *const BACKGROUNDS[] = STREAM_BACKGROUND_NAMES;
/* With the six looks, these give each slot a pair of its own. */
static const char *const NAMES[] = {
    "Pip",   "Mochi", "Wren", "Poppy", "Fig",    "Tofu",  "Biscuit", "Kiwi",
    "Sprig", "Peony", "Plum", "Miso",  "Waffle", "Basil", "Dot",     "Pecan",
    "Juno",  "Bean",  "Yuzu", "Olive", "Pebble", "Maple", "Nori",
};

#define LINK(member) GLOBAL(link.member), .module = "agent_link"
#define ISLAND(member) GLOBAL(island.member), .module = "dynamic_island"
#define GLOBAL(member) .scope = SETTING_GLOBAL, .offset = offsetof(GlobalSettings, member)
#define PET(member) .scope = SETTING_PET, .offset = offsetof(PetSettings, member)
#define BY_SLOT(names) .initials = (names), .initial_count = G_N_ELEMENTS(names)
#define CHOICES(names) .choices = (names), .choice_count = G_N_ELEMENTS(names)

const Setting SETTINGS[] = {
    {"renderer", SETTING_CHOICE, CHOICES(RENDERERS), .initial = "cpu", GLOBAL(renderer),
     .description = "What draws the figure."},
    {"scale", SETTING_NUMBER, 0.5, 4, .or_zero = true, .initial = "0", GLOBAL(scale),
     .description = "Screen pixels to a point. 0 follows the desktop."},
    {"hide_in_fullscreen", SETTING_BOOL, .initial = "true", GLOBAL(hide_in_fullscreen),
     .description = "Hide while a fullscreen window is on the pet's screen."},
    {"allow_cross_screen", SETTING_BOOL, .initial = "false", GLOBAL(allows_crossing),
     .needs_restart = true, .description = "Let pets be moved to other screens."},
    {"pet_per_session", SETTING_BOOL, .initial = "false", GLOBAL(lends_pets),
     .description = "Give each agent session a bird of its own, on its terminal."},
    {"reduce_motion", SETTING_CHOICE, CHOICES(MOTIONS), .initial = "system", GLOBAL(reduce_motion),
     .description = "Do without animation."},
    {"check_commands", SETTING_TEXT, 0, 250, .initial = "", GLOBAL(check_commands),
     .description = "More commands that count as tests, with commas between them."},
    {"collisions", SETTING_BOOL, .initial = "true", GLOBAL(collisions),
     .description = "Pets bump into and stand on one another and the island."},
    {"sounds", SETTING_BOOL, .initial = "false", GLOBAL(plays_sounds),
     .description = "Chirp at results, requests and new levels."},
    {"stream_capture_mode", SETTING_BOOL, .initial = "false", GLOBAL(stream_capture_mode),
     .needs_restart = true, .description = "Keep the pet in a window that OBS can capture."},
    {"stream_background", SETTING_CHOICE, CHOICES(BACKGROUNDS), .initial = "transparent",
     GLOBAL(stream_background), .description = "What is behind the pet in that window."},
    {"pet.name", SETTING_TEXT, 1, 24, .initial = "Pip", BY_SLOT(NAMES), PET(name),
     .description = "The name shown when the pointer rests on the pet."},
    {"pet.look", SETTING_CHOICE, CHOICES(LOOK_NAMES), .initial = "sunny", BY_SLOT(LOOK_NAMES),
     PET(look), .description = "The colour of its feathers."},
    {"pet.accessory", SETTING_CHOICE, CHOICES(ACCESSORY_NAMES), .initial = "newest", PET(accessory),
     .description = "What it wears, once that is unlocked."},
    {"pet.size", SETTING_INTEGER, 32, 320, .initial = "96", PET(size),
     .description = "Its height in points."},
    {"pet.liveliness", SETTING_CHOICE, CHOICES(LIVELINESSES), .initial = "lively", PET(liveliness),
     .description = "Calm stays in the island and reacts to agents only. Off shows no pet."},
    {"pet.roam", SETTING_BOOL, .initial = "true", PET(roam),
     .description = "Go anywhere but its home spot and the island."},
    {"pet.wander", SETTING_BOOL, .initial = "true", PET(wander),
     .description = "Stroll, visit other perches and come to watch you type."},
    {"pet.voice", SETTING_CHOICE, CHOICES(VOICES), .initial = "chirpy", PET(voice),
     .description = "How it puts things."},
    {"pet.self_talk", SETTING_BOOL, .initial = "false", PET(self_talk),
     .description = "Muse aloud now and then."},
    {"pet.physics", SETTING_CHOICE, CHOICES(PHYSICS_NAMES), .initial = "flutter", PET(physics),
     .description = "What it does when you let go of it."},
    {"pet.speed", SETTING_NUMBER, 0.25, 3, .initial = "1", PET(speed),
     .description = "How fast it walks and flies."},
    {"pet.opacity", SETTING_NUMBER, 0.2, 1, .initial = "1", PET(opacity),
     .description = "Below 1, what is behind it shows through."},
    {"pet.peek", SETTING_BOOL, .initial = "true", PET(peek),
     .description = "Peek in from the side of the screen when it is dropped there."},
    {"pet.locked", SETTING_BOOL, .initial = "false", PET(locked),
     .description = "It cannot be dragged, and does not travel."},
    {"pet.click_through", SETTING_BOOL, .initial = "false", PET(click_through),
     .description = "Clicks go to what is behind it, until `perch recall`."},
    {"agent_link.notify", SETTING_BOOL, .initial = "true", LINK(notifies),
     .description =
         "Send a desktop notification if you are needed during fullscreen or quiet mode."},
    {"agent_link.hold_dialogs", SETTING_BOOL, .initial = "false", LINK(holds_dialogs),
     .description = "Also take requests whose own dialog stays hidden while the card has them."},
    {"agent_link.dsh", SETTING_BOOL, .initial = "false", LINK(follows_dsh),
     .description = "Follow the bridge directory of dsh-pet."},
    {"agent_link.dsh_port", SETTING_INTEGER, 1, 65535, .initial = "38080", LINK(dsh_port),
     .description = "The loopback port on which a running DSH answers."},
    {"island.theme", SETTING_CHOICE, CHOICES(THEMES), .initial = "system", ISLAND(theme),
     .description = "The island's colours."},
    {"island.work_place", SETTING_CHOICE, CHOICES(WORK_PLACES), .initial = "island",
     ISLAND(work_place), .description = "Where the pet is while an agent works or needs you."},
    {"island.hotkeys", SETTING_CHOICE, CHOICES(HOTKEYS), .initial = "super+alt", ISLAND(hotkeys),
     .description =
         "Held with Y, N, Enter or a digit, these answer the first request on the card."},
    {"island.x", SETTING_NUMBER, 0, 1, .initial = "0.5", ISLAND(x),
     .description = "The island's place across the screen."},
    {"island.y", SETTING_NUMBER, 0, 1, .initial = "0", ISLAND(y),
     .description = "The island's place down the screen."},
    {"island.dock", SETTING_CHOICE, CHOICES(DOCKS), .initial = "none", ISLAND(dock),
     .description = "The edge at which it is a thin strip."},
};
const size_t SETTING_COUNT = G_N_ELEMENTS(SETTINGS);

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
    if (setting->type == SETTING_BOOL) {
        return g_strdup("true or false");
    }
    if (setting->type == SETTING_TEXT) {
        return g_strdup_printf("one line of %g to %g characters", setting->min, setting->max);
    }
    if (setting->type != SETTING_CHOICE) {
        return g_strdup_printf("%sa %snumber from %g to %g", setting->or_zero ? "0 or " : "",
                               setting->type == SETTING_INTEGER ? "whole " : "", setting->min,
                               setting->max);
    }
    GString *range = g_string_new(NULL);
    for (int i = 0; i < setting->choice_count; i++) {
        const char *joint = i == 0 ? "" : i + 1 < setting->choice_count ? ", " : " or ";
        g_string_append_printf(range, "%s%s", joint, setting->choices[i]);
    }
    return g_string_free(range, false);
}
