/* A ring of the user's applications, files and links. perch-launch starts them. */
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <gmodule.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "desktop/spawning.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "layout/layout.h"
#include "modules/module.h"
#include "store/launch_list.h"

#define ID "quick_launch"
#define MORE_ID ID ".more"
/* A longer list goes on in a second ring. */
#define FIRST_RING_ITEMS 10
#define WAVE_TIME SECONDS(2)

typedef struct Launcher {
    ModuleHost *host;
    LaunchList list;
    GPtrArray *problems;
    GPtrArray *launches; /* That have yet to answer. */
    char ids[LAUNCH_MOST_ITEMS][sizeof ID ".20"];
    char labels[LAUNCH_MOST_ITEMS][LAUNCH_NAME_BYTES];
    MenuEntry menu[LAUNCH_MOST_ITEMS + 2];
} Launcher;

typedef struct Launch {
    Launcher *launcher;
    LaunchItem item;
    int output;
    guint watch;
} Launch;

typedef struct Load {
    Launcher *launcher;
    IpcRequest *request; /* Or NULL. */
    LaunchList list;
    GPtrArray *problems;
} Load;

static void act(Launcher *launcher, Mood mood) {
    ModuleHost *host = launcher->host;
    host->act(host, launcher, (Act){mood, .ends = host->world->senses.now + WAVE_TIME});
}

/* Saying comes first, as it brings the world's clock up to date. */
static void tell_outcome(Launcher *launcher, const char *name, const char *failure) {
    g_autofree char *line = failure ? g_strdup_printf(_("%s did not open: %s"), name, failure)
                                    : g_strdup_printf(_("Off you go, %s!"), name);
    g_autofree char *visible = text_make_visible(line);
    launcher->host->say(launcher->host, visible);
    act(launcher, failure ? MOOD_CONFUSED : MOOD_GREETING);
}

static void launch_free(void *data) {
    Launch *launch = data;
    g_clear_handle_id(&launch->watch, g_source_remove);
    if (launch->output >= 0) {
        close(launch->output);
    }
    g_free(launch);
}

/* `answer` is NULL if there was none. */
static void conclude(Launch *launch, json_object *answer) {
    const char *failure = !answer                 ? _("perch-launch gave no answer")
                          : peek(answer, "error") ? peek_text(answer, "error")
                                                  : NULL;
    tell_outcome(launch->launcher, launch->item.name, failure);
    g_ptr_array_remove(launch->launcher->launches, launch);
}

static gboolean on_answer(int fd, GIOCondition condition G_GNUC_UNUSED, void *launch) {
    char line[PIPE_BUF];
    ssize_t length = read(fd, line, sizeof line);
    g_autoptr(json_object) answer = length > 0 ? ipc_parse(line, length, sizeof line, NULL) : NULL;
    conclude(launch, answer);
    return G_SOURCE_REMOVE;
}

static void spawn(void *job) {
    Launch *launch = job;
    g_autofree char *program = layout_part("perch-launch", "src/launch");
    launch->output = spawn_detached((char *[]){program, "open", launch->item.target, NULL});
}

static void await_answer(void *job) {
    Launch *launch = job;
    if (launch->output < 0) {
        conclude(launch, NULL);
    } else {
        launch->watch = g_unix_fd_add(launch->output, G_IO_IN | G_IO_HUP, on_answer, launch);
    }
}

static void run_item(void *state, int index) {
    Launcher *launcher = state;
    Launch *launch = g_memdup2(&(Launch){launcher, launcher->list.items[index]}, sizeof(Launch));
    g_ptr_array_add(launcher->launches, launch);
    launcher->host->run_job(launcher->host, spawn, await_answer, launch);
}

static EntryState item_state(void *state, int index) {
    return index < ((Launcher *)state)->list.count ? ENTRY_READY : ENTRY_ABSENT;
}

static void open_page(void *state, int value G_GNUC_UNUSED) {
    ModuleHost *host = ((Launcher *)state)->host;
    host->open_settings(host, ID);
}

