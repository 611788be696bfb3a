/* The heaviest processes, staying awake for agents, and the user's own service. */
#include <glib/gi18n.h>
#include <gmodule.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "modules/system_tools/heaviest.h"
#include "modules/system_tools/service.h"
#include "modules/system_tools/vigil.h"

#define ID "system_tools"
#define ACT_TIME SECONDS(3)
#define PROMPT_PATIENCE SECONDS(30)
/* Other jobs wait meanwhile. */
#define STOP_PATIENCE_MS 1500

typedef enum Order {
    ORDER_START,
    ORDER_STOP,
    ORDER_REFRESH,
    ORDER_TOP,
    ORDER_COUNT,
} Order;

typedef struct Tools {
    ModuleHost *host;
    Vigil vigil;

    bool is_counting;
    guint count_timer;
    Census census;
    Heaviest heaviest;

    Service service;
    int prompt; /* 0 for none. */
    Order asked;
    char command[SETTING_TEXT_BYTES]; /* As the prompt showed it. */
} Tools;

typedef struct Errand {
    Tools *tools;
    Order order;
    IpcRequest *request; /* Or NULL. */
    char command[SETTING_TEXT_BYTES];
    Service service;
    GError *error;
} Errand;

static void tell(Tools *tools, const char *line, Mood mood) {
    ModuleHost *host = tools->host;
    host->say(host, line);
    host->act(host, tools, (Act){mood, .ends = host->world->senses.now + ACT_TIME});
}

static void finish_count(void *job) {
    Tools *tools = job;
    tools->heaviest = heaviest_since(tools->census);
}

static void tell_heaviest(void *job) {
    Tools *tools = job;
    const Consumer *largest = tools->heaviest.by_memory;
    const Consumer *busiest = tools->heaviest.by_cpu;
    g_autofree char *size = g_format_size(largest->bytes);
    g_autofree char *line =
        !largest->pid ? g_strdup(_("I cannot see any processes."))
        : busiest->pid
            ? g_strdup_printf(_("Most memory: %s, %s. Most CPU: %s, %.0f%%."), largest->name, size,
                              busiest->name, busiest->cpu)
            : g_strdup_printf(_("Most memory: %s, %s. Nothing is busy."), largest->name, size);
    tools->is_counting = false;
    tell(tools, line, MOOD_PRESENTING);
}

static gboolean on_span_over(void *state) {
    Tools *tools = state;
    tools->count_timer = 0;
    tools->host->run_job(tools->host, finish_count, tell_heaviest, tools);
    return G_SOURCE_REMOVE;
}

static void begin_count(void *job) {
    ((Tools *)job)->census = census_take();
}

static void await_span(void *job) {
    ((Tools *)job)->count_timer = g_timeout_add(HEAVIEST_SPAN_MS, on_span_over, job);
}

static void look_for_heaviest(void *state, int value G_GNUC_UNUSED) {
    Tools *tools = state;
    ModuleHost *host = tools->host;
    if (!tools->is_counting) {
        tools->is_counting = true;
        host->act(host, tools, (Act){MOOD_SEARCHING, .ends = host->world->senses.now + ACT_TIME});
        host->run_job(host, begin_count, await_span, tools);
    }
}

static void run_errand(void *job) {
    Errand *errand = job;
    if (errand->order == ORDER_START) {
        service_start(errand->command, &errand->error);
    } else if (errand->order == ORDER_STOP) {
        service_stop(STOP_PATIENCE_MS, &errand->error);
    }
    errand->service = service_find();
}

static void finish_errand(void *job) {
    g_autofree Errand *errand = job;
    g_autoptr(GError) error = errand->error;
    Tools *tools = errand->tools;
    bool is_news = errand->request && errand->service.pid != tools->service.pid;
    tools->service = errand->service;
    if (error) {
        g_autofree char *line = text_make_visible(error->message);
        line[0] = g_ascii_toupper(line[0]);
        tell(tools, line, MOOD_CONFUSED);
    } else if (errand->order != ORDER_REFRESH || is_news) {
        tell(tools,
             tools->service.pid ? _("The service is running.") : _("The service has stopped."),
             tools->service.pid ? MOOD_PROUD : MOOD_CONTENT);
    }
    if (errand->request) {
        ipc_request_reply(errand->request, NULL);
    }
}

static void send_on_errand(Tools *tools, Order order, IpcRequest *request) {
    Errand errand = {tools, order, request};
    g_strlcpy(errand.command, tools->command, sizeof errand.command);
    tools->host->run_job(tools->host, run_errand, finish_errand, g_memdup2(&errand, sizeof errand));
}

