#include "modules/music/players.h"

#include <glib/gi18n.h>
#include <string.h>

#include "platform/session_bus.h"

#define BUS "org.freedesktop.DBus"
#define PROPERTIES BUS ".Properties"
#define MPRIS "org.mpris.MediaPlayer2"
#define MPRIS_PATH "/org/mpris/MediaPlayer2"
#define MPRIS_PLAYER MPRIS ".Player"
/* It only mirrors the other players. */
#define MIRROR MPRIS ".playerctld"
#define PATIENCE_MS 3000
#define SLOWEST_RATE 0.01
#define FASTEST_RATE 100

struct Players {
    ModuleHost *host;
    GCancellable *stopped;
    GDBusConnection *bus;
    guint subscriptions[3];
    GPtrArray *list;
    unsigned turns;
};

typedef struct Order {
    ModuleHost *host;
    IpcRequest *request;
    char *player_name;
} Order;

static const char *const PLAYBACKS[PLAYBACK_COUNT] = {"Stopped", "Paused", "Playing"};

static const struct {
    const char *method;
    const char *ability;
} CONTROLS[MEDIA_COUNT] = {
    [MEDIA_PLAY] = {"Play", "CanPlay"},
    [MEDIA_PAUSE] = {"Pause", "CanPause"},
    [MEDIA_NEXT] = {"Next", "CanGoNext"},
    [MEDIA_PREVIOUS] = {"Previous", "CanGoPrevious"},
};

static Time now_of(const Players *players) {
    return players->host->steady_clock(players->host);
}

static void announce(const Players *players) {
    players->host->redraw(players->host);
}

/* NULL after a failure, when whoever called may have been freed. */
static GVariant *answer_in(GObject *bus, GAsyncResult *result) {
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    return reply ? g_variant_get_child_value(reply, 0) : NULL;
}

static void ask(MediaPlayer *player, const char *method, GVariant *arguments, const char *type,
                GAsyncReadyCallback answered) {
    player->asked_at = now_of(player->players);
    g_dbus_connection_call(player->players->bus, player->owner, MPRIS_PATH, PROPERTIES, method,
                           arguments, G_VARIANT_TYPE(type), G_DBUS_CALL_FLAGS_NO_AUTO_START, -1,
                           player->gone, answered, player);
}

Time media_position(const MediaPlayer *player, Time now) {
    Time played = player->playback == PLAYBACK_PLAYING ? now - player->position_at : 0;
    return player->position + (Time)((double)played * player->rate);
}

static void set_position(MediaPlayer *player, Time position) {
    player->position = position;
    player->position_at = now_of(player->players);
}

static void jump(MediaPlayer *player, Time position) {
    player->told_position = position;
    set_position(player, position);
}

/* Some players never move it, and then our own reckoning is the better. */
static void take_position(MediaPlayer *player, GVariant *value) {
    Time position = 0;
    if (variant_read_time(value, &position) && position != player->told_position) {
        jump(player, position);
    }
}

static void on_position(GObject *bus, GAsyncResult *result, void *user_data) {
    g_autoptr(GVariant) boxed = answer_in(bus, result);
    if (boxed) {
        MediaPlayer *player = user_data;
        g_autoptr(GVariant) value = g_variant_get_variant(boxed);
        take_position(player, value);
        announce(player->players);
    }
}

void media_ask_position(MediaPlayer *player) {
    ask(player, "Get", g_variant_new("(ss)", MPRIS_PLAYER, "Position"), "(v)", on_position);
}

/* These three return whether the position may have jumped. */

static bool take_playback(MediaPlayer *player, GVariant *properties) {
    const char *status = "";
    Playback before = player->playback;
    g_variant_lookup(properties, "PlaybackStatus", "&s", &status);
    for (Playback each = 0; each < PLAYBACK_COUNT; each++) {
        if (each != before && g_ascii_strcasecmp(status, PLAYBACKS[each]) == 0) {
            player->playback = each;
            player->turn = each == PLAYBACK_PLAYING ? ++player->players->turns : player->turn;
        }
    }
    if (player->playback == PLAYBACK_STOPPED) {
        jump(player, 0);
    }
    return player->playback != before;
}

static bool take_rate(MediaPlayer *player, GVariant *properties) {
    g_autoptr(GVariant) value = g_variant_lookup_value(properties, "Rate", NULL);
    double rate = 0;
    if (!variant_read_number(value, &rate) || rate <= 0) {
        return false;
    }
    player->rate = CLAMP(rate, SLOWEST_RATE, FASTEST_RATE);
    return true;
}

