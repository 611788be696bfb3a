/* The window's pages. Each is the table's rows for it, between groups of its own. */
#pragma once

#include "panel/settings/model.h"
#include "panel/widgets.h"

typedef void (*AddGroups)(AdwPreferencesPage *page, Model *model);

typedef struct Page {
    const char *title;
    const char *icon;
    const char *summary; /* Of what it has beside the table's rows, for the search. */
    AddGroups above;     /* These two may be NULL. */
    AddGroups below;
    const char *opening; /* The group of the table's that comes first, or NULL for its order. */
    const char *module;  /* NULL for the core. */
    const char *taken;   /* A group of the table's whose rows `above` shows itself, or NULL. */
} Page;

extern const Page PAGES[PAGE_COUNT];

GtkWidget *page_new(Model *model, SettingPage id);
/* Whether any of its rows is for one pet. */
bool page_is_for_a_pet(SettingPage id);
/* The rows that match, and links to pages through the action "win.show". */
GtkWidget *search_results_new(Model *model, const char *query);

/* Each has a file. */
void pet_card_add(AdwPreferencesPage *page, Model *model);
void flock_group_add(AdwPreferencesPage *page, Model *model);
void reset_group_add(AdwPreferencesPage *page, Model *model);
void characters_groups_add(AdwPreferencesPage *page, Model *model);
void agents_group_add(AdwPreferencesPage *page, Model *model);
void modules_groups_add(AdwPreferencesPage *page, Model *model);
void menu_groups_add(AdwPreferencesPage *page, Model *model);
void phrases_groups_add(AdwPreferencesPage *page, Model *model);
void weather_groups_add(AdwPreferencesPage *page, Model *model);
void todo_groups_add(AdwPreferencesPage *page, Model *model);
void festival_groups_add(AdwPreferencesPage *page, Model *model);
void divination_group_add(AdwPreferencesPage *page, Model *model);
void voice_group_add(AdwPreferencesPage *page, Model *model);
void music_group_add(AdwPreferencesPage *page, Model *model);
void quick_launch_groups_add(AdwPreferencesPage *page, Model *model);
void system_tools_groups_add(AdwPreferencesPage *page, Model *model);
void chat_server_groups_add(AdwPreferencesPage *page, Model *model);
void vision_server_groups_add(AdwPreferencesPage *page, Model *model);
void persona_group_add(AdwPreferencesPage *page, Model *model);
void notes_group_add(AdwPreferencesPage *page, Model *model);
void proactive_groups_add(AdwPreferencesPage *page, Model *model);

/* chooser.c: which pet the rows are for. */
GtkWidget *chooser_new(Model *model);
/* banners.c: failures, faults in the files, and the offer to restart. */
GtkWidget *banners_new(Model *model);
