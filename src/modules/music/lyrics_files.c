#include "modules/music/lyrics_files.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#include "store/file_replace.h"
#include "store/file_table.h"

#define CACHE_MAX_FILES 500
#define CACHE_MAX_BYTES ((goffset)4 * 1024 * 1024)
#define MISS_LASTS_SECONDS (3L * 24 * 60 * 60)

typedef struct Entry {
    char *path;
    GStatBuf facts;
} Entry;

static bool find_file(const char *path, GStatBuf *facts) {
    return g_stat(path, facts) == 0 && S_ISREG(facts->st_mode);
}

static Lyrics *read_file(const char *path, const GStatBuf *facts, char **problem) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if ((size_t)facts->st_size > LRC_MAX_BYTES) {
        *problem = g_strdup_printf(_("%s is larger than %d KiB."), name, LRC_MAX_KIB);
        return NULL;
    }
    if (!g_file_get_contents(path, &bytes, &length, NULL)) {
        *problem = g_strdup_printf(_("%s cannot be read."), name);
        return NULL;
    }
    Lyrics *lyrics = lrc_parse(bytes, length);
    if (!lyrics) {
        *problem = g_strdup_printf(_("%s has no lines with a time, such as [01:23.45]."), name);
    }
    return lyrics;
}

Lyrics *lyrics_read_beside(const Track *track, char **problem) {
    static const char *const ENDINGS[] = {".lrc", ".LRC"};
    g_autofree char *stem =
        *track->url == '/' ? g_strdup(track->url) : g_filename_from_uri(track->url, NULL, NULL);
    if (!stem) {
        return NULL;
    }
    char *dot = strrchr(stem, '.');
    if (dot && !strchr(dot, '/')) {
        *dot = '\0';
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *path = g_strconcat(stem, ENDINGS[i], NULL);
        GStatBuf facts;
        if (find_file(path, &facts)) {
            return read_file(path, &facts, problem);
        }
    }
    return NULL;
}

char *lyrics_cache_key(const char *address, const Track *track) {
    g_autofree char *question =
        g_strdup_printf("%s\n%s\n%s\n%s\n%" G_GINT64_FORMAT, address, track->title, track->artist,
                        track->album, track->length / SECONDS(1));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, question, -1);
}

/* The folder itself for NULL. */
static char *cache_path(const char *key) {
    g_autofree char *folder = file_path_of(FILE_LYRICS);
    return g_build_filename(folder, key, NULL);
}

static void mark_used(const char *path, Time now) {
    time_t seconds = now / SECONDS(1);
    g_utime(path, &(struct utimbuf){seconds, seconds});
}

bool lyrics_cache_read(const char *key, Time now, Lyrics **lyrics) {
    g_autofree char *path = cache_path(key);
    g_autofree char *problem = NULL;
    GStatBuf facts;
    if (!find_file(path, &facts)) {
        return false;
    }
    if (facts.st_size == 0) {
        return ABS(now / SECONDS(1) - facts.st_mtime) < MISS_LASTS_SECONDS;
    }
    *lyrics = read_file(path, &facts, &problem);
    mark_used(path, now);
    return *lyrics != NULL;
}

static int latest_first(const void *a, const void *b) {
    time_t lead = ((const Entry *)b)->facts.st_mtime - ((const Entry *)a)->facts.st_mtime;
    return (lead > 0) - (lead < 0);
}

static void make_room(const char *folder, goffset bytes) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        Entry entry = {g_build_filename(folder, name, NULL)};
        find_file(entry.path, &entry.facts);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, latest_first);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        bytes += entry->facts.st_size;
        if (i + 1 >= CACHE_MAX_FILES || bytes > CACHE_MAX_BYTES) {
            g_unlink(entry->path);
        }
        g_free(entry->path);
    }
}

void lyrics_cache_write(const char *key, Time now, const char *text) {
    g_autofree char *folder = cache_path(NULL);
    g_autofree char *path = cache_path(key);
    g_mkdir_with_parents(folder, 0700);
    make_room(folder, (goffset)strlen(text));
    if (file_replace(path, text, NULL)) {
        mark_used(path, now);
    }
}
