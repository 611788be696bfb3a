/* The module: it acts out what plays, and offers the player's controls. */
#include <glib/gi18n.h>
#include <gmodule.h>

#include "ipc/fields.h"
#include "modules/music/caption.h"
#include "modules/music/players.h"
#include "modules/music/search.h"

#define POSITION_TRUSTED_FOR SECONDS(5)

typedef enum Action {
    ACTION_TOGGLE = MEDIA_COUNT,
    ACTION_STATUS,
    ACTION_COUNT,
} Action;

typedef struct Music {
    ModuleHost *host;
    Players *players;
    Search search;
    LyricCaption caption;
    const char *line; /* Of the search's lyrics, or NULL. */
    Time line_changes_at;
} Music;

static bool is_playing(const MediaPlayer *player) {
    return player && player->playback == PLAYBACK_PLAYING;
}

static void follow_lyrics(Music *music, MediaPlayer *player) {
    ModuleHost *host = music->host;
    bool has_track = player && player->playback != PLAYBACK_STOPPED;
    search_follow(&music->search, has_track ? player->track : NULL);
    music->line = NULL;
    music->line_changes_at = TIME_NEVER;
    if (!is_playing(player) || !music->search.lyrics) {
        return;
    }
    Time now = host->steady_clock(host);
    Time position = media_position(player, now) + MILLISECONDS(host->settings->music.offset_ms);
    Cue cue = lyrics_cue(music->search.lyrics, position);
    music->line = cue.line;
    if (cue.ends != TIME_NEVER) {
        music->line_changes_at = now + (Time)ceil((double)(cue.ends - position) / player->rate);
    }
    if (now - player->asked_at >= POSITION_TRUSTED_FOR) {
        media_ask_position(player);
    }
}

static void update(void *state) {
    Music *music = state;
    MediaPlayer *player = players_current(music->players);
    follow_lyrics(music, player);
    Act act = {0};
    if (is_playing(player) && music->host->settings->music.dances) {
        act = (Act){music->line ? MOOD_SINGING : MOOD_DANCING, .ends = TIME_NEVER};
    }
    music->host->act(music->host, music, act);
}

static void show(void *state, GArray *sprites) {
    Music *music = state;
    bool shows = music->host->settings->music.shows_lyrics;
    lyric_caption_show(&music->caption, shows ? music->line : NULL, sprites);
}

static Time next_wake(void *state) {
    const Music *music = state;
    return time_step_reaching(time_min(music->line_changes_at, music->search.asks_at));
}

static const char *explain_absence(const Music *music) {
    return players_have_bus(music->players)
               ? _("No music player is running.")
               : _("There is no session bus, so no music player can be found.");
}

static const char *explain_lyrics(const Music *music) {
    static const char *const SENTENCES[FINDING_COUNT] = {
        [FINDING_NONE] = N_("No synced lyrics were found."),
        [FINDING_LOOKING] = N_("Looking for lyrics…"),
        [FINDING_IN_FILE] = N_("The lyrics are from the .lrc file beside the track."),
        [FINDING_FROM_PLAYER] = N_("The lyrics are from the player."),
        [FINDING_FROM_LRCLIB] = N_("The lyrics are from LRCLIB."),
        [FINDING_FAILED] = N_("The lyrics could not be fetched."),
    };
    Finding finding = music->search.finding;
    return finding == FINDING_NONE && !music->host->settings->music.fetches_lyrics
               ? _("There are no synced lyrics here, and fetching them is off.")
               : _(SENTENCES[finding]);
}

/* Without the position, which would make every frame news to `perch watch`. */
static void describe(const Music *music, json_object *object) {
    static const char *const PLAYBACKS[PLAYBACK_COUNT] = {"stopped", "paused", "playing"};
    static const char *const FINDINGS[FINDING_COUNT] = {"none",   "looking", "file",
                                                        "player", "lrclib",  "failed"};
    const MediaPlayer *player = players_current(music->players);
    put_text(object, "player", player ? player->name : NULL);
    put_text(object, "playback", PLAYBACKS[player ? player->playback : PLAYBACK_STOPPED]);
    put_text(object, "title", player ? player->track->title : "");
    put_text(object, "artist", player ? player->track->artist : "");
    put_text(object, "album", player ? player->track->album : "");
    put_text(object, "lyrics", FINDINGS[music->search.finding]);
    put_text(object, "note",
             !player               ? explain_absence(music)
             : music->search.track ? explain_lyrics(music)
                                   : NULL);
    put_text(object, "problem", music->search.problem);
    put_text(object, "line", music->line);
    put_text(object, "caption", NULL);
    if (box_width(music->caption.box) > 0) {
        put_box(put_object(object, "caption"), music->caption.box);
    }
}

