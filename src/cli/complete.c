/* perch complete WORD...: what the last of the words after `perch` could be, a line each. The
 * shells' scripts only call this, and offer files where it offers nothing. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/commands.h"
#include "connect/clients.h"
#include "core/look.h"
#include "core/mood.h"
#include "core/unlocks.h"
#include "pack/shelf.h"
#include "store/activation.h"
#include "store/settings.h"

typedef struct Line {
    const char *partial;
    const char *previous;
    GPtrArray *operands; /* Those before `partial`. */
} Line;

static void offer(const Line *line, const char *word) {
    if (g_str_has_prefix(word, line->partial)) {
        puts(word);
    }
}

static void offer_all(const Line *line, const char *const *words, int count) {
    for (int i = 0; i < count; i++) {
        offer(line, words[i]);
    }
}

static void offer_commands(const Line *line) {
    for (const Command *command = COMMANDS + 1; command->summary; command++) {
        offer(line, command->name);
    }
}

static void offer_keys(const Line *line) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        offer(line, SETTINGS[i].key);
    }
}

static void offer_packs(const Line *line) {
    g_auto(GStrv) ids = shelf_list();
    offer_all(line, (const char *const *)ids, (int)g_strv_length(ids));
}

static void offer_values(const Line *line) {
    const Setting *setting = setting_find(line->operands->pdata[line->operands->len - 1]);
    if (setting && setting->type == SETTING_BOOL) {
        offer_all(line, (const char *[]){"true", "false"}, 2);
    } else if (setting == setting_find("pet.character")) {
        offer(line, PACK_BIRD);
        offer_packs(line);
    } else if (setting) {
        offer_all(line, setting->choices, setting->choice_count);
    }
}

static void offer_modules(const Line *line) {
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        offer(line, module->id);
    }
}

static void offer_agents(const Line *line) {
    for (const Client *client = CLIENTS; client->id; client++) {
        offer(line, client->id);
    }
}

static void offer_pages(const Line *line) {
    offer_all(line, PAGE_NAMES, PAGE_COUNT);
}

static void offer_kinds(const Line *line) {
    offer_all(line, EVENT_KINDS, (int)g_strv_length((char **)EVENT_KINDS));
}

static void offer_moods(const Line *line) {
    for (Mood mood = 0; mood < MOOD_COUNT; mood++) {
        offer(line, mood_name(mood));
    }
}

static void offer_stages(const Line *line) {
    offer_all(line, STAGE_NAMES, G_N_ELEMENTS(STAGE_NAMES));
}

static void offer_looks(const Line *line) {
    offer_all(line, LOOK_NAMES, LOOK_COUNT);
}

/* A word of a usage: names of its own, and placeholders in capitals. */
static void offer_word(const Line *line, const char *word) {
    static const struct {
        const char *name;
        void (*offer)(const Line *line);
    } PLACEHOLDERS[] = {
        {"COMMAND", offer_commands},  {"KEY", offer_keys},     {"VALUE", offer_values},
        {"MODULE...", offer_modules}, {"AGENT", offer_agents}, {"KIND", offer_kinds},
        {"MOOD", offer_moods},        {"STAGE", offer_stages}, {"LOOK", offer_looks},
        {"PAGE", offer_pages},        {"PACK", offer_packs},
    };
    g_auto(GStrv) names = g_strsplit(word, "|", -1);
    for (char **name = names; *name; name++) {
        if (g_ascii_islower(**name)) {
            offer(line, *name);
        }
        for (size_t i = 0; i < G_N_ELEMENTS(PLACEHOLDERS); i++) {
            if (strcmp(*name, PLACEHOLDERS[i].name) == 0) {
                PLACEHOLDERS[i].offer(line);
            }
        }
    }
}

/* What the option's value is called, or NULL if it takes none or is not there. */
static const char *value_of(char **usage, const char *option) {
    for (char **word = usage; *word && word[1]; word++) {
        if (g_str_has_prefix(*word, "--") && strcmp(*word, option) == 0) {
            return word[1][0] == '-' ? NULL : word[1];
        }
    }
    return NULL;
}

static void offer_operand(const Line *line, char **usage) {
    guint position = 0;
    bool is_this_form = true;
    for (char **word = usage; *word && **word != '-'; word++) {
        if (strcmp(*word, "|") == 0) {
            position = 0;
            is_this_form = true;
            continue;
        }
        bool repeats = g_str_has_suffix(*word, "...") && position < line->operands->len;
        if (is_this_form && (position == line->operands->len || repeats)) {
            offer_word(line, *word);
        } else if (position == 0 && g_ascii_islower(**word) && !strchr(*word, '|')) {
            is_this_form = strcmp(*word, line->operands->pdata[0]) == 0;
        }
        position++;
    }
}

static char **split_usage(const Command *command) {
    g_autoptr(GString) bare = g_string_new(command->arguments);
    g_string_replace(bare, "[", "", 0);
    g_string_replace(bare, "]", "", 0);
    return g_strsplit(bare->str, " ", -1);
}

int command_complete(int argc, char **argv) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    Line line = {argc > 1 ? argv[argc - 1] : "", argc > 2 ? argv[argc - 2] : "", operands};
    bool names_command = argc > 2 && argv[1][0] != '-';
    const Command *command = command_find(names_command ? argv[1] : "");
    if (!command || !command->summary) {
        return CLI_DONE;
    }
    g_auto(GStrv) usage = split_usage(command);
    for (int i = 1 + names_command; i < argc - 1; i++) {
        if (strcmp(argv[i], "--") == 0) {
            return CLI_DONE;
        }
        if (!g_str_has_prefix(argv[i], "--") && !value_of(usage, argv[i - 1])) {
            g_ptr_array_add(operands, argv[i]);
        }
    }
    if (value_of(usage, line.previous)) {
        offer_word(&line, value_of(usage, line.previous));
    } else if (line.partial[0] == '-') {
        for (char **word = usage; *word; word++) {
            offer(&line, *word);
        }
        offer(&line, "--help");
    } else if (argc <= 2) {
        offer_commands(&line);
    } else {
        offer_operand(&line, usage);
    }
    return CLI_DONE;
}
