/* Keeps a target in a scratch home, where it can start no program and reach no other socket. */
#include "fuzz.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#define HEADING_START "==> "
#define HEADING_END " <==\n"
#define LONGEST_PATH 200

static char *home;

/* These three take the place of the libraries' own, for the modules too. */

gboolean g_spawn_async_with_fds(const char *working_directory, char **argv, char **envp,
                                GSpawnFlags flags, GSpawnChildSetupFunc child_setup,
                                void *user_data, GPid *child_pid, int stdin_fd, int stdout_fd,
                                int stderr_fd, GError **error) {
    (void)working_directory, (void)envp, (void)flags, (void)child_setup, (void)user_data;
    (void)child_pid, (void)stdin_fd, (void)stdout_fd, (void)stderr_fd;
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_PERM, "%s is not run while fuzzing", argv[0]);
    return false;
}

gboolean g_spawn_async_with_pipes(const char *working_directory, char **argv, char **envp,
                                  GSpawnFlags flags, GSpawnChildSetupFunc child_setup,
                                  void *user_data, GPid *child_pid, int *standard_input,
                                  int *standard_output, int *standard_error, GError **error) {
    (void)standard_input, (void)standard_output, (void)standard_error;
    return g_spawn_async_with_fds(working_directory, argv, envp, flags, child_setup, user_data,
                                  child_pid, -1, -1, -1, error);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */
int connect(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    const struct sockaddr_un *local = address.__sockaddr_un__;
    if (local->sun_family != AF_UNIX || g_strcmp0(local->sun_path, g_getenv("PERCH_SOCKET")) != 0) {
        errno = EACCES;
        return -1;
    }
    return (int)syscall(SYS_connect, fd, local, length);
}

static int remove_one(const char *path, const struct stat *file, int type, struct FTW *walk) {
    (void)file, (void)type, (void)walk;
    return remove(path);
}

void fuzz_remove(const char *path) {
    g_autofree char *whole = fuzz_path(path);
    nftw(whole, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

static void remove_home(void) {
    fuzz_remove("");
}

char *fuzz_path(const char *path) {
    return g_build_filename(home, path, NULL);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const char *const PLACES[][2] = {
        {"HOME", ""},
        {"XDG_CONFIG_HOME", "config"},
        {"XDG_DATA_HOME", "data"},
        {"XDG_STATE_HOME", "state"},
        {"XDG_CACHE_HOME", "cache"},
        {"XDG_RUNTIME_DIR", ""},
        {"CLAUDE_CONFIG_DIR", "claude"},
        {"CODEX_HOME", "codex"},
        {"PERCH_SOCKET", "socket"},
    };
    (void)argc, (void)argv;
    home = g_dir_make_tmp("perch-fuzz-XXXXXX", NULL);
    g_assert_nonnull(home);
    atexit(remove_home);
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        g_autofree char *place = fuzz_path(PLACES[i][1]);
        g_setenv(PLACES[i][0], place, true);
    }
    g_setenv("CANBERRA_DRIVER", "null", true);
    g_setenv("TZ", "UTC", true);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((const char *)data, size);
    return 0;
}

void fuzz_write(const char *path, const char *bytes, size_t length) {
    g_autofree char *whole = fuzz_path(path);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_mkdir_with_parents(folder, 0700);
    /* It fails where an input uses one name for a file and a folder. */
    g_file_set_contents_full(whole, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static void free_line(void *line) {
    g_string_free(line, true);
}

GPtrArray *fuzz_lines(const char *bytes, size_t length) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(free_line);
    for (size_t at = 0; at < length; at++) {
        const char *newline = memchr(bytes + at, '\n', length - at);
        size_t end = newline ? (size_t)(newline - bytes) : length;
        g_ptr_array_add(lines, g_string_new_len(bytes + at, (gssize)(end - at)));
        at = end;
    }
    return lines;
}

static const char *find(const char *from, const char *end, const char *mark) {
    const char *found = memmem(from, end - from, mark, strlen(mark));
    return found ? found : end;
}

void fuzz_files(const char *bytes, size_t length, TakeFile take) {
    const char *end = bytes + length;
    for (const char *at = find(bytes, end, HEADING_START); at < end;) {
        const char *name = at + strlen(HEADING_START);
        const char *name_end = find(name, end, HEADING_END);
        if (name_end == end) {
            return;
        }
        const char *content = name_end + strlen(HEADING_END);
        g_autofree char *path = g_strndup(name, MIN(name_end - name, LONGEST_PATH));
        at = find(content, end, HEADING_START);
        if (!strstr(path, "..")) {
            take(path, content, at - content);
        }
    }
}
