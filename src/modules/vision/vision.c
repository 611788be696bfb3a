/* A look at the screen: the card that asks, then perch-look, then perch-talk. */
#include <glib/gi18n.h>
#include <gmodule.h>

#include "chat/conversation.h"
#include "chat/errand.h"
#include "chat/server.h"
#include "ipc/fields.h"
#include "look/look.h"
#include "modules/module.h"
#include "store/config.h"

#define ID "vision"
#define PROMPT_PATIENCE SECONDS(60)
#define ACT_TIME SECONDS(3)
/* For a compositor to fade out the ring and the card, and the pet to raise its glass. */
#define SETTLE_MS 500
#define MAX_QUESTION_CHARACTERS 2000

typedef enum Phase {
    PHASE_IDLE,
    PHASE_ASKING,
    PHASE_LOOKING,
    PHASE_ANSWERING,
} Phase;

typedef struct Vision {
    ModuleHost *host;
    Phase phase;
    IpcRequest *request; /* Or NULL. */
    char *question;
    int slot;                        /* Of the pet that was asked, */
    Screen screen;                   /* and where it then was. */
    char origin[SETTING_TEXT_BYTES]; /* Of the server that the user agreed to. */
    int prompt;
    bool is_for_always;
    guint settling;
    Errand *errand;
} Vision;

typedef struct Grant {
    ModuleHost *host;
    char origin[SETTING_TEXT_BYTES];
    GError *error;
} Grant;

static void act(Vision *vision, Mood mood, Time lasts) {
    ModuleHost *host = vision->host;
    Time ends = lasts == TIME_NEVER ? lasts : host->steady_clock(host) + lasts;
    host->act(host, vision, (Act){mood, .ends = ends});
}

/* Takes `reply`. */
static void conclude(Vision *vision, json_object *reply, const char *error) {
    ModuleHost *host = vision->host;
    if (vision->request && error) {
        ipc_request_fail(vision->request, "%s", error);
    } else if (vision->request) {
        ipc_request_reply(vision->request, g_steal_pointer(&reply));
    }
    json_object_put(reply);
    host->withdraw_prompt(host, vision->prompt);
    g_clear_handle_id(&vision->settling, g_source_remove);
    errand_abandon(vision->errand);
    g_free(vision->question);
    *vision = (Vision){host};
    host->act(host, vision, (Act){0});
}

static void fail_aloud(Vision *vision, const char *error) {
    conclude(vision, NULL, error);
    vision->host->say(vision->host, error);
    act(vision, MOOD_CONFUSED, ACT_TIME);
}

static void on_answer(json_object *result, const char *error, void *state) {
    Vision *vision = state;
    vision->errand = NULL;
    if (error) {
        fail_aloud(vision, error);
        return;
    }
    json_object *reply = json_object_new_object();
    put_text(reply, "text", peek_text(result, "text"));
    conclude(vision, reply, NULL);
    vision->host->say(vision->host, peek_text(result, "plain"));
}

/* Quick questions take earlier answers to chat's server, which must not hear of another's. */
static char *conversation_for(const Vision *vision) {
    ChatServer chats = chat_server(vision->host->settings, PURPOSE_CHAT);
    return g_str_equal(chats.origin, vision->origin) ? g_strdup("today") : conversation_new_id();
}

static void on_picture(json_object *result, const char *error, void *state) {
    Vision *vision = state;
    vision->errand = NULL;
    if (error) {
        fail_aloud(vision, error);
        return;
    }
    g_autofree char *conversation = conversation_for(vision);
    json_object *request = errand_request("send");
    put_text(request, "purpose", ID);
    put_text(request, "origin", vision->origin);
    put_text(request, "conversation", conversation);
    put_int(request, "slot", MAX(world_lead(vision->host->world)->slot, 0));
    put_text(request, "text", vision->question);
    put_text(request, "instruction",
             "The picture is the user's screen, just now. You may see yourself on it, holding a "
             "magnifying glass: do not mention that. Begin with what matters most, and be brief.");
    put_bool(request, "acts", false);
    json_object_array_add(put_array(request, "attachments"),
                          json_object_get(peek(result, "attachment")));
    vision->phase = PHASE_ANSWERING;
    vision->errand = errand_start(ERRAND_TALK, request, (ErrandListener){NULL, on_answer, vision});
    vision->host->say(vision->host, _("Let me have a look…"));
}