static void make_menu(Launcher *launcher) {
    static const char *const ICONS[LAUNCH_KIND_COUNT] = {"launch", "file", "link"};
    bool fits_one_ring = launcher->list.count <= FIRST_RING_ITEMS + 1;
    for (int i = 0; i < LAUNCH_MOST_ITEMS; i++) {
        const LaunchItem *item = &launcher->list.items[i];
        g_snprintf(launcher->ids[i], sizeof launcher->ids[i], ID ".%d", i + 1);
        text_fit(launcher->labels[i], sizeof launcher->labels[i], item->name);
        launcher->menu[i] = (MenuEntry){launcher->ids[i],
                                        fits_one_ring || i < FIRST_RING_ITEMS ? ID : MORE_ID,
                                        launcher->labels[i],
                                        ICONS[launch_kind_of(item->target)],
                                        i,
                                        run_item,
                                        item_state,
                                        .is_users = true};
    }
    launcher->menu[LAUNCH_MOST_ITEMS] = (MenuEntry){MORE_ID, ID, N_("More"), "more"};
}

static const MenuEntry *made_menu(void *state) {
    return ((Launcher *)state)->menu;
}

static void read_list(void *job) {
    Load *load = job;
    launch_list_load(&load->list, load->problems);
}

static void take_list(void *job) {
    g_autofree Load *load = job;
    Launcher *launcher = load->launcher;
    launcher->list = load->list;
    g_ptr_array_unref(launcher->problems);
    launcher->problems = load->problems;
    make_menu(launcher);
    if (load->request) {
        ipc_request_reply(load->request, NULL);
        launcher->host->redraw(launcher->host);
    }
}

static void reload(Launcher *launcher, IpcRequest *request) {
    Load *load = g_new0(Load, 1);
    load->launcher = launcher;
    load->request = request;
    load->problems = g_ptr_array_new_with_free_func(g_free);
    launcher->host->run_job(launcher->host, read_list, take_list, load);
}

/* No request starts anything: the command does that itself, and then tells of it. */
static bool take_request(void *state, IpcRequest *request, GError **error) {
    static const char *const ACTIONS[] = {"reload", "opened"};
    json_object *body = ipc_request_body(request);
    const char *name = NULL;
    int is_opened = 0;
    if (!ipc_field_choice(body, "action", IPC_REQUIRED, ACTIONS, LENGTH_OF(ACTIONS), &is_opened,
                          error) ||
        !ipc_field_text(body, "name", is_opened ? IPC_REQUIRED : IPC_OPTIONAL, LAUNCH_NAME_BYTES,
                        &name, error)) {
        return false;
    }
    if (is_opened) {
        tell_outcome(state, name, NULL);
    }
    reload(state, request);
    return true;
}

static void report(void *state, json_object *status) {
    const Launcher *launcher = state;
    json_object *names = put_array(put_object(status, ID), "items");
    for (int i = 0; i < launcher->list.count; i++) {
        json_object_array_add(names, json_object_new_string(launcher->list.items[i].name));
    }
}

static void list_problems(void *state, GPtrArray *problems) {
    problems_copy(problems, ((Launcher *)state)->problems);
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Launcher *launcher = g_new0(Launcher, 1);
    launcher->host = host;
    launcher->problems = g_ptr_array_new();
    launcher->launches = g_ptr_array_new_with_free_func(launch_free);
    reload(launcher, NULL);
    return launcher;
}

static void stop(void *state) {
    Launcher *launcher = state;
    g_ptr_array_unref(launcher->launches);
    g_ptr_array_unref(launcher->problems);
    g_free(launcher);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {ID, "everyday", N_("Quick Launch"), "launch"},
    {ID ".edit", ID, N_("Edit the List"), "settings", .run = open_page},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .request = take_request,
    .report = report,
    .menu = MENU,
    .made_menu = made_menu,
    .list_problems = list_problems,
};