static bool take_track(MediaPlayer *player, GVariant *properties) {
    g_autoptr(GVariant) metadata = g_variant_lookup_value(properties, "Metadata", NULL);
    if (!metadata) {
        return false;
    }
    Track *track = track_new(metadata);
    if (!track_is_same(track, player->track)) {
        jump(player, 0);
    }
    if (track_equals(track, player->track)) {
        track_unref(track);
    } else {
        track_unref(player->track);
        player->track = track;
    }
    return true;
}

static bool read_flag(GVariant *properties, const char *name, bool otherwise) {
    gboolean flag = otherwise;
    g_variant_lookup(properties, name, "b", &flag);
    return flag;
}

static bool take_properties(MediaPlayer *player, GVariant *properties) {
    set_position(player, media_position(player, now_of(player->players)));
    player->refuses_control = !read_flag(properties, "CanControl", !player->refuses_control);
    for (MediaControl each = 0; each < MEDIA_COUNT; each++) {
        player->can[each] = read_flag(properties, CONTROLS[each].ability, player->can[each]);
    }
    bool may_have_jumped = take_playback(player, properties);
    may_have_jumped |= take_rate(player, properties);
    may_have_jumped |= take_track(player, properties);
    g_autoptr(GVariant) position = g_variant_lookup_value(properties, "Position", NULL);
    take_position(player, position);
    announce(player->players);
    return may_have_jumped;
}

static void on_properties(GObject *bus, GAsyncResult *result, void *user_data) {
    g_autoptr(GVariant) properties = answer_in(bus, result);
    if (properties) {
        MediaPlayer *player = user_data;
        player->is_known = true;
        take_properties(player, properties);
    }
}

static void ask_properties(MediaPlayer *player) {
    ask(player, "GetAll", g_variant_new("(s)", MPRIS_PLAYER), "(a{sv})", on_properties);
}

static void take_change(MediaPlayer *player, GVariant *arguments) {
    g_autoptr(GVariant) changed = g_variant_get_child_value(arguments, 1);
    g_autoptr(GVariant) invalidated = g_variant_get_child_value(arguments, 2);
    bool may_have_jumped = take_properties(player, changed);
    if (!player->is_known || g_variant_n_children(invalidated) > 0) {
        ask_properties(player);
    } else if (may_have_jumped) {
        media_ask_position(player);
    }
}

static void take_seek(MediaPlayer *player, GVariant *arguments) {
    g_autoptr(GVariant) value = g_variant_get_child_value(arguments, 0);
    Time position = 0;
    if (variant_read_time(value, &position)) {
        jump(player, position);
        announce(player->players);
    }
}

static void on_owner(GObject *bus, GAsyncResult *result, void *user_data) {
    g_autoptr(GVariant) owner = answer_in(bus, result);
    if (owner) {
        MediaPlayer *player = user_data;
        player->owner = g_variant_dup_string(owner, NULL);
        ask_properties(player);
    }
}

static void free_player(void *data) {
    MediaPlayer *player = data;
    g_cancellable_cancel(player->gone);
    g_object_unref(player->gone);
    track_unref(player->track);
    g_free(player->bus_name);
    g_free(player->owner);
    g_free(player->name);
    g_free(player);
}

static void remove_player(Players *players, const char *bus_name) {
    for (guint i = players->list->len; i-- > 0;) {
        if (strcmp(((MediaPlayer *)players->list->pdata[i])->bus_name, bus_name) == 0) {
            g_ptr_array_remove_index(players->list, i);
            announce(players);
        }
    }
}

/* `owner` is NULL if it has yet to be asked for. */
static void add_player(Players *players, const char *bus_name, const char *owner) {
    if (!g_str_has_prefix(bus_name, MPRIS ".") || strcmp(bus_name, MIRROR) == 0) {
        return;
    }
    const char *name = bus_name + strlen(MPRIS ".");
    const char *instance = strstr(name, ".instance");
    MediaPlayer *player = g_new(MediaPlayer, 1);
    *player = (MediaPlayer){players,
                            g_strdup(bus_name),
                            g_strdup(owner),
                            instance ? g_strndup(name, (gsize)(instance - name)) : g_strdup(name),
                            g_cancellable_new(),
                            .track = track_new(NULL),
                            .rate = 1};
    remove_player(players, bus_name);
    g_ptr_array_add(players->list, player);
    if (owner) {
        ask_properties(player);
    } else {
        g_dbus_connection_call(players->bus, BUS, "/", BUS, "GetNameOwner",
                               g_variant_new("(s)", bus_name), G_VARIANT_TYPE("(s)"),
                               G_DBUS_CALL_FLAGS_NONE, -1, player->gone, on_owner, player);
    }
}