static gboolean capture(void *state) {
    Vision *vision = state;
    const World *world = vision->host->world;
    if (world_has_open_menu(world)) {
        return G_SOURCE_CONTINUE;
    }
    vision->settling = 0;
    const Screen *screen = desk_screen_named(&world->desk, vision->screen.name);
    if (!screen || screen->is_stand_in != vision->screen.is_stand_in) {
        fail_aloud(vision, _("That part of the screen is not in view."));
        return G_SOURCE_REMOVE;
    }
    json_object *request = errand_request("capture");
    if (world->desk.screen_count > 1) {
        put_box(request, screen_logical(screen));
    }
    vision->errand = errand_start(ERRAND_LOOK, request, (ErrandListener){NULL, on_picture, vision});
    return G_SOURCE_REMOVE;
}

static void begin_looking(Vision *vision) {
    vision->phase = PHASE_LOOKING;
    vision->settling = g_timeout_add(SETTLE_MS, capture, vision);
    act(vision, MOOD_SEARCHING, TIME_NEVER);
}

static void save_grant(void *job) {
    Grant *grant = job;
    config_set(setting_find(ID ".always_for"), 0, grant->origin, &grant->error);
}

static void finish_grant(void *job) {
    g_autofree Grant *grant = job;
    g_autoptr(GError) error = grant->error;
    if (error) {
        grant->host->say(grant->host, error->message);
    }
}

static void on_consent(void *state, Answer answer) {
    Vision *vision = state;
    ModuleHost *host = vision->host;
    vision->prompt = 0;
    if (answer != ANSWER_YES) {
        conclude(vision, NULL, _("Nothing was captured or sent."));
        return;
    }
    if (vision->is_for_always) {
        Grant grant = {host};
        g_strlcpy(grant.origin, vision->origin, sizeof grant.origin);
        host->run_job(host, save_grant, finish_grant, g_memdup2(&grant, sizeof grant));
    }
    begin_looking(vision);
}

static void ask_consent(Vision *vision, const ChatServer *server) {
    g_autofree char *facts = g_strdup_printf(
        _("It goes to %s, with your question and the persona."), server->destination);
    /* The stream's window stands in for the screens, and does not know which it is on. */
    const char *title = vision->screen.is_stand_in ? _("Send a picture of all your screens?")
                                                   : _("Send a picture of this screen?");
    Prompt prompt = {title,
                     _("Nothing is captured until you say so."),
                     {_("Not Now"), _("Send")},
                     on_consent,
                     vision,
                     PROMPT_PATIENCE,
                     vision->slot,
                     .facts = facts,
                     .option = _("Always, for this server"),
                     .is_ticked = &vision->is_for_always};
    vision->phase = PHASE_ASKING;
    vision->prompt = vision->host->prompt(vision->host, &prompt);
}

static void begin(Vision *vision, const Pet *pet, const char *question, bool is_confirmed) {
    const Desk *desk = &vision->host->world->desk;
    const Screen *screen = desk_screen_named(desk, pet->terrain.screen.name);
    vision->screen = screen ? *screen : desk->screens[0];
    vision->slot = pet->slot;
    const GlobalSettings *settings = vision->host->settings;
    ChatServer server = chat_server(settings, PURPOSE_VISION);
    g_strlcpy(vision->origin, server.origin, sizeof vision->origin);
    vision->question = g_strdup(*question ? question : _("What do you see on my screen?"));
    if (!*server.origin) {
        fail_aloud(vision, _("Vision has no server. Give its address in the settings."));
    } else if (is_confirmed || g_str_equal(server.origin, settings->vision_always_for)) {
        begin_looking(vision);
    } else if (!pet_is_visible(pet)) {
        conclude(vision, NULL, _("The pet is out of sight, so it cannot ask. Give --yes."));
    } else {
        ask_consent(vision, &server);
    }
}

