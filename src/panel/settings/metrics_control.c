/* The island's metrics: a line for each, to tick and to move. */
#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>

#include "chat/server.h"
#include "store/metric_list.h"

#define METRIC_KEY "perch-metric"

/* A line is its tick and then its two arrows. */
#define FOR_EACH_LINE(line, lines)                                                                 \
    for (GtkWidget * (line) = gtk_widget_get_first_child(lines); (line);                           \
         (line) = gtk_widget_get_next_sibling(line))

static Metric metric_of(GtkWidget *line) {
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(line), METRIC_KEY));
}

static GtkCheckButton *tick_of(GtkWidget *line) {
    return GTK_CHECK_BUTTON(gtk_widget_get_first_child(line));
}

static void show_arrows(GtkWidget *lines) {
    FOR_EACH_LINE(line, lines) {
        GtkWidget *down = gtk_widget_get_last_child(line);
        gtk_widget_set_sensitive(gtk_widget_get_prev_sibling(down),
                                 gtk_widget_get_prev_sibling(line) != NULL);
        gtk_widget_set_sensitive(down, gtk_widget_get_next_sibling(line) != NULL);
    }
}

static void store(SettingRow *self) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_LINE(line, self->control) {
        if (gtk_check_button_get_active(tick_of(line))) {
            g_string_append_printf(text, "%s%s", text->len ? ", " : "",
                                   METRIC_NAMES[metric_of(line)]);
        }
    }
    setting_row_set(self, text->str);
}

static void move(GtkWidget *arrow, SettingRow *self) {
    GtkWidget *line = gtk_widget_get_parent(arrow);
    GtkWidget *upper =
        gtk_widget_get_next_sibling(arrow) ? gtk_widget_get_prev_sibling(line) : line;
    gtk_box_reorder_child_after(GTK_BOX(self->control), upper, gtk_widget_get_next_sibling(upper));
    show_arrows(self->control);
    if (!gtk_widget_get_sensitive(arrow)) {
        gtk_widget_grab_focus(GTK_WIDGET(tick_of(line)));
    }
    store(self);
}

static GtkWidget *line_new(SettingRow *self, Metric metric) {
    const char *title = _(METRIC_TITLES[metric]);
    g_autofree char *up = g_strdup_printf(_("Move %s Up"), title);
    g_autofree char *down = g_strdup_printf(_("Move %s Down"), title);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *tick = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", title, "hexpand", true, NULL);
    GtkWidget *arrows[] = {icon_button_new("go-up-symbolic", up),
                           icon_button_new("go-down-symbolic", down)};
    g_object_set_data(G_OBJECT(line), METRIC_KEY, GINT_TO_POINTER(metric));
    row_name(self->row, tick);
    widget_name(tick, title);
    g_signal_connect_swapped(tick, "toggled", G_CALLBACK(store), self);
    gtk_box_append(GTK_BOX(line), tick);
    for (size_t i = 0; i < G_N_ELEMENTS(arrows); i++) {
        g_signal_connect(arrows[i], "clicked", G_CALLBACK(move), self);
        gtk_box_append(GTK_BOX(line), arrows[i]);
    }
    return line;
}

static GtkWidget *add(SettingRow *self) {
    GtkWidget *lines = column_new(0);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        gtk_box_append(GTK_BOX(lines), line_new(self, metric));
    }
    gtk_box_append(GTK_BOX(self->row->body), lines);
    return lines;
}

static void show(SettingRow *self, const void *value) {
    GtkWidget *lines[METRIC_COUNT] = {0};
    MetricList chosen;
    metric_list_parse(value, &chosen);
    FOR_EACH_LINE(line, self->control) {
        lines[metric_of(line)] = line;
        gtk_check_button_set_active(tick_of(line), metric_list_has(&chosen, metric_of(line)));
    }
    for (int i = chosen.count; i-- > 0;) {
        gtk_box_reorder_child_after(GTK_BOX(self->control), lines[chosen.metrics[i]], NULL);
    }
    show_arrows(self->control);
}

/* The balance is the one metric that leaves the machine. */
static char *remark(const SettingRow *self, const void *value) {
    const Snapshot *now = self->model->now;
    MetricList chosen;
    metric_list_parse(value, &chosen);
    if (!metric_list_has(&chosen, METRIC_BALANCE)) {
        return NULL;
    }
    ChatServer server = chat_server(&now->global, PURPOSE_CHAT);
    return snapshot_allows(now, "chat") && server.provider == CHAT_DEEPSEEK
               ? g_strdup_printf(_("For the balance, your key goes to %s every 15 minutes."),
                                 server.destination)
               : g_strdup(_("The balance needs Chat to be on, with DeepSeek as its provider."));
}

const Control METRICS_CONTROL = {add, show, remark};
