#include "read/parser.h"

#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/confinement.h"
#include "platform/system/self.h"

#define MEMORY_MIB 512
#define CPU_SECONDS 5
#define WALL_SECONDS 60

static void adopt(void *file) {
    self_follow_parent(SIGKILL);
    dup2(*(int *)file, STDIN_FILENO);
    lseek(STDIN_FILENO, 0, SEEK_SET);
}

Parsed parser_run(const char *format, int file, char **output) {
    const char *argv[] = {SELF_AGAIN, PARSER_OPTION, format, NULL};
    int status = 0;
    signal(SIGCHLD, SIG_DFL);
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, adopt, &file, output,
                      NULL, &status, NULL)) {
        *output = g_strdup("");
        return PARSED_TOO_COSTLY;
    }
    if (WIFEXITED(status)) {
        return WEXITSTATUS(status) < PARSED_COUNT ? WEXITSTATUS(status) : PARSED_DAMAGED;
    }
    /* With no memory left, poppler aborts and GLib traps. */
    return WTERMSIG(status) == SIGSEGV ? PARSED_DAMAGED : PARSED_TOO_COSTLY;
}

Parsed parser_main(const char *format) {
    confinement_enter(MEMORY_MIB, CPU_SECONDS, WALL_SECONDS);
    return strcmp(format, PARSER_PDF) == 0 ? pdf_print(STDIN_FILENO)
                                           : picture_print(STDIN_FILENO, format);
}
