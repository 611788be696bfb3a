/* The forecast, the user's cities and the search for more, all from `perch weather --json`. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/row.h"

#define SECTIONS_KEY "perch-weather"
#define CITY_KEY "perch-city"

/* A list that shows what one command printed. */
typedef struct Section Section;
struct Section {
    GtkWidget *list;
    GtkWidget *note;
    GtkWidget *credit;
    void (*fill)(Section *section, json_object *reply);
    Watch *watch;
    Model *model;
    char *query; /* Of the search. */
};

typedef struct Sections {
    Section forecast;
    Section cities;
    Section found;
    char *loaded; /* The circumstances in which the first two were. */
} Sections;

static void empty(Section *section, const char *note) {
    list_clear(GTK_LIST_BOX(section->list));
    gtk_widget_set_visible(section->list, false);
    gtk_widget_set_visible(section->credit, false);
    note_set(section->note, note);
}

static Row *append_row(Section *section, const char *title, const char *description) {
    Row *row = row_new(title, description);
    gtk_list_box_append(GTK_LIST_BOX(section->list), row->widget);
    gtk_widget_set_visible(section->list, true);
    return row;
}

static void on_reply(json_object *reply, void *data) {
    Section *section = data;
    empty(section, peek_text(reply, "failure"));
    section->fill(section, reply);
    gtk_widget_set_visible(section->credit, peek(reply, "credit") != NULL);
    g_clear_pointer(&section->watch, watch_stop);
}

/* `name` may be NULL. */
static void load(Section *section, const char *action, const char *name) {
    g_clear_pointer(&section->watch, watch_stop);
    section->watch = watch_command((const char *[]){"weather", "--json", "--", action, name, NULL},
                                   on_reply, section, NULL);
}

static void fill_forecast(Section *section, json_object *reply) {
    json_object *now = peek(reply, "now");
    json_object *days = peek(reply, "days");
    if (!now) {
        return;
    }
    Row *row = append_row(section, peek_text(reply, "city"), peek_text(now, "detail"));
    row_add(row, g_object_new(GTK_TYPE_LABEL, "label", peek_text(now, "text"), CLASSES("title-4"),
                              NULL));
    row_remark(row, peek_text(reply, "stale_text"), "warning");
    for (size_t i = 0; i < peek_length(days); i++) {
        json_object *day = json_object_array_get_idx(days, i);
        row_add(append_row(section, peek_text(day, "name"), peek_text(day, "text")),
                gtk_label_new(peek_text(day, "range")));
    }
}

static void run_for_city(GtkWidget *button, Section *section, const char *action) {
    const char *id = g_object_get_data(G_OBJECT(button), CITY_KEY);
    model_run(section->model, (const char *[]){"weather", action, id, NULL});
}

static void on_remove(GtkWidget *button, Section *section) {
    run_for_city(button, section, "remove");
}

static void on_make_main(GtkWidget *button, Section *section) {
    run_for_city(button, section, "main");
}

static void on_add(GtkWidget *button, Section *section) {
    const char *id = g_object_get_data(G_OBJECT(button), CITY_KEY);
    model_run(section->model,
              (const char *[]){"weather", "--id", id, "--", "add", section->query, NULL});
    empty(section, NULL);
}

static void add_button(Section *section, Row *row, json_object *city, GtkWidget *button,
                       void (*clicked)(GtkWidget *, Section *)) {
    g_object_set_data_full(G_OBJECT(button), CITY_KEY, g_strdup_printf("%d", peek_int(city, "id")),
                           g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(clicked), section);
    row_add(row, button);
}

static void fill_cities(Section *section, json_object *reply) {
    json_object *cities = peek(reply, "cities");
    for (size_t i = 0; i < peek_length(cities); i++) {
        json_object *city = json_object_array_get_idx(cities, i);
        const char *label = peek_text(city, "label");
        bool is_main = json_object_get_boolean(peek(city, "main"));
        g_autofree char *choose = g_strdup_printf(_("Make %s the main city"), label);
        g_autofree char *remove = g_strdup_printf(_("Remove %s"), label);
        Row *row = append_row(section, label, is_main ? _("The main city") : NULL);
        if (!is_main) {
            add_button(section, row, city, named_button_new(_("Make Main"), choose), on_make_main);
        }
        add_button(section, row, city, icon_button_new("user-trash-symbolic", remove), on_remove);
    }
}

static void fill_found(Section *section, json_object *reply) {
    json_object *found = peek(reply, "candidates");
    for (size_t i = 0; i < peek_length(found); i++) {
        json_object *city = json_object_array_get_idx(found, i);
        const char *label = peek_text(city, "label");
        g_autofree char *name = g_strdup_printf(_("Add %s"), label);
        g_autofree char *place =
            g_strdup_printf("%.2f°, %.2f°", json_object_get_double(peek(city, "latitude")),
                            json_object_get_double(peek(city, "longitude")));
        add_button(section, append_row(section, label, place), city,
                   named_button_new(_("Add"), name), on_add);
    }
}

