#include "panel/chat/parts.h"

#include "ipc/fields.h"
#include "ipc/text.h"

#define LINE_BYTES 640

GtkWidget *line_new(const char *text, const char *class) {
    char line[LINE_BYTES];
    text_fit(line, sizeof line, text);
    return g_object_new(GTK_TYPE_LABEL, "label", line, "xalign", 0.0F, "ellipsize",
                        PANGO_ELLIPSIZE_END, CLASSES(class), NULL);
}

GtkWidget *box_of(GtkWidget *box, ...) {
    va_list children;
    va_start(children, box);
    for (GtkWidget *child = NULL; (child = va_arg(children, GtkWidget *));) {
        gtk_box_append(GTK_BOX(box), child);
    }
    va_end(children);
    return box;
}

GtkWidget *strip_new(int spacing) {
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
}

GtkWidget *action_button_new(const char *icon, const char *name, const char *action) {
    GtkWidget *button = icon_button_new(icon, name);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

char *when_of(json_object *object) {
    int64_t time = json_object_get_int64(peek(object, "time"));
    g_autoptr(GDateTime) then = time > 0 ? g_date_time_new_from_unix_local(time) : NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    if (!then) {
        return g_strdup("");
    }
    bool is_today = g_date_time_get_year(then) == g_date_time_get_year(now) &&
                    g_date_time_get_day_of_year(then) == g_date_time_get_day_of_year(now);
    return g_date_time_format(then, is_today ? "%R" : "%F");
}
