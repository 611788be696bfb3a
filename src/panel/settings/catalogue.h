/* What only perch-desktop knows: the round menu's entries, and the voices' own lines. */
#pragma once

#include <adwaita.h>

#include "panel/settings/model.h"

typedef void (*CatalogueUse)(AdwPreferencesPage *page, Model *model, json_object *catalogue);

/* Calls `use` once it has come, if the page is still in the window. */
void catalogue_fetch(AdwPreferencesPage *page, Model *model, CatalogueUse use);
