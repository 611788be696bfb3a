#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "ipc/client.h"
#include "ipc/text.h"
#include "layout/layout.h"
#include "layout/parts.h"
#include "store/config.h"
#include "store/spelling.h"

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    g_autofree char *visible = text_make_visible(line);
    if (stream == stderr) {
        /* Both may go to one pipe, where they must keep their order. */
        fflush(stdout);
    }
    fprintf(stream, "%s%s\n", prefix, visible);
}

void cli_print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, "", format, arguments);
    va_end(arguments);
}

static bool uses_colour(void) {
    const char *refusal = g_getenv("NO_COLOR");
    return !(refusal && *refusal) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 &&
           isatty(STDOUT_FILENO);
}

void cli_print_marked(Mark mark, const char *marked, const char *format, ...) {
    static const int CODES[] = {
        [MARK_BOLD] = 1, [MARK_GOOD] = 32, [MARK_DOUBTFUL] = 33, [MARK_BAD] = 31};
    g_autofree char *visible = text_make_visible(marked);
    g_autofree char *coloured = g_strdup_printf("\033[%dm%s\033[0m", CODES[mark], visible);
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, uses_colour() ? coloured : visible, format, arguments);
    va_end(arguments);
}

void cli_print_json(json_object *value) {
    /* The escapes are JSON's own, so the value is the same. */
    cli_print("%s", ipc_format(value));
}

void cli_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "perch: ", format, arguments);
    va_end(arguments);
}

int cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "perch: ", format, arguments);
    va_end(arguments);
    return CLI_FAILED;
}

bool cli_ask(const char *question) {
    char answer[64] = "";
    fputs(question, stdout);
    fflush(stdout);
    return fgets(answer, sizeof answer, stdin) && g_ascii_tolower(answer[0]) == 'y';
}

/* Takes the option at argv[*index], and its value. */
static bool take_option(const CliOption *options, char **argv, int *index) {
    const char *argument = argv[*index];
    size_t length = strcspn(argument, "=");
    const char *joined = argument[length] ? argument + length + 1 : NULL;
    g_autofree char *name = g_strndup(argument, length);
    Guess guess = {name};
    for (const CliOption *option = options; option && option->name; option++) {
        guess_try(&guess, option->name);
        if (strcmp(option->name, name) != 0) {
            continue;
        }
        if (option->flag ? joined != NULL : !joined && !argv[*index + 1]) {
            cli_wrong_usage(joined ? _("%s takes no value") : _("%s needs a value"), option->name);
            return false;
        }
        if (option->flag) {
            *option->flag = true;
        } else {
            *option->value = joined ? joined : argv[++*index];
        }
        return true;
    }
    if (strcmp(argument, "--help") == 0) {
        exit(help_print());
    }
    g_autofree char *hint = cli_hint(guess.word);
    cli_wrong_usage(_("there is no option %.80s%s"), argument, hint);
    return false;
}

bool cli_parse(int *argc, char **argv, const CliOption *options, int least, int most) {
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < *argc; i++) {
        bool is_option =
            g_str_has_prefix(argv[i], "--") && (!argv[i][2] || g_ascii_isalpha(argv[i][2]));
        if (options_ended || !is_option) {
            argv[++count] = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (!take_option(options, argv, &i)) {
            return false;
        }
    }
    argv[count + 1] = NULL;
    *argc = count + 1;
    if (count < least) {
        cli_wrong_usage(_("an argument is missing"));
    } else if (count > most) {
        cli_wrong_usage(_("\"%.80s\" is one argument too many"), argv[most + 1]);
    }
    return count >= least && count <= most;
}

bool cli_parse_int(const char *name, const char *text, int min, int max, int *value) {
    gint64 number = *value;
    if (text && !g_ascii_string_to_signed(text, 10, min, max, &number, NULL)) {
        cli_wrong_usage(_("%s must be a whole number from %d to %d, not \"%.80s\""), name, min, max,
                        text);
        return false;
    }
    *value = (int)number;
    return true;
}

bool cli_parse_slot(const char *text, int *slot) {
    return cli_parse_int("--slot", text, 0, CONFIG_LAST_SLOT, slot);
}

bool cli_check_choice(const char *name, const char *text, const char *const *choices) {
    if (!text || g_strv_contains(choices, text)) {
        return true;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)choices);
    Guess guess = {text};
    for (const char *const *choice = choices; *choice; choice++) {
        guess_try(&guess, *choice);
    }
    g_autofree char *hint = cli_hint(guess.word);
    cli_wrong_usage(_("%s must be one of %s, not \"%.80s\"%s"), name, known, text, hint);
    return false;
}

int cli_send(json_object *request) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(request, CLI_TIMEOUT_MS, &error);
    return data ? CLI_DONE : cli_fail("%s", error->message);
}

char *cli_find_program(const char *name, GError **error) {
    g_autofree char *built_in = g_strconcat("src/", name + strlen("perch-"), NULL);
    return cli_find_file(name, built_in, error);
}

char *cli_find_file(const char *name, const char *built_in, GError **error) {
    if (!parts_require(name, error)) {
        return NULL;
    }
    g_autofree char *path = layout_part(name, built_in);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("%s is missing; install Perch again"),
                    path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

int cli_become(const char **argv) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = cli_find_program(argv[0], &error);
    if (error) {
        return cli_fail("%s", error->message);
    }
    argv[0] = path;
    execv(path, (char **)argv);
    return cli_fail(_("cannot run %s: %s; install Perch again"), path, g_strerror(errno));
}
