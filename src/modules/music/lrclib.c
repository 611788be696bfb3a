#include "modules/music/lrclib.h"

#include "ipc/fields.h"
#include "modules/music/lrc.h"

#define DEADLINE_MS 15000
/* A record has the lyrics twice, and escaped. */
#define MAX_BYTES (4 * LRC_MAX_BYTES)
#define LONGEST_SECONDS 3600
#define NOT_FOUND 404

static void on_reply(const NetReply *reply, void *data);

static void get(Lrclib *lrclib, const char *url) {
    NetRequest request = {"lyrics", url, DEADLINE_MS, MAX_BYTES, NET_DIRECT_FIRST};
    lrclib->job = net_get(&request, on_reply, lrclib);
}

static void read_record(const Lrclib *lrclib, const NetReply *reply) {
    g_autoptr(json_object) record = json_tokener_parse(reply->body);
    json_object *lyrics = NULL;
    if (json_object_object_get_ex(record, "syncedLyrics", &lyrics) &&
        (!lyrics || json_object_is_type(lyrics, json_type_string))) {
        lrclib->done(lyrics ? json_object_get_string(lyrics) : "", reply, lrclib->data);
    } else {
        lrclib->done(NULL, &(NetReply){NET_NONSENSE, reply->status}, lrclib->data);
    }
}

static void on_reply(const NetReply *reply, void *data) {
    Lrclib *lrclib = data;
    g_autofree char *second_url = g_steal_pointer(&lrclib->second_url);
    bool is_miss = reply->failure == NET_REFUSED && reply->status == NOT_FOUND;
    lrclib->job = NULL;
    if (reply->failure == NET_OK) {
        read_record(lrclib, reply);
    } else if (is_miss && second_url) {
        get(lrclib, second_url);
    } else {
        lrclib->done(is_miss ? "" : NULL, reply, lrclib->data);
    }
}

static char *url_of(const char *address, const Track *track, const char *album) {
    int seconds = (int)MIN((track->length + SECONDS(1) / 2) / SECONDS(1), G_MAXINT);
    g_autofree char *duration =
        seconds >= 1 && seconds <= LONGEST_SECONDS ? g_strdup_printf("%d", seconds) : NULL;
    return net_url(address, "/api/get",
                   (const char *[]){"track_name", track->title, "artist_name", track->artist,
                                    "album_name", album, "duration", duration, NULL});
}

bool lrclib_can_ask(const Track *track) {
    return *track->title && *track->artist;
}

void lrclib_ask(Lrclib *lrclib, const char *address, const Track *track) {
    g_autofree char *url = url_of(address, track, *track->album ? track->album : NULL);
    /* The same recording is often filed under another album, which the server takes for a miss. */
    lrclib->second_url = *track->album ? url_of(address, track, NULL) : NULL;
    get(lrclib, url);
}

void lrclib_cancel(Lrclib *lrclib) {
    net_cancel(g_steal_pointer(&lrclib->job));
    g_clear_pointer(&lrclib->second_url, g_free);
}
