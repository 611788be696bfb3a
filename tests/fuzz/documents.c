/* A document is parsed, edited and parsed again; and stored files are loaded, changed and loaded.
 */
#include <string.h>

#include "chat/conversation.h"
#include "chat/notes.h"
#include "chat/persona.h"
#include "fuzz.h"
#include "ipc/fields.h"
#include "store/activation.h"
#include "store/document.h"
#include "store/file_table.h"
#include "store/growth_file.h"
#include "store/launch_list.h"
#include "store/members.h"
#include "store/menu_layout.h"
#include "store/own_phrases.h"
#include "store/todo_file.h"
#include "store/todo_report.h"

#define NOW 1800000000
#define CONVERSATION "20270115-080000-abcdef"

static bool is_any(json_object *item, const void *data) {
    (void)item, (void)data;
    return true;
}

static void assert_holds(const Document *edited, const char *key, const char *json) {
    g_autoptr(GError) error = NULL;
    const char *text = document_text(edited);
    g_autoptr(Document) again = document_parse(text, strlen(text), &error);
    g_assert_no_error(error);
    g_autoptr(json_object) value = document_get(again, key);
    g_assert_cmpstr(ipc_format(value), ==, json);
}

static void edit_in_memory(const char *bytes, size_t length) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = document_parse(bytes, length, &error);
    assert_explained(document, error);
    if (!document) {
        return;
    }
    g_autoptr(json_object) bystander = document_get(document, "other");
    g_assert_cmpint(document_line_of(document, "list", 1), >, 0);
    document_set(document, "pet.name", "\"Kiwi\"");
    assert_holds(document, "pet.name", "\"Kiwi\"");
    document_set_strings(document, "list", (char *[]){"a", "b", NULL});
    assert_holds(document, "list", "[\"a\",\"b\"]");
    document_remove(document, "scale");
    assert_holds(document, "scale", "null");
    if (document_append_item(document, "hooks", "Stop", "1")) {
        g_assert_true(document_remove_items(document, "hooks.Stop", "hooks", is_any, NULL));
    }
    assert_holds(document, "other", ipc_format(bystander));
}

/* Whatever was loaded is something that `perch config set` would take. */
static void assert_allowed(SettingScope scope, const void *values) {
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->scope == scope) {
            AnySettings again;
            g_autofree char *text = setting_format(setting, values);
            assert_utf8(text);
            g_assert_true(setting_parse(setting, text, &again));
        }
    }
}

static void try_config(GPtrArray *problems) {
    GlobalSettings settings;
    config_load_global(&settings, problems);
    assert_allowed(SETTING_GLOBAL, &settings);
    g_strfreev(activation_load(problems));
    if (config_set(setting_find("scale"), 0, "2", NULL)) {
        config_peek_global(&settings);
        g_assert_cmpfloat(settings.scale, ==, 2);
    }
    if (activation_change((const char *[]){"todo", NULL}, true, NULL)) {
        g_auto(GStrv) enabled = activation_load(NULL);
        g_assert_true(activation_allows(MODULES, enabled, "todo"));
    }
}

static void try_profile(GPtrArray *problems) {
    PetFile file;
    config_load_pet(0, &file, problems);
    assert_allowed(SETTING_PET, &file.settings);
    config_save_place(0, file.generation, &file.place, NULL);
    if (config_reset_pet(0, NULL)) {
        g_assert_true(config_load_pet(0, &file, NULL));
    }
}

static void try_members(GPtrArray *problems) {
    Members members = {0};
    Members again = {0};
    g_autofree char *kept_at = NULL;
    members_load(&members, problems);
    if (members_save(&members, &kept_at, NULL)) {
        members_load(&again, NULL);
        g_assert_cmpmem(&members, sizeof members, &again, sizeof again);
    }
}

static void try_growth(GPtrArray *problems) {
    Growth growth;
    Growth again;
    growth_file_load(&growth, problems);
    if (growth_file_save(&growth, NULL)) {
        growth_file_load(&again, NULL);
        g_assert_cmpint(again.xp, ==, growth.xp);
    }
}

