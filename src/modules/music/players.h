/* The MPRIS players on the session bus, followed by their signals. Each change asks for a frame. */
#pragma once

#include <gio/gio.h>

#include "modules/module.h"
#include "modules/music/track.h"

typedef enum Playback {
    PLAYBACK_STOPPED,
    PLAYBACK_PAUSED,
    PLAYBACK_PLAYING,
    PLAYBACK_COUNT,
} Playback;

typedef enum MediaControl {
    MEDIA_PLAY,
    MEDIA_PAUSE,
    MEDIA_NEXT,
    MEDIA_PREVIOUS,
    MEDIA_COUNT,
} MediaControl;

typedef struct Players Players;

typedef struct MediaPlayer {
    Players *players;
    char *bus_name;
    char *owner; /* The unique name, from which its signals come. */
    char *name;  /* Such as "mpv". */
    GCancellable *gone;
    bool is_known; /* It has listed its properties. */
    bool refuses_control;
    bool can[MEDIA_COUNT];
    Playback playback;
    unsigned turn; /* The highest is that of the one that last began to play. */
    Track *track;
    double rate;
    Time position; /* As of `position_at`. */
    Time position_at;
    Time told_position;
    Time asked_at;
} MediaPlayer;

Players *players_new(ModuleHost *host);
void players_free(Players *players);
bool players_have_bus(const Players *players);
/* Of those that play, or else of all, the one that began last. NULL if there is none. */
MediaPlayer *players_current(const Players *players);

Time media_position(const MediaPlayer *player, Time now);
/* For players that jump or drift without a word. */
void media_ask_position(MediaPlayer *player);
bool media_can(const MediaPlayer *player, MediaControl control);
/* Answers `request` with the outcome. With none, the pet tells of a failure. */
void media_control(MediaPlayer *player, MediaControl control, IpcRequest *request);
