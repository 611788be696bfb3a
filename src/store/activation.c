#include "store/activation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "layout/built_parts.h"
#include "store/config.h"
#include "store/stored_file.h"

#define KEY "feature_activation"
#define VERSION 1

const ModuleInfo MODULES[] = {
    {"agent_link", NULL,
     N_("Notices what agents' hooks do not tell: an Esc, an API error, a crash"),
     .title = N_("Agent Link"), .icon = "agents",
     .sends = N_("Notices to your desktop, and with the DSH bridge a probe of its local port. "
                 "Nothing leaves this computer."),
     .requires =
         N_("A connected agent. It reads the agent’s transcripts and watches its process.")},
    {"dynamic_island", NULL,
     N_("A status capsule, whose card lists sessions and takes permission requests"),
     .title = N_("Island"), .icon = "island",
     .sends = N_("Your answers, to the agent that asked. Nothing else."),
     .requires = N_("Agent Link, but only to take permission requests.")},
#if PERCH_HAS_NET
    {"weather", NULL, N_("The forecast for your cities, which the pet dresses for"),
     .title = N_("Weather"), .icon = "weather",
     .sends = N_("The names that you search for and your cities’ coordinates, to Open-Meteo."),
     .requires = N_("The internet, and a city that you choose.")},
#endif
#ifdef PERCH_RELEASE_ADDRESS
    {"update", NULL, N_("Tells you, when you ask, whether there is a newer Perch"),
     .title = N_("Update Check"), .icon = "update",
     .sends = N_("One request to the release address, when you ask. It installs nothing."),
     .requires = N_("The internet.")},
#endif
    {"todo", NULL, N_("To-dos that the pet reminds you of, and a focus timer"),
     .title = N_("To-dos"), .icon = "todo",
     .sends = N_("Reminders to your desktop, while no pet is on show. Nothing leaves this "
                 "computer."),
     .requires = N_("Nothing else.")},
    {"festival", NULL, N_("Greets you and dresses up on festivals and on your own dates"),
     .title = N_("Festivals"), .icon = "festival", .sends = N_("Nothing."),
     .requires = N_("Nothing.")},
    {"divination", NULL, N_("Draws you one fortune a day"), .title = N_("Fortune"),
     .icon = "divination", .sends = N_("Nothing."), .requires = N_("Nothing.")},
#if PERCH_HAS_SPEECH
    {"voice", NULL, N_("Speaks aloud: the time, reminders, and that an agent needs you"),
     .title = N_("Speech"), .icon = "voice",
     .sends = N_("The words to speak, to your Speech Dispatcher."),
     .requires = N_("Speech Dispatcher, with a synthesizer such as eSpeak NG.")},
#endif
#if PERCH_HAS_NET
    {"music", NULL, N_("Dances to what you play, sings the lyrics, and can pause or skip"),
     .title = N_("Music"), .icon = "music",
     .sends = N_("Nothing, until you switch on Fetch Lyrics. Then the title, artist, album and "
                 "length of what plays, to LRCLIB."),
     .requires = N_("A player that speaks MPRIS, as most players and browsers do.")},
#endif
    {"quick_launch", NULL, N_("Your applications, files and links in a ring"),
     .title = N_("Quick Launch"), .icon = "launch",
     .sends = N_("Nothing. What you open may use the network itself."),
     .requires = N_("An application for each kind of file or link.")},
    {"system_tools", NULL,
     N_("The heaviest processes, staying awake for agents, and a switch for your own service"),
     .title = N_("System Tools"), .icon = "gauge",
     .sends = N_("A request to logind, to stay awake. Nothing leaves this computer."),
     .requires = N_("systemd-logind or elogind, but only to keep the machine awake.")},
#if PERCH_HAS_CHAT
    {"chat", NULL, N_("Talk with your pet, through a language model that you choose"),
     .title = N_("Chat"), .icon = "talk",
     .sends = N_("What you write and attach, with the conversation so far, the persona and your "
                 "notes, to the server that you choose. Nothing until you send a message."),
     .requires = N_("A model on this computer, such as Ollama’s, or a key for a paid one."),
     .may_cost_money = true},
    {"file_interpret", "chat", N_("Summarises a text file or a PDF that you drop on the pet"),
     .title = N_("File Summaries"), .icon = "file",
     .sends = N_("The names and text of the files that you drop, to Chat’s server. It asks you "
                 "first, every time."),
     .requires = N_("Chat."), .may_cost_money = true},
    {"vision", "chat", N_("The pet looks at your screen, or a region of it, and answers"),
     .title = N_("Vision"), .icon = "eye",
     .sends = N_("A picture of your screen or of a region, and your question, to the server that "
                 "you choose, with the persona. Nothing until you agree."),
     .requires = N_("A model that can see. On Wayland, the desktop’s screenshot portal."),
     .may_cost_money = true},
    {"proactive", "chat", N_("Remarks now and then on what you do in applications that you allow"),
     .title = N_("Remarks"), .icon = "remark",
     .sends = N_("A picture of the window that you are in and its application’s name, with the "
                 "persona, to Vision’s server or else Chat’s. Nothing until you "
                 "allow an application."),
     .requires = N_("A model that can see. On Wayland, the screenshot portal’s permission."),
     .may_cost_money = true},
#endif
    {0},
};