static bool add_and_snooze(TodoList *list, void *clock, GError **error) {
    (void)error;
    TodoNews news = todo_take_news(list, clock, MINUTE_SECONDS);
    todo_news_clear(&news);
    todo_next_news(list, clock, MINUTE_SECONDS);
    FOR_EACH_TODO (todo, list->todos) {
        todo_snooze(todo, clock, MINUTE_SECONDS);
    }
    return list->todos->len < TODO_MOST && todo_add(list, "tea", (When){0}, clock, 0);
}

static void try_todos(GPtrArray *problems) {
    g_auto(Clock) clock = {NOW, g_time_zone_new_utc()};
    g_autoptr(TodoList) list = todo_file_load(&clock, problems);
    g_autoptr(json_object) report = todo_report_list(list, &clock);
    assert_utf8(ipc_format(report));
    if (todo_file_edit(&clock, add_and_snooze, &clock, NULL)) {
        g_autoptr(TodoList) again = todo_file_load(&clock, NULL);
        g_assert_cmpuint(again->todos->len, ==, list->todos->len + 1);
    }
}

static void try_launch_list(GPtrArray *problems) {
    static LaunchList list;
    launch_list_load(&list, problems);
    for (int i = 0; i < list.count; i++) {
        assert_utf8(list.items[i].name);
    }
    launch_list_add("Notes", "/notes", NULL);
    launch_list_move("/notes", 0, NULL);
    launch_list_remove("/notes", NULL);
}

static void try_menu(GPtrArray *problems) {
    MenuLayout layout = menu_layout_load(problems);
    menu_layout_clear(&layout);
    menu_layout_change(MENU_HIDE, (char *[]){"feed", NULL}, NULL);
    menu_layout_change(MENU_ORDER, (char *[]){"quit", "feed", NULL}, NULL);
}

static void try_phrases(GPtrArray *problems) {
    Phrasebook book = {0};
    g_autofree char *path = file_path_of(FILE_PHRASES);
    own_phrases_load(&book, problems);
    phrase_file_merge(&book, path, problems);
    phrasebook_clear(&book);
    own_phrases_set(0, (char *[]){"Hello", NULL}, NULL);
}

static void try_notes(GPtrArray *problems) {
    (void)problems;
    notes_remove(1, NULL);
    if (notes_add("I like tea", NULL)) {
        g_autoptr(json_object) notes = notes_load(NULL);
        g_assert_cmpuint(peek_length(notes), >, 0);
    }
}

static void try_personas(GPtrArray *problems) {
    (void)problems;
    g_free(persona_load("bird", NULL, NULL));
    persona_save("bird", "You are a wren.", NULL);
}

static void try_conversation(GPtrArray *problems) {
    (void)problems;
    g_autoptr(json_object) conversation = conversation_load("bird", CONVERSATION, NULL);
    g_free(conversation ? conversation_to_markdown(conversation) : NULL);
    json_object_put(conversation_list("bird", "hang"));
    conversation_rename("bird", CONVERSATION, "Sockets", NULL);
}

static const struct {
    const char *path;
    void (*try)(GPtrArray *problems);
} STORED[] = {
    {"config/perch/config.json", try_config},
    {"config/perch/config-slot-0.json", try_profile},
    {"config/perch/overlay-active-pets.json", try_members},
    {"config/perch/quick_launch.json", try_launch_list},
    {"config/perch/menu.json", try_menu},
    {"config/perch/phrases.json", try_phrases},
    {"data/perch/pet.json", try_growth},
    {"data/perch/todos.json", try_todos},
    {"data/perch/chat-notes.json", try_notes},
    {"data/perch/chat-personas.json", try_personas},
    {"data/perch/chat/bird/" CONVERSATION ".json", try_conversation},
};

static void take_file(const char *path, const char *bytes, size_t length) {
    edit_in_memory(bytes, length);
    for (int i = 0; i < LENGTH_OF(STORED); i++) {
        if (g_str_equal(path, STORED[i].path)) {
            g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
            fuzz_write(path, bytes, length);
            STORED[i].try(problems);
            fuzz_remove("config");
            fuzz_remove("data");
        }
    }
}

void fuzz_one(const char *bytes, size_t length) {
    fuzz_files(bytes, length, take_file);
}
