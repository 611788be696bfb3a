#include "panel/settings/pages.h"

#include <glib/gi18n.h>
#include <string.h>

#include "panel/settings/characters.h"
#include "panel/settings/setting_row.h"

#define FOR_EACH_SETTING(each)                                                                     \
    for (const Setting *(each) = SETTINGS; (each) < SETTINGS + SETTING_COUNT; (each)++)

static void pet_groups_add(AdwPreferencesPage *page, Model *model) {
    flock_group_add(page, model);
    reset_group_add(page, model);
}

static void chat_groups_add(AdwPreferencesPage *page, Model *model) {
    persona_group_add(page, model);
    notes_group_add(page, model);
}

const Page PAGES[PAGE_COUNT] = {
    [PAGE_PET] = {N_("Pet"), "pets", N_("Its card and level; add, close or reset a pet"),
                  pet_card_add, pet_groups_add},
    [PAGE_CHARACTERS] = {N_("Characters"), "wear",
                         N_("Import, wear or remove Codex, Shimeji, dsh-pet and Clawd packs"),
                         characters_groups_add},
    [PAGE_BEHAVIOUR] = {N_("Behaviour"), "play", .below = reset_group_add,
                        .opening = N_("Getting About")},
    [PAGE_SCREENS] = {N_("Screens"), "screens"},
    [PAGE_AGENTS] = {N_("Agents"), "agents",
                     N_("Connect, check or disconnect Claude Code, Codex, Gemini and others"),
                     agents_group_add},
    [PAGE_ISLAND] = {N_("Island"), "island", .opening = N_("Island"), .module = "dynamic_island"},
    [PAGE_WEATHER] = {N_("Weather"), "weather", N_("See the forecast; find and choose cities"),
                      weather_groups_add, .module = "weather"},
    [PAGE_TODO] = {N_("To-dos"), "todo", N_("Add, tick off or remove to-dos and reminders"),
                   todo_groups_add, .module = "todo"},
    [PAGE_FESTIVAL] = {N_("Festivals"), "festival", N_("Add birthdays and other dates of your own"),
                       festival_groups_add, .module = "festival"},
    [PAGE_DIVINATION] = {N_("Fortune"), "divination", N_("Draw or read today’s fortune"),
                         divination_group_add, .module = "divination"},
    [PAGE_VOICE] = {N_("Speech"), "voice", .above = voice_group_add, .module = "voice"},
    [PAGE_MUSIC] = {N_("Music"), "music", N_("See what is playing, and where its lyrics are from"),
                    music_group_add, .module = "music"},
    [PAGE_QUICK_LAUNCH] = {N_("Quick Launch"), "launch",
                           N_("Your applications, files and links in a ring"),
                           quick_launch_groups_add, .module = "quick_launch"},
    [PAGE_SYSTEM_TOOLS] = {N_("System Tools"), "gauge",
                           N_("Show the heaviest processes, or start or stop your service"),
                           .below = system_tools_groups_add, .module = "system_tools"},
    [PAGE_CHAT] = {N_("Chat"), "talk",
                   N_("Save an API key, test the connection, write a persona, delete notes"),
                   chat_server_groups_add, chat_groups_add, .module = "chat", .taken = "Server"},
    [PAGE_VISION] = {N_("Vision"), "eye", .above = vision_server_groups_add, .module = "vision",
                     .taken = "Server"},
    [PAGE_PROACTIVE] = {N_("Remarks"), "remark",
                        N_("Choose the applications that the pet may look at and remark on"),
                        proactive_groups_add, .module = "proactive"},
    [PAGE_MODULES] = {N_("Modules"), "modules",
                      N_("Switch on optional parts, such as the island and the agent link"),
                      modules_groups_add},
    [PAGE_MENU] = {N_("Menu"), "menu", N_("Order and hide the round menu’s buttons"),
                   menu_groups_add},
    [PAGE_PHRASES] = {N_("Phrases"), "phrases", N_("Read and rewrite the lines that your pets say"),
                      .below = phrases_groups_add},
    [PAGE_GENERAL] = {N_("General"), "settings", N_("Reset everything"), .below = reset_group_add,
                      .opening = N_("Desktop")},
};

/* One whose own page is not built is on the last. */
static SettingPage page_of(const Model *model, const Setting *setting) {
    return setting->module || snapshot_allows(model->now, PAGES[setting->page].module)
               ? setting->page
               : PAGE_GENERAL;
}