static void on_answered(void *state, Answer answer) {
    Tools *tools = state;
    tools->prompt = 0;
    if (answer == ANSWER_YES) {
        send_on_errand(tools, tools->asked, NULL);
    }
}

static void ask(void *state, int order) {
    Tools *tools = state;
    ModuleHost *host = tools->host;
    bool starts = order == ORDER_START;
    g_autofree char *process = g_strdup_printf(_("Process %d"), tools->service.pid);
    g_strlcpy(tools->command, host->settings->tools.service, sizeof tools->command);
    tools->asked = order;
    host->withdraw_prompt(host, tools->prompt);
    tools->prompt =
        host->prompt(host, &(Prompt){starts ? _("Start your service?") : _("Stop your service?"),
                                     starts ? tools->command : process,
                                     {_("Not Now"), starts ? _("Start") : _("Stop")},
                                     on_answered,
                                     tools,
                                     PROMPT_PATIENCE,
                                     NO_SLOT});
}

static EntryState order_state(void *state, int order) {
    const Tools *tools = state;
    bool runs = service_runs(tools->service);
    bool is_of_use = order == ORDER_STOP ? runs : !runs && *tools->host->settings->tools.service;
    return is_of_use ? ENTRY_READY : ENTRY_ABSENT;
}

static bool check_order(const Tools *tools, Order order, GError **error) {
    bool starts = order == ORDER_START;
    if (service_runs(tools->service) == starts) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED,
                            starts ? _("the service is running already")
                                   : _("no service that Perch started is running"));
        return false;
    }
    return !starts || service_check_command(tools->host->settings->tools.service, error);
}

/* A request to start or stop only puts the question. */
static bool take_request(void *state, IpcRequest *request, GError **error) {
    static const char *const ACTIONS[ORDER_COUNT] = {"start", "stop", "refresh", "top"};
    int order = 0;
    if (!ipc_field_choice(ipc_request_body(request), "action", IPC_REQUIRED, ACTIONS, ORDER_COUNT,
                          &order, error)) {
        return false;
    }
    if (order == ORDER_REFRESH) {
        send_on_errand(state, order, request);
        return true;
    }
    if (order == ORDER_TOP) {
        look_for_heaviest(state, 0);
    } else if (check_order(state, order, error)) {
        ask(state, order);
    } else {
        return false;
    }
    ipc_request_reply(request, NULL);
    return true;
}

static void follow_work(void *state) {
    Tools *tools = state;
    const Session *session = NULL;
    bool is_wanted = false;
    for (int i = 0; tools->host->settings->tools.keeps_awake &&
                    (session = sessions_at(&tools->host->world->sessions, i));
         i++) {
        is_wanted |= session->state == SESSION_WORKING;
    }
    vigil_want(&tools->vigil, is_wanted);
}

static void report(void *state, json_object *status) {
    const Tools *tools = state;
    json_object *data = put_object(status, ID);
    put_bool(data, "keeps_awake", tools->vigil.inhibitor != NULL);
    put_text(data, "service_pid", NULL);
    if (service_runs(tools->service)) {
        put_int(data, "service_pid", tools->service.pid);
    }
}

static void list_problems(void *state, GPtrArray *problems) {
    const Tools *tools = state;
    if (tools->vigil.failure && tools->host->settings->tools.keeps_awake) {
        g_ptr_array_add(problems, g_utf8_make_valid(tools->vigil.failure, -1));
    }
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Tools *tools = g_new0(Tools, 1);
    tools->host = tools->vigil.host = host;
    send_on_errand(tools, ORDER_REFRESH, NULL);
    return tools;
}

static void stop(void *state) {
    Tools *tools = state;
    if (tools->count_timer) {
        g_source_remove(tools->count_timer);
        g_array_unref(tools->census.consumers);
    }
    vigil_finish(&tools->vigil);
    g_free(tools);
}

static void open_page(void *state, int value G_GNUC_UNUSED) {
    ModuleHost *host = ((Tools *)state)->host;
    host->open_settings(host, ID);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {ID, "everyday", N_("System Tools"), "gauge"},
    {ID ".top", ID, N_("Heaviest Processes"), "gauge", .run = look_for_heaviest},
    {ID ".start", ID, N_("Start the Service"), "start-service", ORDER_START, ask, order_state},
    {ID ".stop", ID, N_("Stop the Service"), "stop-service", ORDER_STOP, ask, order_state},
    {ID ".settings", ID, N_("Settings"), "settings", .run = open_page},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .sessions_changed = follow_work,
    .update = follow_work,
    .request = take_request,
    .report = report,
    .menu = MENU,
    .list_problems = list_problems,
};
