#include "modules/music/search.h"

#include <string.h>

#include "modules/music/lyrics_files.h"

/* So that a track which is skipped, or not yet fully described, costs no question. */
#define SETTLING_TIME MILLISECONDS(500)
#define USUAL_BAR_SECONDS 60
#define MOST_TRIES 3
/* A length may come late, or be put right. That of a stream grows for ever. */
#define MOST_CORRECTIONS 2
#define UNAVAILABLE 503

typedef struct Lookup {
    Search *search;
    unsigned serial;
    Track *track;
    char *cache_key; /* NULL unless LRCLIB may be asked. */
    Time wall_time;
    Finding finding;
    Lyrics *lyrics;
    char *problem;
} Lookup;

typedef struct Deposit {
    char *cache_key;
    Time wall_time;
    char *text;
} Deposit;

static void note_problem(Search *search, const NetReply *reply) {
    g_free(search->problem);
    search->problem = net_explain(reply, LRCLIB_NAME);
    search->finding = FINDING_FAILED;
}

static void ask_when_allowed(Search *search) {
    Time soon = search->host->steady_clock(search->host) + SETTLING_TIME;
    search->asks_at = MAX(soon, search->barred_until);
    if (search->barred_until > soon) {
        note_problem(search, &search->bar);
    }
}

static void look_here(void *job) {
    Lookup *lookup = job;
    const Track *track = lookup->track;
    if ((lookup->lyrics = lyrics_read_beside(track, &lookup->problem))) {
        lookup->finding = FINDING_IN_FILE;
    } else if ((lookup->lyrics = lrc_parse(track->lyrics, strlen(track->lyrics)))) {
        lookup->finding = FINDING_FROM_PLAYER;
    } else if (lookup->cache_key &&
               !lyrics_cache_read(lookup->cache_key, lookup->wall_time, &lookup->lyrics)) {
        lookup->finding = FINDING_LOOKING;
    } else {
        lookup->finding = lookup->lyrics ? FINDING_FROM_LRCLIB : FINDING_NONE;
    }
}

static void take_lookup(void *job) {
    g_autofree Lookup *lookup = job;
    g_autoptr(Lyrics) lyrics = lookup->lyrics;
    g_autofree char *problem = lookup->problem;
    Search *search = lookup->search;
    track_unref(lookup->track);
    g_free(lookup->cache_key);
    if (lookup->serial != search->serial) {
        return;
    }
    search->finding = lookup->finding;
    search->lyrics = g_steal_pointer(&lyrics);
    search->problem = g_steal_pointer(&problem);
    if (search->finding == FINDING_LOOKING) {
        ask_when_allowed(search);
    }
    search->host->redraw(search->host);
}

static void write_deposit(void *job) {
    const Deposit *deposit = job;
    lyrics_cache_write(deposit->cache_key, deposit->wall_time, deposit->text);
}

static void free_deposit(void *job) {
    Deposit *deposit = job;
    g_free(deposit->cache_key);
    g_free(deposit->text);
    g_free(deposit);
}

static void take_lyrics(Search *search, const char *text) {
    ModuleHost *host = search->host;
    search->lyrics = lrc_parse(text, strlen(text));
    search->finding = search->lyrics ? FINDING_FROM_LRCLIB : FINDING_NONE;
    Deposit deposit = {lyrics_cache_key(search->address, search->track), host->wall_clock(host),
                       g_strdup(search->lyrics ? text : "")};
    host->run_job(host, write_deposit, free_deposit, g_memdup2(&deposit, sizeof deposit));
}

static void take_failure(Search *search, const NetReply *reply) {
    note_problem(search, reply);
    if (reply->failure == NET_RATE_LIMITED || reply->status == UNAVAILABLE) {
        search->bar = *reply;
        search->barred_until = search->host->steady_clock(search->host) +
                               SECONDS(reply->retry_after ? reply->retry_after : USUAL_BAR_SECONDS);
        search->asks_at = search->tries < MOST_TRIES ? search->barred_until : TIME_NEVER;
    }
}

static void on_answer(const char *lyrics, const NetReply *reply, void *data) {
    Search *search = data;
    if (lyrics) {
        take_lyrics(search, lyrics);
    } else {
        take_failure(search, reply);
    }
    search->host->redraw(search->host);
}

void search_init(Search *search, ModuleHost *host) {
    *search = (Search){host, .lrclib = {on_answer, search}, .asks_at = TIME_NEVER};
}

void search_finish(Search *search) {
    lrclib_cancel(&search->lrclib);
    g_clear_pointer(&search->lyrics, lyrics_free);
    g_clear_pointer(&search->problem, g_free);
    g_clear_pointer(&search->track, track_unref);
    g_clear_pointer(&search->address, g_free);
    search->finding = FINDING_NONE;
    search->asks_at = TIME_NEVER;
    search->tries = 0;
    search->serial++;
}

static void begin(Search *search, Track *track, const char *address) {
    ModuleHost *host = search->host;
    search->track = track_ref(track);
    search->address = g_strdup(address);
    search->finding = FINDING_LOOKING;
    Lookup lookup = {search, search->serial, track_ref(track),
                     address ? lyrics_cache_key(address, track) : NULL, host->wall_clock(host)};
    host->run_job(host, look_here, take_lookup, g_memdup2(&lookup, sizeof lookup));
}

void search_follow(Search *search, Track *track) {
    const MusicSettings *settings = &search->host->settings->music;
    const char *address = track && settings->fetches_lyrics && lrclib_can_ask(track)
                              ? settings->lyrics_address
                              : NULL;
    bool is_corrected = track && search->track && track != search->track &&
                        track_equals_but_for_length(track, search->track);
    bool is_news = is_corrected ? search->corrections < MOST_CORRECTIONS : track != search->track;
    if (is_news || g_strcmp0(address, search->address) != 0) {
        search->corrections = is_corrected ? search->corrections + 1 : 0;
        search_finish(search);
        if (track) {
            begin(search, track, address);
        }
    }
    if (search->host->steady_clock(search->host) >= search->asks_at) {
        if (search->finding == FINDING_FAILED) {
            g_clear_pointer(&search->problem, g_free);
        }
        search->finding = FINDING_LOOKING;
        search->asks_at = TIME_NEVER;
        search->tries++;
        lrclib_ask(&search->lrclib, search->address, search->track);
    }
}
