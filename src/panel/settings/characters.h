/* The parts of the Characters page, and what other pages borrow from it. */
#pragma once

#include "core/look.h"
#include "panel/settings/model.h"
#include "panel/settings/row.h"

/* characters.c */
GtkWidget *character_row_new(Model *model, const char *id);
/* Its id, format, author and licence, which the caller frees. */
char *character_facts(const Outfit *outfit);
/* It has the chosen pet wear that character, and says so once it does. */
GtkWidget *wear_button_new(Model *model, const char *id, const char *name);
/* The head of a pack, a warning for a damaged one, or with NULL the bird in that look. */
GtkWidget *portrait_new(const Outfit *outfit, Look look, int side);

/* character_import.c */
void import_groups_add(AdwPreferencesPage *page, Model *model);
/* character_finds.c */
void finds_group_add(AdwPreferencesPage *page, Model *model);
