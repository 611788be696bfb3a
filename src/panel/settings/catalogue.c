#include "panel/settings/catalogue.h"

#include <glib/gi18n.h>

#include "ipc/protocol.h"
#include "panel/command.h"
#include "panel/widgets.h"

#define FETCH_KEY "perch-fetch"

typedef struct Fetch {
    Model *model;
    CatalogueUse use;
} Fetch;

static void on_fetched(GtkWidget *page, const char *output) {
    const Fetch *fetch = g_object_get_data(G_OBJECT(page), FETCH_KEY);
    g_autoptr(json_object) catalogue = json_tokener_parse(output);
    if (catalogue) {
        fetch->use(ADW_PREFERENCES_PAGE(page), fetch->model, catalogue);
    } else {
        group_add(ADW_PREFERENCES_PAGE(page), _("Not Available"),
                  _("A part of Perch is missing. Install it again."));
    }
}

void catalogue_fetch(AdwPreferencesPage *page, Model *model, CatalogueUse use) {
    g_object_set_data_full(G_OBJECT(page), FETCH_KEY,
                           g_memdup2(&(Fetch){model, use}, sizeof(Fetch)), g_free);
    command_ask_catalogue(GTK_WIDGET(page), on_fetched);
}
