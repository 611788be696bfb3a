/* perch demo: a second pet, with a throwaway home and socket, is sent a scripted session. */
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "platform/session.h"
#include "platform/system/self.h"
#include "store/activation.h"
#include "store/config.h"

/* Encoding a picture takes longer than an ordinary request. */
#define DEMO_TIMEOUT_MS 120000
/* The demo's island.y while the user's own island has the usual place. */
#define LOWER_ISLAND_Y "0.2"

typedef struct Beat {
    const char *request; /* JSON, with ' for ". */
    int then_wait_ms;
    const char *caption;
    bool is_staged;   /* Only for the headless back end. */
    const char *text; /* The request's. */
} Beat;

#define EVENT(fields)                                                                              \
    "{'command':'event','agent':'claude','session':'demo','project':'nest'," fields "}"
#define EDITOR "{'id':1,'x':60,'y':250,'width':350,'height':170}"
#define TERMINAL(x) "{'id':2,'x':" #x ",'y':200,'width':250,'height':190,'focused':true}"

static const Beat SCRIPT[] = {
    {"{'command':'stage','screens':[{'name':'demo','x':0,'y':0,'width':760,'height':460}],"
     "'windows':[" EDITOR "," TERMINAL(450) "]}",
     0, NULL, true},
    {"{'command':'place','x':575,'y':130}", 0, NULL, true},
    {"{'command':'record'}", 0, NULL, true},
    {"{'command':'say'}", 3000, N_("An egg arrives."), .text = N_("Tap, tap…")},
    {"{'command':'hatch'}", 5000, N_("Pip hatches.")},
    {"{'command':'say'}", 3000, .text = N_("I keep an eye on your coding agents.")},
    {EVENT("'kind':'working'"), 6000, N_("An agent sets to work."), .text = N_("editing main.c")},
    {EVENT("'kind':'needs-you'"), 3000, N_("It needs you."), .text = N_("may it run make test?")},
    {EVENT("'kind':'working'"), 1800, N_("You allow it."), .text = N_("running checks")},
    {EVENT("'kind':'finished','verified':true"), 6000, N_("The checks pass.")},
    {"{'command':'stage','windows':[" EDITOR "]}", 2600, N_("Its window closes."), true},
    {EVENT("'kind':'ended'"), 300},
};

static volatile sig_atomic_t was_interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    was_interrupted = 1;
}

static bool call(json_object *request, GError **error) {
    g_autoptr(json_object) data = ipc_call(request, DEMO_TIMEOUT_MS, error);
    return data != NULL;
}

static bool let_time_pass(int milliseconds, bool is_headless, GError **error) {
    if (!is_headless) {
        g_poll(NULL, 0, milliseconds);
        return true;
    }
    json_object *request = ipc_command_new("advance");
    put_int(request, "ms", milliseconds);
    return call(request, error);
}

static bool play(bool is_headless, const char *out, GError **error) {
    for (const Beat *beat = SCRIPT; beat < SCRIPT + G_N_ELEMENTS(SCRIPT) && !was_interrupted;
         beat++) {
        if (beat->is_staged && !is_headless) {
            continue;
        }
        if (beat->caption) {
            cli_print("%s", _(beat->caption));
            fflush(stdout);
        }
        g_autofree char *json = g_strdelimit(g_strdup(beat->request), "'", '"');
        json_object *request = json_tokener_parse(json);
        if (beat->text) {
            put_text(request, "text", _(beat->text));
        }
        if (!call(request, error) || !let_time_pass(beat->then_wait_ms, is_headless, error)) {
            return false;
        }
    }
    if (!out || was_interrupted) {
        return true;
    }
    g_autofree char *path = g_canonicalize_filename(out, NULL);
    json_object *request = ipc_command_new("record");
    put_text(request, "path", path);
    if (!call(request, error)) {
        return false;
    }
    cli_print(_("The animated picture is %s"), path);
    return true;
}

static void die_with_parent(void *user_data) {
    (void)user_data;
    self_follow_parent(SIGTERM);
}

/* A pet that fails to start has said why on standard error. */
static bool wait_until_up(GPid pet) {
    for (;;) {
        g_autoptr(json_object) status = ipc_call_when_up(ipc_command_new("status"), 100, NULL);
        if (status || waitpid(pet, NULL, WNOHANG) != 0) {
            return status != NULL;
        }
    }
}

static int host(const char *backend, const char *out) {
    g_autoptr(GError) error = NULL;
    bool is_headless = strcmp(backend, "headless") == 0;
    g_autofree char *program = cli_find_program("perch-desktop", &error);
    const char *argv[] = {program, backend, "0", is_headless ? "fake-clock" : "real-clock", NULL};
    GPid pet = 0;
    if (program && g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                 die_with_parent, NULL, &pet, &error)) {
        if (!wait_until_up(pet)) {
            return CLI_FAILED;
        }
        play(is_headless, out, &error);
        kill(pet, SIGTERM);
        waitpid(pet, NULL, 0);
    }
    return error && !was_interrupted ? cli_fail("%s", error->message) : CLI_DONE;
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *walk) {
    (void)file;
    (void)type;
    (void)walk;
    return remove(path);
}

static bool user_has_island(void) {
    g_autoptr(json_object) status = ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, NULL);
    return peek(status, "island") != NULL;
}

int command_demo(int argc, char **argv) {
    const char *backend = NULL;
    const char *out = NULL;
    CliOption options[] = {{"--backend", &backend}, {"--out", &out}, {0}};
    if (!cli_parse(&argc, argv, options, 0, 0) || !cli_check_backend(backend)) {
        return CLI_WRONG_USAGE;
    }
    bool has_display = session_has("DISPLAY") || session_has("WAYLAND_DISPLAY");
    backend = backend ? backend : out || !has_display ? "headless" : "auto";
    if (strcmp(backend, "headless") == 0) {
        out = out ? out : "perch-demo.png";
    } else if (out) {
        return cli_wrong_usage(_("--out needs --backend headless"));
    }

    bool makes_way = !out && user_has_island();
    g_autoptr(GError) error = NULL;
    g_autofree char *home = g_dir_make_tmp("perch-demo-XXXXXX", &error);
    if (!home) {
        return cli_fail(_("%s; check TMPDIR"), error->message);
    }
    g_autofree char *socket = g_build_filename(home, "socket", NULL);
    g_setenv("PERCH_SOCKET", socket, true);
    g_setenv("XDG_CONFIG_HOME", home, true);
    g_setenv("XDG_DATA_HOME", home, true);
    struct sigaction on_interrupt = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGTERM, &on_interrupt, NULL);

    activation_change((const char *[]){"agent_link", "dynamic_island", NULL}, true, NULL);
    if (makes_way) {
        config_set(setting_find("island.y"), 0, LOWER_ISLAND_Y, NULL);
    }
    int status = host(backend, out);
    nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return status;
}