typedef struct Change {
    const char *const *ids;
    bool enables;
} Change;

const ModuleInfo *module_find(const ModuleInfo *known, const char *id) {
    for (; known->id; known++) {
        if (strcmp(known->id, id) == 0) {
            return known;
        }
    }
    return NULL;
}

static json_object *list_in(json_object *activation) {
    json_object *list = peek(activation, "enabled");
    return json_object_is_type(list, json_type_array) ? list : NULL;
}

char **activation_load(GPtrArray *problems) {
    g_autofree char *path = config_path(SETTING_GLOBAL, 0);
    g_autoptr(Document) document = stored_file_load(path, NULL);
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    json_object *activation = document_get(document, KEY);
    json_object *list = list_in(activation);
    for (size_t i = 0; list && i < json_object_array_length(list); i++) {
        const char *id = json_object_get_string(json_object_array_get_idx(list, i));
        if (id) {
            g_strv_builder_add(ids, id);
        }
    }
    if (activation && !list && problems) {
        g_ptr_array_add(problems, g_strdup_printf(_("%s: %s must be %s; no module is on"), path,
                                                  KEY, "{\"version\": 1, \"enabled\": [...]}"));
    }
    json_object_put(activation);
    return g_strv_builder_end(ids);
}

static void make_change(Document *document, const void *data) {
    const Change *change = data;
    json_object *activation = document_get(document, KEY);
    if (!list_in(activation)) {
        json_object_put(activation);
        activation = json_tokener_parse("{\"version\": " G_STRINGIFY(VERSION) ", \"enabled\": []}");
    }
    json_object *list = list_in(activation);
    for (const char *const *id = change->ids; *id; id++) {
        bool is_listed = false;
        for (size_t i = json_object_array_length(list); i-- > 0;) {
            bool is_it =
                g_strcmp0(*id, json_object_get_string(json_object_array_get_idx(list, i))) == 0;
            is_listed |= is_it;
            if (is_it && !change->enables) {
                json_object_array_del_idx(list, i, 1);
            }
        }
        if (change->enables && !is_listed) {
            json_object_array_add(list, json_object_new_string(*id));
        }
    }
    document_set(document, KEY, json_object_to_json_string(activation));
    json_object_put(activation);
}

bool activation_change(const char *const *ids, bool enables, GError **error) {
    g_autofree char *path = config_path(SETTING_GLOBAL, 0);
    return stored_file_edit(path, make_change, &(Change){ids, enables}, error);
}

static bool is_listed_in(char *const *ids, const char *id) {
    return ids && g_strv_contains((const char *const *)ids, id);
}

Activation activation_judge(const ModuleInfo *known, char *const *enabled, char *const *failed,
                            const char *id) {
    const ModuleInfo *module = module_find(known, id);
    if (!module || !is_listed_in(enabled, id) || is_listed_in(failed, id)) {
        return (Activation){STANDING_OFF};
    }
    if (!module->needs) {
        return (Activation){STANDING_ON};
    }
    /* One that comes later has not started yet. This also ends any cycle. */
    const ModuleInfo *needed = module_find(known, module->needs);
    Activation below = needed && needed < module
                           ? activation_judge(known, enabled, failed, needed->id)
                           : (Activation){STANDING_OFF};
    return below.standing == STANDING_OFF ? (Activation){STANDING_BLOCKED, module->needs} : below;
}

bool activation_allows(const ModuleInfo *known, char *const *enabled, const char *id) {
    return activation_judge(known, enabled, NULL, id).standing == STANDING_ON;
}
