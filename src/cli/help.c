/* --help, and what is said of wrong usage. */
#include <stdio.h>

#include "cli/cli.h"
#include "cli/commands.h"
#include "store/spelling.h"

/* NULL for all of them. */
static const Command *running;

void help_set_command(const Command *command) {
    running = command->summary ? command : NULL;
}

char *command_usage(const Command *command) {
    return g_strdup_printf("perch%s%s%s%s", *command->name ? " " : "", command->name,
                           *command->arguments ? " " : "", command->arguments);
}

int cli_wrong_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *usage = running ? command_usage(running) : NULL;
    if (usage) {
        cli_warn(_("%s; usage: %s"), cause, usage);
    } else {
        cli_warn(_("%s; see `perch --help`"), cause);
    }
    return CLI_WRONG_USAGE;
}

char *cli_hint(const char *meant) {
    return meant ? g_strdup_printf(_(" (did you mean %s?)"), meant) : g_strdup("");
}

int help_print(void) {
    if (!running) {
        printf("%s\n\n", _("Perch is a desktop pet that keeps an eye on your coding agents."));
    }
    for (const Command *command = COMMANDS; command->name; command++) {
        if (running ? command == running : command->summary != NULL) {
            g_autofree char *usage = command_usage(command);
            cli_print_marked(MARK_BOLD, usage, "%s", "");
            cli_print("    %s", _(command->summary));
        }
    }
    cli_print(
        "%s",
        running && running->run == command_config
            ? _("`perch config list` shows every key, and `man perch-config` says what each does.")
            : _("There is more in `man perch`."));
    return CLI_DONE;
}

int help_refuse_command(const char *name) {
    static const char *const OTHER_NAMES[][2] = {
        {"start", "perch"}, {"stop", "quit"}, {"exit", "quit"}, {"preferences", "settings"}};
    Guess guess = {name};
    for (const Command *command = COMMANDS + 1; command->summary; command++) {
        guess_try(&guess, command->name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_NAMES); i++) {
        guess.word = g_str_equal(name, OTHER_NAMES[i][0]) ? OTHER_NAMES[i][1] : guess.word;
    }
    g_autofree char *hint = cli_hint(guess.word);
    running = NULL;
    return cli_wrong_usage(_("there is no command \"%.80s\"%s"), name, hint);
}

int command_help(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 1)) {
        return CLI_WRONG_USAGE;
    }
    running = argv[1] ? command_find(argv[1]) : NULL;
    return argv[1] && !(running && running->summary) ? help_refuse_command(argv[1]) : help_print();
}
