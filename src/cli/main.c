/* perch: the one command that users know. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/commands.h"
#include "language/language.h"
#include "layout/parts.h"

const Command COMMANDS[] = {
    {"", command_start, "[--backend x11|wayland|headless] [--slot N]",
     N_("Run the pet in the foreground, or recall it if it runs")},
    {"status", command_status, "[--json] [--waybar]", N_("Show the state now")},
    {"watch", command_watch, "", N_("Print the state as a JSON line at each change")},
    {"say", command_say, "TEXT", N_("Show a speech bubble")},
    {"quiet", command_quiet, "MINUTES|off", N_("Hold notices and sounds for 15 to 120 minutes")},
    {"feed", command_feed, "[seed|berry|worm] [--slot N]", N_("Drop it something to eat")},
    {"trick", command_trick, "[stretch|hop|spin|sparkle] [--slot N]", N_("Have it show a trick")},
    {"place", command_place, "X Y [--slot N]", N_("Let go of the pet with its feet at that point")},
    {"card", command_for_pet, "[--slot N]",
     N_("Show the pet's card: its level, counts, things and tricks")},
    {"recall", command_for_pet, "[--slot N]", N_("Bring the pet back into view")},
    {"hide", command_plain, "", N_("Hide every pet")},
    {"show", command_plain, "", N_("Show them again")},
    {"spawn", command_spawn, "", N_("Add a pet in the lowest free slot")},
    {"close", command_close, "N", N_("Close the pet in that slot, keeping its profile")},
    {"hatch", command_hatch, "[NAME]", N_("Hatch the egg, or rename a pet that has hatched")},
    {"restart", command_restart, "", N_("Start afresh, keeping its place and sessions")},
    {"quit", command_quit, "", N_("Save and stop")},
    {"settings", command_settings, "[PAGE] [--slot N]", N_("Open the settings window")},
    {"config", command_config, "list | get KEY | set KEY VALUE | reset [KEY] | restore [--slot N]",
     N_("Read or change settings")},
    {"module", command_module, "list | enable MODULE... | disable MODULE...",
     N_("Show or switch the optional parts")},
    {"pack", command_pack,
     "import [PATH...] | found | list | check PACK|PATH | remove PACK | unblend PACK on|off | "
     "export [FOLDER] [--json] [--wear] [--slot N] [--look LOOK]",
     N_("Bring in, look over or remove other characters")},
    {"weather", command_weather,
     "[show [CITY]] | list | search NAME | add NAME | remove CITY | main CITY [--id N] [--json]",
     N_("Show the forecast, or choose its cities")},
#ifdef PERCH_RELEASE_ADDRESS
    {"update", command_update, "", N_("Ask whether there is a newer Perch")},
#endif
    {"todo", command_todo,
     "list | add TEXT... | done ID | reopen ID | snooze ID [MINUTES] | remove ID | "
     "focus [MINUTES|off] [--at WHEN] [--daily] [--json]",
     N_("Keep to-dos that the pet reminds you of, or start a focus timer")},
    {"festival", command_festival, "list | add MM-DD NAME | remove NAME [--lunar] [--json]",
     N_("List the special days to come, or keep your own")},
    {"divination", command_divination, "[--json]", N_("Draw today's fortune")},
    {"voice", command_voice, "say TEXT | voices | stop",
     N_("Speak aloud, list the voices, or fall silent")},
    {"music", command_music, "[status|play|pause|toggle|next|previous] | offset MS [--json]",
     N_("Show or steer what is playing, or shift its lyrics")},
    {"quick_launch", command_quick_launch,
     "add TARGET | list | remove ITEM | move ITEM PLACE | run ITEM [--name NAME] [--json]",
     N_("Keep and open your applications, files and links")},
    {"system_tools", command_system_tools, "top | start | stop | status [--yes] [--json]",
     N_("Show the heaviest processes, or start or stop your service")},
    {"ask", command_ask, "TEXT... [--conversation ID] [--slot N] [--json]",
     N_("Ask the pet, through your language model")},
    {"chat", command_chat,
     "[open [ID]] | use PROVIDER | key set|clear|status | models | test | balance | list [WORDS] | "
     "export ID | rename ID TITLE | pin ID | unpin ID | delete ID | notes | forget N "
     "[--address URL] [--model NAME] [--key-variable NAME] [--vision] [--slot N] [--json]",
     N_("Open the chat window, set up its server, or tend conversations and notes")},
    {"file_interpret", command_file_interpret, "[FILE...] [--stop]",
     N_("Have the pet offer to summarise files, as if you had dropped them on it")},
    {"vision", command_vision, "look [QUESTION] [--yes] | region",
     N_("Have the pet look at your screen, or at a region of it")},
    {"proactive", command_proactive,
     "status | allow APP | forbid APP | agree | dry-run on|off | pause | resume [--json]",
     N_("Choose the applications that the pet may look at and remark on")},
    {"connect", command_connect, "[AGENT|gnome] [--yes]",
     N_("Add Perch's hooks to the agents found, or to one")},
    {"disconnect", command_disconnect, "[AGENT|gnome]", N_("Take them out again")},
    {"doctor", command_doctor, "", N_("Check each link from an agent to the pet")},
    {"event", command_event,
     "KIND [--agent AGENT] [--session S] [--turn ID] [--project P] [--text T] [--verified]",
     N_("Report working, needs-you, finished, applied, error, idle or ended")},
    {"run", command_run, "-- COMMAND...", N_("Run a command and show it as work")},
    {"hook", command_hook, "claude|codex|gemini|opencode|dsh|copilot|cursor [EVENT]",
     N_("Take one hook payload on standard input")},
    {"render", command_render,
     "--out F.png [--size PX] [--mood MOOD] [--stage STAGE] [--look LOOK] "
     "[--renderer cpu|gpu|flat] [--sheet]",
     N_("Draw a still or a contact sheet")},
    {"demo", command_demo, "[--backend x11|wayland|headless] [--out F.png]",
     N_("Play a short session in a throwaway state")},
    {"record", command_record, "start [FILE] | stop [--limit KIB]",
     N_("Record what happens to the pet, without any text, for a bug report")},
    {"replay", command_replay, "FILE [--until SECONDS] [--out F.png] [--json]",
     N_("Run a recording again with no display, and say whether it went the same")},
    {"help", command_help, "[COMMAND]", N_("Show this, or how to use one command")},
    {"complete", command_complete},
    {"manual", command_manual},
    {0},
};

const Command *command_find(const char *name) {
    for (const Command *command = COMMANDS; command->name; command++) {
        if (strcmp(name, command->name) == 0) {
            return command;
        }
    }
    return NULL;
}

static bool asks_for_help(const char *argument) {
    return argument && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0);
}

static int dispatch(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    if (asks_for_help(first)) {
        return help_print();
    }
    if (strcmp(first, "--version") == 0) {
        puts("perch " PERCH_VERSION);
        return CLI_DONE;
    }
    if (argc <= 1 || first[0] == '-') {
        help_set_command(COMMANDS);
        return command_start(argc, argv);
    }
    const Command *command = *first ? command_find(first) : NULL;
    if (!command) {
        return help_refuse_command(first);
    }
    if (parts_why_absent(first)) {
        return cli_fail("%s", parts_why_absent(first));
    }
    help_set_command(command);
    return command->summary && asks_for_help(argv[2]) ? help_print()
                                                      : command->run(argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    /* A hook has no time for it, and leaves its words to the pet to translate. */
    if (argc < 2 || strcmp(argv[1], "hook") != 0 || asks_for_help(argv[2])) {
        language_start();
    }
    int status = dispatch(argc, argv);
    if (status == CLI_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        return cli_fail(_("cannot write to standard output; check where it is sent"));
    }
    return status;
}
