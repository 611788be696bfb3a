/* What is playing. It follows the pet for as long as the page is in view. */
#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "panel/settings/pages.h"
#include "panel/settings/row.h"

typedef struct NowPlaying {
    Row *track;
    Row *lyrics;
    Watch *watch;
} NowPlaying;

#define NOW_PLAYING_KEY "now-playing"

static char *describe_track(json_object *music, bool is_playing) {
    const char *artist = peek_text(music, "artist");
    g_autofree char *where = g_strdup_printf(is_playing ? _("Playing in %s") : _("Paused in %s"),
                                             peek_text(music, "player"));
    return g_strconcat(artist, *artist ? " · " : "", where, NULL);
}

static void fill(const Row *row, const char *title, const char *description) {
    note_set(row->title, title);
    widget_name(row->widget, title);
    note_set(row->description, description);
}

static void show_status(const NowPlaying *self, json_object *status) {
    json_object *music = peek(status, "music");
    bool is_playing = strcmp(peek_text(music, "playback"), "playing") == 0;
    bool has_track = is_playing || strcmp(peek_text(music, "playback"), "paused") == 0;
    gtk_widget_set_visible(self->lyrics->widget, has_track);
    if (!has_track) {
        fill(self->track, _("Nothing Is Playing"),
             music ? peek_text(music, "note") : _("Start the pet to see what is playing."));
        return;
    }
    const char *title = peek_text(music, "title");
    const char *line = peek_text(music, "line");
    const char *problem = peek_text(music, "problem");
    g_autofree char *description = describe_track(music, is_playing);
    fill(self->track, *title ? title : _("Untitled"), description);
    fill(self->lyrics, *line ? line : _("Lyrics"), peek_text(music, "note"));
    row_remark(self->lyrics, *problem ? problem : NULL, "warning");
}

static void stop_watching(GtkWidget *widget) {
    NowPlaying *self = g_object_get_data(G_OBJECT(widget), NOW_PLAYING_KEY);
    g_clear_pointer(&self->watch, watch_stop);
}

static void on_status(json_object *status, void *user_data) {
    NowPlaying *self = user_data;
    show_status(self, status);
    if (!status) {
        g_clear_pointer(&self->watch, watch_stop);
    }
}

static void start_watching(GtkWidget *widget) {
    NowPlaying *self = g_object_get_data(G_OBJECT(widget), NOW_PLAYING_KEY);
    json_object *status = model_of(widget)->now->status;
    if (self->watch) {
        return;
    }
    show_status(self, status);
    if (status && gtk_widget_get_mapped(widget)) {
        self->watch = watch_start(on_status, self, NULL);
    }
}

void music_group_add(AdwPreferencesPage *page, Model *model) {
    AdwPreferencesGroup *group = group_add(page, _("Now Playing"), NULL);
    NowPlaying *self = g_new(NowPlaying, 1);
    *self = (NowPlaying){row_new("", NULL), row_new("", NULL)};
    row_set_glyph(self->track, "music");
    row_set_glyph(self->lyrics, "phrases");
    adw_preferences_group_add(group, self->track->widget);
    adw_preferences_group_add(group, self->lyrics->widget);
    g_object_set_data_full(G_OBJECT(group), NOW_PLAYING_KEY, self, g_free);
    model_follow(model, group, start_watching);
    g_signal_connect_after(group, "map", G_CALLBACK(start_watching), NULL);
    g_signal_connect(group, "unmap", G_CALLBACK(stop_watching), NULL);
}
