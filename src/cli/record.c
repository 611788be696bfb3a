/* perch record, and perch replay, which checks its options and hands over to perch-desktop. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "recording/format.h"

#define LONGEST_REPLAY_SECONDS 1e9

static char *default_name(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return g_date_time_format(now, "perch-%Y%m%d-%H%M%S.jsonl");
}

static int start_recording(const char *file, int limit_kib) {
    g_autofree char *name = file ? g_strdup(file) : default_name();
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    /* The pet would find the same, but only after a restart. */
    int fault = access(path, F_OK) == 0 ? EEXIST : access(folder, W_OK) != 0 ? errno : 0;
    if (fault) {
        return cli_fail(_("cannot record to %s: %s; name another file"), path, g_strerror(fault));
    }
    g_autoptr(json_object) status = NULL;
    json_object *request = ipc_command_new("record-start");
    put_text(request, "path", path);
    put_int(request, "limit_kib", limit_kib);
    if (cli_restart_with(request, &status) != CLI_DONE) {
        return CLI_FAILED;
    }
    if (peek(peek(status, "recording"), "problem")) {
        return cli_fail("%s", peek_text(peek(status, "recording"), "problem"));
    }
    cli_print(_("Recording to %s. Make the bug happen, then run `perch record stop`."), path);
    return CLI_DONE;
}

static int stop_recording(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(ipc_command_new("record-stop"), CLI_TIMEOUT_MS, &error);
    if (!data || peek(data, "problem")) {
        return cli_fail("%s", data ? peek_text(data, "problem") : error->message);
    }
    cli_print(_("The recording is %s. It holds no titles, names or text."),
              peek_text(data, "path"));
    return CLI_DONE;
}

int command_record(int argc, char **argv) {
    const char *limit = NULL;
    int limit_kib = RECORDING_MOST_KIB;
    if (!cli_parse(&argc, argv, (CliOption[]){{"--limit", &limit}, {0}}, 1, 2) ||
        !cli_check_choice("record", argv[1], (const char *[]){"start", "stop", NULL}) ||
        !cli_parse_int("--limit", limit, RECORDING_LEAST_KIB, RECORDING_MOST_KIB, &limit_kib)) {
        return CLI_WRONG_USAGE;
    }
    if (strcmp(argv[1], "start") == 0) {
        return start_recording(argv[2], limit_kib);
    }
    return argv[2] || limit ? cli_wrong_usage(_("\"%.80s\" is one argument too many"),
                                              limit ? "--limit" : argv[2])
                            : stop_recording();
}

static bool are_one_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

int command_replay(int argc, char **argv) {
    const char *until = NULL;
    const char *out = "";
    bool wants_json = false;
    CliOption options[] = {
        {"--until", &until}, {"--out", &out}, {"--json", NULL, &wants_json}, {0}};
    if (!cli_parse(&argc, argv, options, 1, 1)) {
        return CLI_WRONG_USAGE;
    }
    char *end = NULL;
    double seconds = until ? g_ascii_strtod(until, &end) : 0;
    if (until && (end == until || *end || !(seconds >= 0 && seconds <= LONGEST_REPLAY_SECONDS))) {
        return cli_wrong_usage(_("--until must be a number of seconds, not \"%.80s\""), until);
    }
    if (are_one_file(argv[1], out)) {
        return cli_wrong_usage(_("--out names the recording itself"));
    }
    return cli_become((const char *[]){"perch-desktop", "replay", argv[1], out, until ? until : "",
                                       wants_json ? "json" : "words", NULL});
}
