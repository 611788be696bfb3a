/* perch: the one command that users know. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "language/language.h"

typedef struct Command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *arguments;
    const char *summary;
} Command;

static const Command COMMANDS[] = {
    {"", command_start, "[--backend x11|wayland|headless] [--slot N]",
     "Run the pet in the foreground, or recall it if it runs"},
    {"status", command_status, "[--json]", "Show the state now"},
    {"watch", command_watch, "", "Print the state as a JSON line at each change"},
    {"say", command_say, "TEXT", "Show a speech bubble"},
    {"quiet", command_quiet, "MINUTES|off", "Hold notices and sounds for 15 to 120 minutes"},
    {"feed", command_feed, "[seed|berry|worm] [--slot N]", "Drop it something to eat"},
    {"trick", command_trick, "[stretch|hop|spin|sparkle] [--slot N]", "Have it show a trick"},
    {"place", command_place, "X Y [--slot N]", "Let go of the pet with its feet at that point"},
    {"card", command_for_pet, "[--slot N]",
     "Show the pet's card: its level, counts, things and tricks"},
    {"recall", command_for_pet, "[--slot N]", "Bring the pet back into view"},
    {"hide", command_plain, "", "Hide every pet"},
    {"show", command_plain, "", "Show them again"},
    {"spawn", command_spawn, "", "Add a pet in the lowest free slot"},
    {"close", command_close, "N", "Close the pet in that slot, keeping its profile"},
    {"hatch", command_hatch, "[NAME]", "Hatch the egg, or rename a pet that has hatched"},
    {"restart", command_restart, "", "Start afresh, keeping its place and sessions"},
    {"quit", command_quit, "", "Save and stop"},
    {"settings", command_settings, "[PAGE] [--slot N]", "Open the settings window"},
    {"config", command_config, "list | get KEY | set KEY VALUE | reset [KEY] | restore [--slot N]",
     "Read or change settings"},
    {"module", command_module, "list | enable ID... | disable ID...",
     "Show or switch the optional parts"},
    {"connect", command_connect, "[AGENT | gnome] [--yes]",
     "Add Perch's hooks to the agents found, or to one"},
    {"disconnect", command_disconnect, "[AGENT | gnome]", "Take them out again"},
    {"doctor", command_doctor, "", "Check each link from an agent to the pet"},
    {"event", command_event,
     "KIND [--agent A] [--session S] [--turn ID] [--project P] [--text T] [--verified]",
     "Report working, needs-you, finished, applied, error, idle or ended"},
    {"run", command_run, "-- COMMAND...", "Run a command and show it as work"},
    {"hook", command_hook, "claude|codex|gemini|opencode|dsh|copilot|cursor [EVENT]",
     "Take one hook payload on standard input"},
    {"render", command_render,
     "--out F.png [--size PX] [--mood M] [--stage S] [--look L] [--renderer R] [--sheet]",
     "Draw a still or a contact sheet"},
    {"demo", command_demo, "[--backend x11|wayland|headless] [--out F.png]",
     "Play a short session in a throwaway state"},
};

static const Command *running;

static char *usage_of(const Command *command) {
    return g_strdup_printf("perch%s%s%s%s", *command->name ? " " : "", command->name,
                           *command->arguments ? " " : "", command->arguments);
}

int cli_wrong_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *usage = running ? usage_of(running) : g_strdup("see `perch --help`");
    cli_warn("%s; %s%s", cause, running ? "usage: " : "", usage);
    return CLI_WRONG_USAGE;
}

static int print_help(const Command *only) {
    if (!only) {
        puts("Perch is a desktop pet that keeps an eye on your coding agents.\n");
    }
    for (const Command *command = COMMANDS; command < COMMANDS + G_N_ELEMENTS(COMMANDS);
         command++) {
        if (!only || command == only) {
            g_autofree char *usage = usage_of(command);
            printf("%s\n    %s\n", usage, command->summary);
        }
    }
    return CLI_DONE;
}

static bool asks_for_help(const char *argument) {
    return argument && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0);
}

static int dispatch(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    if (asks_for_help(first) || strcmp(first, "help") == 0) {
        return print_help(NULL);
    }
    if (strcmp(first, "--version") == 0) {
        puts("perch " PERCH_VERSION);
        return CLI_DONE;
    }
    if (argc <= 1 || first[0] == '-') {
        running = COMMANDS;
        return command_start(argc, argv);
    }
    for (size_t i = 1; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (strcmp(first, COMMANDS[i].name) == 0) {
            running = &COMMANDS[i];
            return asks_for_help(argv[2]) ? print_help(running) : running->run(argc - 1, argv + 1);
        }
    }
    return cli_wrong_usage("there is no command \"%.80s\"", first);
}

int main(int argc, char **argv) {
    /* A hook has no time for it, and leaves its words to the pet to translate. */
    if (argc < 2 || strcmp(argv[1], "hook") != 0 || asks_for_help(argv[2])) {
        language_start();
    }
    int status = dispatch(argc, argv);
    if (status == CLI_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        return cli_fail("cannot write to standard output; check where it is sent");
    }
    return status;
}