static void on_signal(GDBusConnection *bus G_GNUC_UNUSED, const char *sender,
                      const char *path G_GNUC_UNUSED, const char *interface,
                      const char *signal G_GNUC_UNUSED, GVariant *arguments, void *user_data) {
    Players *players = user_data;
    if (strcmp(interface, BUS) == 0) {
        const char *name = NULL;
        const char *owner = NULL;
        g_variant_get(arguments, "(&s&s&s)", &name, NULL, &owner);
        if (*owner) {
            add_player(players, name, owner);
        } else {
            remove_player(players, name);
        }
        return;
    }
    for (guint i = 0; i < players->list->len; i++) {
        MediaPlayer *player = players->list->pdata[i];
        if (g_strcmp0(player->owner, sender) != 0) {
            continue;
        }
        if (g_variant_is_of_type(arguments, G_VARIANT_TYPE("(sa{sv}as)"))) {
            take_change(player, arguments);
        } else if (g_variant_n_children(arguments) == 1) {
            take_seek(player, arguments);
        }
    }
}

static void on_names(GObject *bus, GAsyncResult *result, void *user_data) {
    g_autoptr(GVariant) list = answer_in(bus, result);
    g_autofree const char **names = list ? g_variant_get_strv(list, NULL) : NULL;
    for (const char **name = names; name && *name; name++) {
        add_player(user_data, *name, NULL);
    }
}

static void on_bus(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *user_data) {
    GDBusConnection *bus = g_bus_get_finish(result, NULL);
    if (!bus) {
        return;
    }
    Players *players = user_data;
    players->bus = bus;
    g_dbus_connection_set_exit_on_close(bus, false);
    players->subscriptions[0] = g_dbus_connection_signal_subscribe(
        bus, BUS, BUS, "NameOwnerChanged", NULL, MPRIS, G_DBUS_SIGNAL_FLAGS_MATCH_ARG0_NAMESPACE,
        on_signal, players, NULL);
    players->subscriptions[1] = g_dbus_connection_signal_subscribe(
        bus, NULL, PROPERTIES, "PropertiesChanged", MPRIS_PATH, MPRIS_PLAYER,
        G_DBUS_SIGNAL_FLAGS_NONE, on_signal, players, NULL);
    players->subscriptions[2] =
        g_dbus_connection_signal_subscribe(bus, NULL, MPRIS_PLAYER, "Seeked", MPRIS_PATH, NULL,
                                           G_DBUS_SIGNAL_FLAGS_NONE, on_signal, players, NULL);
    g_dbus_connection_call(bus, BUS, "/", BUS, "ListNames", NULL, G_VARIANT_TYPE("(as)"),
                           G_DBUS_CALL_FLAGS_NONE, -1, players->stopped, on_names, players);
}

Players *players_new(ModuleHost *host) {
    Players *players = g_new(Players, 1);
    *players =
        (Players){host, g_cancellable_new(), .list = g_ptr_array_new_with_free_func(free_player)};
    if (session_bus_exists()) {
        g_bus_get(G_BUS_TYPE_SESSION, players->stopped, on_bus, players);
    }
    return players;
}

void players_free(Players *players) {
    g_cancellable_cancel(players->stopped);
    g_object_unref(players->stopped);
    g_ptr_array_unref(players->list);
    if (players->bus) {
        for (int i = 0; i < LENGTH_OF(players->subscriptions); i++) {
            g_dbus_connection_signal_unsubscribe(players->bus, players->subscriptions[i]);
        }
        g_object_unref(players->bus);
    }
    g_free(players);
}

bool players_have_bus(const Players *players) {
    return players->bus != NULL;
}

MediaPlayer *players_current(const Players *players) {
    MediaPlayer *best = NULL;
    for (guint i = 0; i < players->list->len; i++) {
        MediaPlayer *each = players->list->pdata[i];
        if (each->is_known && (!best || each->playback > best->playback ||
                               (each->playback == best->playback && each->turn > best->turn))) {
            best = each;
        }
    }
    return best;
}

bool media_can(const MediaPlayer *player, MediaControl control) {
    return !player->refuses_control && player->can[control];
}

static void on_obeyed(GObject *bus, GAsyncResult *result, void *user_data) {
    g_autofree Order *order = user_data;
    g_autofree char *name = order->player_name;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    g_autofree char *failure = g_strdup_printf(_("%s refused, or did not answer"), name);
    if (order->request && reply) {
        ipc_request_reply(order->request, NULL);
    } else if (order->request) {
        ipc_request_fail(order->request, "%s", failure);
    } else if (!reply && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        order->host->say(order->host, failure);
    }
}

void media_control(MediaPlayer *player, MediaControl control, IpcRequest *request) {
    Players *players = player->players;
    Order order = {players->host, request, g_strdup(player->name)};
    g_dbus_connection_call(players->bus, player->owner, MPRIS_PATH, MPRIS_PLAYER,
                           CONTROLS[control].method, NULL, NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START,
                           PATIENCE_MS, players->stopped, on_obeyed,
                           g_memdup2(&order, sizeof order));
}