GtkWidget *page_new(Model *model, SettingPage id) {
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    if (PAGES[id].above) {
        PAGES[id].above(page, model);
    }
    if (PAGES[id].opening) {
        g_hash_table_insert(groups, _(PAGES[id].opening),
                            group_add(page, _(PAGES[id].opening), NULL));
    }
    FOR_EACH_SETTING(setting) {
        const char *heading = setting->group ? _(setting->group) : "";
        bool is_taken = PAGES[id].taken && g_strcmp0(setting->group, PAGES[id].taken) == 0;
        if (is_taken || page_of(model, setting) != id ||
            !snapshot_allows(model->now, setting->module)) {
            continue;
        }
        if (!g_hash_table_contains(groups, heading)) {
            g_hash_table_insert(groups, (char *)heading, group_add(page, heading, NULL));
        }
        adw_preferences_group_add(g_hash_table_lookup(groups, heading),
                                  setting_row_new(model, setting));
    }
    if (PAGES[id].below) {
        PAGES[id].below(page, model);
    }
    return GTK_WIDGET(page);
}

bool page_is_for_a_pet(SettingPage id) {
    bool is_for_a_pet =
        PAGES[id].below == reset_group_add || id == PAGE_CHARACTERS || id == PAGE_CHAT;
    FOR_EACH_SETTING(setting) {
        is_for_a_pet |= setting->page == id && setting->scope == SETTING_PET;
    }
    return is_for_a_pet;
}

/* By substrings, since not every language has spaces between its words. */
static bool matches(const char *query, const char *text) {
    g_autofree char *folded_text = g_utf8_casefold(text, -1);
    g_autofree char *folded_query = g_utf8_casefold(query, -1);
    g_auto(GStrv) words = g_strsplit(folded_query, " ", -1);
    bool has_all = true;
    for (char **word = words; *word; word++) {
        has_all &= strstr(folded_text, *word) != NULL;
    }
    return has_all;
}

static bool setting_matches(const char *query, const Setting *setting) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s %s %s", setting->key, setting_title(setting),
                    _(setting->description), setting->group ? _(setting->group) : "");
    for (int i = 0; i < setting->choice_count; i++) {
        g_string_append_printf(text, " %s", setting_label(setting, i));
    }
    return matches(query, text->str);
}

static GtkWidget *link_new(SettingPage id, const char *summary) {
    Row *row = row_new(_(PAGES[id].title), summary);
    row_set_glyph(row, PAGES[id].icon);
    row_add(row, g_object_new(GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                              GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    g_object_set(row->widget, "activatable", true, "focusable", true, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row->widget), "i", id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row->widget), "win.show");
    return row->widget;
}

/* Makes the group, and the page, for its first row. */
static void add_result(GtkWidget **page, AdwPreferencesGroup **group, const char *title,
                       GtkWidget *row) {
    *page = *page ? *page : adw_preferences_page_new();
    *group = *group ? *group : group_add(ADW_PREFERENCES_PAGE(*page), title, NULL);
    adw_preferences_group_add(*group, row);
}

GtkWidget *search_results_new(Model *model, const char *query) {
    GtkWidget *page = NULL;
    for (SettingPage id = 0; id < PAGE_COUNT; id++) {
        AdwPreferencesGroup *group = NULL;
        FOR_EACH_SETTING(setting) {
            if (page_of(model, setting) == id && snapshot_allows(model->now, setting->module) &&
                setting_matches(query, setting)) {
                add_result(&page, &group, _(PAGES[id].title), setting_row_new(model, setting));
            }
        }
    }
    AdwPreferencesGroup *characters = NULL;
    for (guint i = 0; model->wardrobe && i < model->wardrobe->len; i++) {
        const Outfit *outfit = model->wardrobe->pdata[i];
        g_autofree char *facts = character_facts(outfit);
        g_autofree char *text = g_strjoin(" ", outfit->name, facts, NULL);
        if (matches(query, text)) {
            add_result(&page, &characters, _("Characters"), character_row_new(model, outfit->id));
        }
    }
    AdwPreferencesGroup *links = NULL;
    for (SettingPage id = 0; id < PAGE_COUNT; id++) {
        const char *summary = PAGES[id].summary ? _(PAGES[id].summary) : NULL;
        g_autofree char *text = g_strjoin(" ", _(PAGES[id].title), summary, NULL);
        if (snapshot_allows(model->now, PAGES[id].module) && matches(query, text)) {
            add_result(&page, &links, _("Pages"), link_new(id, summary));
        }
    }
    return page ? page
                : g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "edit-find-symbolic", "title",
                               _("No Results Found"), "description",
                               _("A module’s settings are found only while it is on."), NULL);
}
