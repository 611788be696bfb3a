#include "panel/settings/application_chooser.h"

#include <stdbool.h>

#define WIDTH 230

static char *name_of_application(GAppInfo *application) {
    return g_strdup(g_app_info_get_name(application));
}

static int compare_applications(const void *first, const void *second, void *data G_GNUC_UNUSED) {
    return g_utf8_collate(g_app_info_get_name((GAppInfo *)first),
                          g_app_info_get_name((GAppInfo *)second));
}

GtkWidget *application_chooser_new(void) {
    GListStore *shown = g_list_store_new(G_TYPE_APP_INFO);
    g_autolist(GAppInfo) all = g_app_info_get_all();
    for (GList *each = all; each; each = each->next) {
        if (g_app_info_should_show(each->data)) {
            g_list_store_insert_sorted(shown, each->data, compare_applications, NULL);
        }
    }
    GtkWidget *drop_down =
        gtk_drop_down_new(G_LIST_MODEL(shown),
                          gtk_cclosure_expression_new(G_TYPE_STRING, NULL, 0, NULL,
                                                      G_CALLBACK(name_of_application), NULL, NULL));
    g_object_set(drop_down, "enable-search", true, "width-request", WIDTH, NULL);
    return drop_down;
}

const char *application_chooser_id(GtkWidget *chooser) {
    GAppInfo *chosen = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(chooser));
    return chosen ? g_app_info_get_id(chosen) : NULL;
}
