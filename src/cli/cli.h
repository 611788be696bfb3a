/* What the commands of `perch` share. A command is a function here and a row in main.c. */
#pragma once

#include <glib/gi18n.h>
#include <json.h>
#include <stdbool.h>

typedef enum CliStatus {
    CLI_DONE = 0,
    CLI_FAILED = 1,
    CLI_WRONG_USAGE = 2,
} CliStatus;

/* How long an ordinary command waits for the pet. */
#define CLI_TIMEOUT_MS 5000

/* Each gets its own name in argv[0] and returns the exit status. */
int command_start(int argc, char **argv);
int command_status(int argc, char **argv);
int command_watch(int argc, char **argv);
int command_quit(int argc, char **argv);
int command_restart(int argc, char **argv);
/* Sends the request that argv[0] names, with no fields. */
int command_plain(int argc, char **argv);
int command_for_pet(int argc, char **argv);
int command_spawn(int argc, char **argv);
int command_close(int argc, char **argv);
int command_feed(int argc, char **argv);
int command_trick(int argc, char **argv);
int command_say(int argc, char **argv);
int command_quiet(int argc, char **argv);
int command_place(int argc, char **argv);
int command_hatch(int argc, char **argv);
int command_config(int argc, char **argv);
int command_settings(int argc, char **argv);
int command_module(int argc, char **argv);
int command_pack(int argc, char **argv);
int command_weather(int argc, char **argv);
int command_update(int argc, char **argv);
int command_todo(int argc, char **argv);
int command_festival(int argc, char **argv);
int command_divination(int argc, char **argv);
int command_voice(int argc, char **argv);
int command_music(int argc, char **argv);
int command_quick_launch(int argc, char **argv);
int command_system_tools(int argc, char **argv);
int command_ask(int argc, char **argv);
int command_chat(int argc, char **argv);
int command_file_interpret(int argc, char **argv);
int command_vision(int argc, char **argv);
int command_proactive(int argc, char **argv);
int command_connect(int argc, char **argv);
int command_disconnect(int argc, char **argv);
int command_doctor(int argc, char **argv);
int command_render(int argc, char **argv);
int command_event(int argc, char **argv);
int command_run(int argc, char **argv);
int command_hook(int argc, char **argv);
int command_demo(int argc, char **argv);
int command_record(int argc, char **argv);
int command_replay(int argc, char **argv);
/* `perch status --waybar`. */
int waybar_stream(void);
int command_help(int argc, char **argv);
int command_complete(int argc, char **argv);
int command_manual(int argc, char **argv);

/* Those of `perch event`, and then NULL. */
extern const char *const EVENT_KINDS[];

/* Output. Control and direction characters in the text are shown as escapes. */

/* One line on standard output. */
void cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void cli_print_json(json_object *value);

typedef enum Mark {
    MARK_BOLD,
    MARK_GOOD,
    MARK_DOUBTFUL,
    MARK_BAD,
} Mark;

/* A line that begins with `marked`, which stands out on a terminal unless NO_COLOR is set. */
void cli_print_marked(Mark mark, const char *marked, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Nothing unless the status is of stream capture mode. Each line begins with one of the two. */
void cli_print_stream(json_object *status, const char *if_fine, const char *if_not);
/* One line on standard error, after "perch: ". The last two return their CliStatus. */
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
int cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
int cli_wrong_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Whether the user answers yes. */
bool cli_ask(const char *question);
/* To follow a word that was not known. It is empty for NULL. The caller frees it. */
char *cli_hint(const char *meant);

/* Arguments. Each of these prints its own error, after which a command returns CLI_WRONG_USAGE. */

typedef struct CliOption {
    const char *name;   /* Such as "--slot". NULL ends the list. */
    const char **value; /* Gets VALUE from "--name VALUE" or "--name=VALUE", */
    bool *flag;         /* or this is set, for an option that takes none. */
} CliOption;

/* Takes the options (NULL for none) out of argv, wherever they are before a "--". Between `least`
 * and `most` operands must remain; they move up to argv[1], and a NULL follows them. Only what
 * starts with "--" and a letter is an option, so "-5" is an operand. On "--help" it prints
 * that and exits. */
bool cli_parse(int *argc, char **argv, const CliOption *options, int least, int most);
/* For these, NULL text is fine and changes nothing. `choices` ends with NULL. */
bool cli_parse_int(const char *name, const char *text, int min, int max, int *value);
bool cli_parse_slot(const char *text, int *slot);
bool cli_check_choice(const char *name, const char *text, const char *const *choices);
bool cli_check_backend(const char *text);
/* Whether a pack of that id is installed. After this one's error a command returns CLI_FAILED. */
bool cli_check_character(const char *id, bool allows_bird);

/* Sends `request` (and takes it), prints any failure and returns the exit status. */
int cli_send(json_object *request);
/* The same for one that restarts the pet. `status` gets the new run's, if there is one. */
int cli_restart_with(json_object *request, json_object **status);

/* Switches modules on or off, restarts a running pet if that is a change, and returns the exit
 * status. */
int cli_switch_modules(const char *const *ids, bool enables);

/* The path of a program of ours, such as "perch-desktop", in the installed prefix or the build tree
 * that this executable is in. The caller frees it. */
char *cli_find_program(const char *name, GError **error);
/* The same for any file of ours, which in a build tree is in `built_in`. */
char *cli_find_file(const char *name, const char *built_in, GError **error);
/* Starts a mode of perch-panel, and returns the exit status once its window is up. The arguments
 * end with NULL. */
int cli_open_window(const char *const *arguments);
/* Replaces this process by the program of ours that argv[0] names. Returns only on failure. */
int cli_become(const char **argv);
