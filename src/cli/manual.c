/* perch manual TEMPLATE: a man page for the build to install. In the template, the lines @COMMANDS@
 * and @SETTINGS@ stand for those tables. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/commands.h"
#include "store/settings.h"

/* The escape in front keeps a full stop from beginning a request. */
static void print_roff(const char *font, const char *text) {
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    printf("\\&\\f%s", font);
    for (const char *at = line->str; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        printf(character < 0x80 ? "%c" : "\\[u%04X]", character);
    }
    puts("\\fR");
}

static void print_commands(void) {
    for (const Command *command = COMMANDS; command->summary; command++) {
        g_autofree char *usage = command_usage(command);
        puts(".TP");
        print_roff("B", usage);
        print_roff("R", command->summary);
    }
}

static void print_settings(void) {
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        g_autofree char *range = setting_describe_range(setting);
        g_autoptr(GString) facts = g_string_new(NULL);
        g_string_printf(facts, "It is %s; by default %s.", range,
                        *setting->initial ? setting->initial : "empty");
        if (setting->module) {
            g_string_append_printf(facts, " It belongs to the module %s.", setting->module);
        }
        g_string_append(facts, setting->needs_restart ? " It is read once, at start." : "");
        puts(".TP");
        print_roff("B", setting->key);
        print_roff("R", setting->description);
        print_roff("R", facts->str);
    }
}

int command_manual(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;
    if (!cli_parse(&argc, argv, NULL, 1, 1)) {
        return CLI_WRONG_USAGE;
    }
    if (!g_file_get_contents(argv[1], &text, NULL, &error)) {
        return cli_fail("%s", error->message);
    }
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (strcmp(*line, "@COMMANDS@") == 0) {
            print_commands();
        } else if (strcmp(*line, "@SETTINGS@") == 0) {
            print_settings();
        } else {
            puts(*line);
        }
    }
    return CLI_DONE;
}