static void look_at_screen(void *state, int value G_GNUC_UNUSED) {
    const ModuleHost *host = ((Vision *)state)->host;
    const Pet *pet = world_pet(host->world, host->menu_slot);
    begin(state, pet ? pet : world_lead(host->world), "", false);
}

static gboolean open_picker(void *state) {
    Vision *vision = state;
    if (world_has_open_menu(vision->host->world)) {
        return G_SOURCE_CONTINUE;
    }
    vision->settling = 0;
    vision->phase = PHASE_IDLE;
    vision->host->open_window(vision->host, (const char *[]){"region", NULL});
    return G_SOURCE_REMOVE;
}

static void look_at_region(void *state, int value G_GNUC_UNUSED) {
    Vision *vision = state;
    vision->phase = PHASE_LOOKING;
    vision->settling = g_timeout_add(SETTLE_MS / 2, open_picker, vision);
    act(vision, MOOD_SEARCHING, ACT_TIME);
}

static void on_abandoned(void *state) {
    conclude(state, NULL, _("Nothing was captured or sent."));
}

/* A look is answered when it is over. */
static bool take_request(void *state, IpcRequest *request, GError **error) {
    static const char *const ACTIONS[] = {"look", "region"};
    Vision *vision = state;
    json_object *body = ipc_request_body(request);
    int wants_region = 0;
    const char *question = "";
    bool is_confirmed = false;
    if (!ipc_field_choice(body, "action", IPC_REQUIRED, ACTIONS, LENGTH_OF(ACTIONS), &wants_region,
                          error) ||
        !ipc_field_text(body, "question", IPC_OPTIONAL, MAX_QUESTION_CHARACTERS, &question,
                        error) ||
        !ipc_field_bool(body, "confirmed", IPC_OPTIONAL, &is_confirmed, error)) {
        return false;
    }
    if (vision->phase != PHASE_IDLE) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED,
                            _("The pet is still busy with its last look."));
        return false;
    }
    if (wants_region) {
        look_at_region(vision, 0);
        ipc_request_reply(request, NULL);
    } else {
        vision->request = request;
        ipc_request_on_abandon(request, on_abandoned, vision);
        begin(vision, world_lead(vision->host->world), question, is_confirmed);
    }
    return true;
}

static EntryState entry_state(void *state, int value G_GNUC_UNUSED) {
    return ((Vision *)state)->phase == PHASE_IDLE ? ENTRY_READY : ENTRY_ABSENT;
}

static void report(void *state, json_object *status) {
    static const char *const PHASES[] = {"idle", "asking", "looking", "answering"};
    const Vision *vision = state;
    const GlobalSettings *settings = vision->host->settings;
    ChatServer server = chat_server(settings, PURPOSE_VISION);
    json_object *data = put_object(status, ID);
    put_text(data, "state", PHASES[vision->phase]);
    put_text(data, "destination", server.destination);
    put_bool(data, "asks",
             !*server.origin || !g_str_equal(server.origin, settings->vision_always_for));
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    return g_memdup2(&(Vision){host}, sizeof(Vision));
}

static void stop(void *state) {
    conclude(state, NULL, _("The pet left before it could answer."));
    g_free(state);
}

static const MenuEntry MENU[] = {
    MENU_TALK,
    {ID ".look", "talk", N_("Look at My Screen"), "eye", 0, look_at_screen, entry_state},
    {ID ".region", "talk", N_("Look at a Region"), "region", 0, look_at_region, entry_state},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .request = take_request,
    .report = report,
    .menu = MENU,
};