static void report(void *state, json_object *status) {
    describe(state, put_object(status, "music"));
}

static void reply_with_status(Music *music, IpcRequest *request) {
    MediaPlayer *player = players_current(music->players);
    json_object *data = json_object_new_object();
    follow_lyrics(music, player);
    describe(music, data);
    if (player) {
        Time position = media_position(player, music->host->steady_clock(music->host));
        put_int(data, "position_ms", position / MILLISECONDS(1));
        put_int(data, "length_ms", player->track->length / MILLISECONDS(1));
    }
    ipc_request_reply(request, data);
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    static const char *const ACTIONS[ACTION_COUNT] = {"play",     "pause",  "next",
                                                      "previous", "toggle", "status"};
    static const char *const REFUSALS[MEDIA_COUNT] = {
        N_("{player} has nothing that it can play"), N_("{player} cannot be paused now"),
        N_("{player} has no next track"), N_("{player} has no previous track")};
    Music *music = state;
    MediaPlayer *player = players_current(music->players);
    int action = ACTION_STATUS;
    if (!ipc_field_choice(ipc_request_body(request), "action", IPC_OPTIONAL, ACTIONS, ACTION_COUNT,
                          &action, error)) {
        return false;
    }
    if (action == ACTION_STATUS) {
        reply_with_status(music, request);
        return true;
    }
    if (!player) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, explain_absence(music));
        return false;
    }
    MediaControl toggled = is_playing(player) ? MEDIA_PAUSE : MEDIA_PLAY;
    MediaControl control = action == ACTION_TOGGLE ? toggled : (MediaControl)action;
    if (!media_can(player, control)) {
        g_autoptr(GString) refusal = g_string_new(_(REFUSALS[control]));
        g_string_replace(refusal, "{player}", player->name, 1);
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, refusal->str);
        return false;
    }
    media_control(player, control, request);
    return true;
}

static EntryState judge_control(void *state, int control) {
    const MediaPlayer *player = players_current(((Music *)state)->players);
    int needless = is_playing(player) ? MEDIA_PLAY : MEDIA_PAUSE;
    return player && control != needless && media_can(player, (MediaControl)control) ? ENTRY_READY
                                                                                     : ENTRY_ABSENT;
}

static void run_control(void *state, int control) {
    if (judge_control(state, control) == ENTRY_READY) {
        media_control(players_current(((Music *)state)->players), (MediaControl)control, NULL);
    }
}

static void open_page(void *state, int value G_GNUC_UNUSED) {
    ModuleHost *host = ((Music *)state)->host;
    host->open_settings(host, "music");
}

static void forget_images(void *state) {
    panel_forget(&((Music *)state)->caption.panel);
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Music *music = g_new(Music, 1);
    *music = (Music){host, players_new(host), .caption = lyric_caption_new(host),
                     .line_changes_at = TIME_NEVER};
    search_init(&music->search, host);
    return music;
}

static void stop(void *state) {
    Music *music = state;
    forget_images(music);
    search_finish(&music->search);
    players_free(music->players);
    g_free(music);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"music", "everyday", N_("Music"), "music"},
    {"music-previous", "music", N_("Previous Track"), "music-previous", MEDIA_PREVIOUS, run_control,
     judge_control},
    {"music-play", "music", N_("Resume"), "music-play", MEDIA_PLAY, run_control, judge_control},
    {"music-pause", "music", N_("Pause"), "music-pause", MEDIA_PAUSE, run_control, judge_control},
    {"music-next", "music", N_("Next Track"), "music-next", MEDIA_NEXT, run_control, judge_control},
    {"music-settings", "music", N_("Now Playing"), "settings", 0, open_page},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    PERCH_VERSION,
    start,
    stop,
    .update = update,
    .show = show,
    .next_wake = next_wake,
    .request = take_request,
    .forget_images = forget_images,
    .report = report,
    .menu = MENU,
};