/* Not at each key, since all that is searched for leaves the computer. */
static void search(GtkEditable *entry) {
    Section *section = g_object_get_data(G_OBJECT(entry), SECTIONS_KEY);
    g_free(section->query);
    section->query = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    empty(section, _("Searching…"));
    load(section, "search", section->query);
}

static void fill_cities_and_go_on(Section *section, json_object *reply) {
    Sections *sections = g_object_get_data(G_OBJECT(section->list), SECTIONS_KEY);
    fill_cities(section, reply);
    if (peek_length(peek(reply, "cities")) > 0) {
        load(&sections->forecast, "show", NULL);
    } else {
        g_clear_pointer(&sections->forecast.watch, watch_stop);
        empty(&sections->forecast, peek(reply, "cities") ? _("Find your city below.")
                                                         : _("Start Perch to see the weather."));
    }
}

static void load_if_due(GtkWidget *group) {
    Sections *sections = g_object_get_data(G_OBJECT(group), SECTIONS_KEY);
    const Model *model = model_of(group);
    const WeatherSettings *settings = &model->now->global.weather;
    json_object *report = peek(model->now->status, "weather");
    g_autofree char *now = g_strdup_printf(
        "%d %d %d %s %s %s %s", peek_int(model->now->status, "pid"), model->commands_ended,
        settings->units, peek_text(report, "units"), peek_text(report, "city"),
        peek_text(report, "stale_text"), settings->forecast_address);
    if (gtk_widget_get_mapped(group) && g_strcmp0(now, sections->loaded) != 0) {
        g_free(sections->loaded);
        sections->loaded = g_steal_pointer(&now);
        load(&sections->cities, "list", NULL);
    }
}

static void load_again(GtkWidget *group) {
    Sections *sections = g_object_get_data(G_OBJECT(group), SECTIONS_KEY);
    g_clear_pointer(&sections->loaded, g_free);
    load_if_due(group);
}

/* Replies must not come for widgets that are gone. */
static void stop_loading(Sections *sections) {
    g_clear_pointer(&sections->forecast.watch, watch_stop);
    g_clear_pointer(&sections->cities.watch, watch_stop);
    g_clear_pointer(&sections->found.watch, watch_stop);
}

static void sections_free(void *data) {
    Sections *sections = data;
    stop_loading(sections);
    g_free(sections->found.query);
    g_free(sections->loaded);
    g_free(sections);
}

static GtkWidget *section_new(Section *section, Model *model, const char *name,
                              void (*fill)(Section *, json_object *)) {
    GtkWidget *credit = gtk_link_button_new_with_label("https://open-meteo.com/",
                                                       _("Weather data by Open-Meteo.com"));
    gtk_widget_set_halign(credit, GTK_ALIGN_END);
    *section = (Section){list_new(name), note_new(NULL, "dim-label"), credit, fill, .model = model};
    GtkWidget *column = column_new(6);
    gtk_box_append(GTK_BOX(column), section->note);
    gtk_box_append(GTK_BOX(column), section->list);
    gtk_box_append(GTK_BOX(column), credit);
    empty(section, NULL);
    return column;
}

static GtkWidget *search_bar_new(Section *found) {
    GtkWidget *bar =
        g_object_new(GTK_TYPE_BOX, "margin-top", 12, "margin-bottom", 6, CLASSES("linked"), NULL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Find a city"), "hexpand",
                                    true, "max-length", 200, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", "edit-find-symbolic", NULL);
    widget_name(entry, _("Find a city"));
    widget_name(button, _("Search for the city"));
    g_object_set_data(G_OBJECT(entry), SECTIONS_KEY, found);
    g_signal_connect(entry, "activate", G_CALLBACK(search), NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(search), entry);
    gtk_box_append(GTK_BOX(bar), entry);
    gtk_box_append(GTK_BOX(bar), button);
    return bar;
}

void weather_groups_add(AdwPreferencesPage *page, Model *model) {
    Sections *sections = g_new0(Sections, 1);
    AdwPreferencesGroup *forecast = group_add(page, _("Forecast"), NULL);
    AdwPreferencesGroup *cities =
        group_add(page, _("Cities"), _("Up to 12. Your pet dresses for the main one."));
    adw_preferences_group_add(
        forecast, section_new(&sections->forecast, model, _("Forecast"), fill_forecast));
    adw_preferences_group_add(
        cities, section_new(&sections->cities, model, _("Cities"), fill_cities_and_go_on));
    adw_preferences_group_add(cities, search_bar_new(&sections->found));
    adw_preferences_group_add(cities,
                              section_new(&sections->found, model, _("Cities found"), fill_found));
    g_object_set_data(G_OBJECT(sections->cities.list), SECTIONS_KEY, sections);
    g_object_set_data_full(G_OBJECT(forecast), SECTIONS_KEY, sections, sections_free);
    g_signal_connect_swapped(forecast, "unrealize", G_CALLBACK(stop_loading), sections);
    g_signal_connect_after(forecast, "map", G_CALLBACK(load_again), NULL);
    model_follow(model, forecast, load_if_due);
}
