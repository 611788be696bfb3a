#include "modules/music/track.h"

#include <math.h>
#include <string.h>

#include "ipc/text.h"

#define LONGEST_TIME 1e15

/* A list is joined by commas. */
static char *text_of(GVariant *value) {
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING) ||
        g_variant_is_of_type(value, G_VARIANT_TYPE_OBJECT_PATH)) {
        return g_variant_dup_string(value, NULL);
    }
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING_ARRAY)) {
        g_autofree const char **parts = g_variant_get_strv(value, NULL);
        return g_strjoinv(", ", (char **)parts);
    }
    return g_strdup("");
}

bool variant_read_number(GVariant *value, double *number) {
    if (!value || !g_variant_type_is_basic(g_variant_get_type(value))) {
        return false;
    }
    g_autofree char *text = g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)
                                ? text_of(value)
                                : g_variant_print(value, false);
    char *end = NULL;
    double read = g_ascii_strtod(text, &end);
    bool is_number = end > text && isfinite(read);
    *number = is_number ? read : *number;
    return is_number;
}

bool variant_read_time(GVariant *value, Time *time) {
    double number = 0;
    bool is_number = variant_read_number(value, &number);
    *time = is_number ? (Time)CLAMP(number, 0, LONGEST_TIME) : *time;
    return is_number;
}

static GVariant *member(GVariant *metadata, const char *key) {
    return metadata && g_variant_is_of_type(metadata, G_VARIANT_TYPE_VARDICT)
               ? g_variant_lookup_value(metadata, key, NULL)
               : NULL;
}

static char *member_text(GVariant *metadata, const char *key) {
    g_autoptr(GVariant) value = member(metadata, key);
    return value ? text_of(value) : g_strdup("");
}

static void read_name(char name[TRACK_TEXT_BYTES], GVariant *metadata, const char *key) {
    g_autofree char *text = member_text(metadata, key);
    text_fit(name, TRACK_TEXT_BYTES, text);
}

Track *track_new(GVariant *metadata) {
    Track *track = g_rc_box_new0(Track);
    read_name(track->title, metadata, "xesam:title");
    read_name(track->artist, metadata, "xesam:artist");
    read_name(track->album, metadata, "xesam:album");
    track->id = member_text(metadata, "mpris:trackid");
    track->url = member_text(metadata, "xesam:url");
    track->lyrics = member_text(metadata, "xesam:asText");
    g_autoptr(GVariant) length = member(metadata, "mpris:length");
    variant_read_time(length, &track->length);
    return track;
}

Track *track_ref(Track *track) {
    return g_rc_box_acquire(track);
}

static void clear(void *data) {
    Track *track = data;
    g_free(track->id);
    g_free(track->url);
    g_free(track->lyrics);
}

void track_unref(Track *track) {
    g_rc_box_release_full(track, clear);
}

bool track_is_same(const Track *a, const Track *b) {
    return strcmp(a->id, b->id) == 0 && strcmp(a->url, b->url) == 0 &&
           strcmp(a->title, b->title) == 0;
}

bool track_equals_but_for_length(const Track *a, const Track *b) {
    return track_is_same(a, b) && strcmp(a->artist, b->artist) == 0 &&
           strcmp(a->album, b->album) == 0 && strcmp(a->lyrics, b->lyrics) == 0;
}

bool track_equals(const Track *a, const Track *b) {
    return track_equals_but_for_length(a, b) && a->length / SECONDS(1) == b->length / SECONDS(1);
}
