/* perch settings. It returns once the window is up, and leaves it running. */
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/cli.h"
#include "store/settings.h"

/* So that the window outlives the terminal. */
static void leave_session(void *user_data) {
    (void)user_data;
    setsid();
}

/* The panel has worded its own failure. */
static int pass_on_failure(int errors) {
    char text[512];
    bool has_words = false;
    for (ssize_t length = 0; (length = read(errors, text, sizeof text)) > 0; has_words = true) {
        fwrite(text, 1, (size_t)length, stderr);
    }
    return has_words ? CLI_FAILED : cli_fail(_("the window would not open; install Perch again"));
}

int cli_open_window(const char *const *arguments) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = cli_find_program("perch-panel", &error);
    if (!path) {
        return cli_fail("%s", error->message);
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, path);
    g_strv_builder_addv(words, (const char **)arguments);
    g_auto(GStrv) panel = g_strv_builder_end(words);
    int output = -1;
    int errors = -1;
    if (!g_spawn_async_with_pipes(NULL, panel, NULL, G_SPAWN_DEFAULT, leave_session, NULL, NULL,
                                  NULL, &output, &errors, &error)) {
        return cli_fail("%s", error->message);
    }
    char byte = 0;
    return read(output, &byte, 1) == 1 ? CLI_DONE : pass_on_failure(errors);
}

int command_settings(int argc, char **argv) {
    const char *slot_text = NULL;
    int slot = 0;
    if (!cli_parse(&argc, argv, (CliOption[]){{"--slot", &slot_text}, {0}}, 0, 1) ||
        !cli_parse_slot(slot_text, &slot) || !cli_check_choice("PAGE", argv[1], PAGE_NAMES)) {
        return CLI_WRONG_USAGE;
    }
    return cli_open_window((const char *[]){"settings", argv[1] ? argv[1] : "", slot_text, NULL});
}
