/* perch pack. It reads the shelf itself, and leaves all else to perch-import. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/action.h"
#include "cli/importer.h"
#include "cli/tools.h"
#include "core/look.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "pack/shelf.h"
#include "store/config.h"
#include "store/spelling.h"

#define CHARACTER_KEY "pet.character"

typedef struct Order {
    char **operands;
    bool as_json;
    bool wears;
    int slot;
    const char *look;
} Order;

bool cli_check_character(const char *id, bool allows_bird) {
    g_autofree char *folder = shelf_find(id, NULL);
    if (folder || (allows_bird && g_str_equal(id, PACK_BIRD))) {
        return true;
    }
    g_auto(GStrv) ids = shelf_list();
    Guess guess = {id};
    if (allows_bird) {
        guess_try(&guess, PACK_BIRD);
    }
    for (char **each = ids; *each; each++) {
        guess_try(&guess, *each);
    }
    g_autofree char *hint = cli_hint(guess.word);
    cli_warn(_("no character \"%.80s\" is installed%s; `perch pack list` shows them all"), id,
             hint);
    return false;
}

static int wear(const Order *order, const char *id) {
    g_autoptr(GError) error = NULL;
    if (config_set(setting_find(CHARACTER_KEY), order->slot, id, &error)) {
        return CLI_DONE;
    }
    if (order->as_json) {
        g_autoptr(json_object) report = json_object_new_object();
        put_text(report, "error", error->message);
        cli_print_json(report);
    }
    return cli_fail("%s", error->message);
}

static int import_paths(const Order *order, char *const *paths) {
    Hearing hearing = {order->as_json};
    int status = importer_run("import", paths, &hearing);
    g_autofree char *id = hearing.first_id;
    if (!id) {
        return status;
    }
    if (order->wears) {
        status |= wear(order, id);
    } else if (!order->as_json) {
        cli_print(_("To wear it: perch config set pet.character %s"), id);
    }
    tools_reload_pet(NULL);
    return status;
}

static void free_json(void *value) {
    json_object_put(value);
}

static void print_found(const GPtrArray *found, bool as_json) {
    g_autoptr(json_object) list = json_object_new_array();
    for (guint i = 0; i < found->len; i++) {
        json_object *item = json_object_get(found->pdata[i]);
        json_object_array_add(list, item);
        put_text(item, "id", peek_text(item, "found"));
        json_object_object_del(item, "found");
        if (!as_json) {
            cli_print_marked(MARK_BOLD, peek_text(item, "id"),
                             peek(item, "installed") ? _(", of %s, imported already: %s")
                                                     : _(", of %s: %s"),
                             peek_text(item, "program"), peek_text(item, "path"));
        }
    }
    if (as_json) {
        cli_print_json(list);
    } else if (found->len == 0) {
        cli_print("%s", _("No character of Codex, petdex, dsh-pet or Clawd is installed here."));
    }
}

static int offer(const Order *order, bool asks) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_json);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    int status = importer_run("found", (char *[]){NULL}, &(Hearing){.found = found});
    print_found(found, order->as_json);
    for (guint i = 0; i < found->len; i++) {
        if (!peek(found->pdata[i], "installed")) {
            g_ptr_array_add(paths, (char *)peek_text(found->pdata[i], "path"));
        }
    }
    if (order->as_json) {
        return status;
    }
    if (asks && paths->len > 0 && cli_ask(_("Import the new ones? [y/N] "))) {
        g_ptr_array_add(paths, NULL);
        return import_paths(order, (char **)paths->pdata);
    }
    cli_print("%s", _("To import a folder or an archive: perch pack import PATH"));
    return status;
}

static int import(const Order *order) {
    return order->operands[0] ? import_paths(order, order->operands)
                              : offer(order, isatty(STDIN_FILENO));
}

static int found(const Order *order) {
    return offer(order, false);
}

static void describe(const char *id, json_object *item) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Pack) pack = shelf_load(id, &error);
    put_text(item, "id", id);
    put_text(item, "name", pack && *pack->name ? pack->name : id);
    put_text(item, "format", pack ? pack->format : "");
    put_int(item, "clips", pack ? pack->character.clip_count : 0);
    json_object *names = put_array(item, "clip_names");
    for (int i = 0; pack && i < pack->character.clip_count; i++) {
        json_object_array_add(names, json_object_new_string(pack->clips[i].name));
    }
    put_text(item, "author", pack ? pack->author : "");
    put_text(item, "licence", pack ? pack->licence : "");
    if (!pack) {
        put_text(item, "problem", error->message);
    }
}

static void print_pack(json_object *item) {
    const char *id = peek_text(item, "id");
    int clips = peek_int(item, "clips");
    if (peek(item, "problem")) {
        cli_print_marked(MARK_BAD, id, ": %s", peek_text(item, "problem"));
        return;
    }
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, ngettext("%d clip", "%d clips", clips), clips);
    for (const char *const *key = (const char *[]){"format", "author", "licence", NULL}; *key;
         key++) {
        if (*peek_text(item, *key)) {
            g_string_append_printf(facts, ", %s", peek_text(item, *key));
        }
    }
    cli_print_marked(MARK_BOLD, id, ": %s (%s)", peek_text(item, "name"), facts->str);
}

static int list(const Order *order) {
    g_auto(GStrv) ids = shelf_list();
    g_autoptr(json_object) packs = json_object_new_array();
    for (char **id = ids; *id; id++) {
        json_object *item = append_object(packs);
        describe(*id, item);
        if (!order->as_json) {
            print_pack(item);
        }
    }
    if (order->as_json) {
        cli_print_json(packs);
    } else if (!*ids) {
        cli_print("%s", _("Only the bird is here. `perch pack import` brings in others."));
    }
    return CLI_DONE;
}

/* An installed pack goes before a folder of the same name, which "./" then reaches. */
static int check(const Order *order) {
    const char *what = order->operands[0];
    g_autofree char *folder = shelf_find(what, NULL);
    bool is_path = !folder && (strchr(what, '/') || g_file_test(what, G_FILE_TEST_EXISTS));
    if (!is_path && !cli_check_character(what, false)) {
        return CLI_FAILED;
    }
    return importer_run(is_path ? "check-path" : "check-id", order->operands,
                        &(Hearing){order->as_json});
}

static int change(const char *action, const Order *order) {
    if (!cli_check_character(order->operands[0], false)) {
        return CLI_FAILED;
    }
    int status = importer_run(action, order->operands, &(Hearing){0});
    tools_reload_pet(NULL);
    return status;
}

/* A pet that still wore it would report it as missing. */
static void take_off(const char *id) {
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        g_autofree char *path = config_path(SETTING_PET, slot);
        PetFile file;
        if (g_file_test(path, G_FILE_TEST_EXISTS) && config_load_pet(slot, &file, NULL) &&
            g_str_equal(file.settings.character, id)) {
            wear(&(Order){.slot = slot}, PACK_BIRD);
        }
    }
}

static int remove_pack(const Order *order) {
    take_off(order->operands[0]);
    return change("remove", order);
}

static int unblend(const Order *order) {
    return cli_check_choice("unblend", order->operands[1], (const char *[]){"on", "off", NULL})
               ? change("unblend", order)
               : CLI_WRONG_USAGE;
}

static int export(const Order *order) {
    const char *looks[LOOK_COUNT + 1] = {0};
    memcpy(looks, LOOK_NAMES, sizeof LOOK_NAMES);
    if (!cli_check_choice("--look", order->look, looks)) {
        return CLI_WRONG_USAGE;
    }
    /* Every other action takes an id there, and the author's own folder may well have that name. */
    g_autofree char *pack = order->operands[0] ? shelf_find(order->operands[0], NULL) : NULL;
    if (pack) {
        return cli_fail(_("export writes only the bird. To share “%1$s”, zip %2$s; for a folder of "
                          "that name, write ./%1$s"),
                        order->operands[0], pack);
    }
    const char *look = order->look ? order->look : LOOK_NAMES[LOOK_SUNNY];
    return importer_run("export", (char *[]){(char *)look, order->operands[0], NULL},
                        &(Hearing){order->as_json});
}

int command_pack(int argc, char **argv) {
    static const struct {
        ActionForm form;
        int (*run)(const Order *order);
    } ACTIONS[] = {
        {{"import", 0, G_MAXINT}, import},
        {{"found", 0, 0}, found},
        {{"list", 0, 0}, list},
        {{"check", 1, 1}, check},
        {{"remove", 1, 1}, remove_pack},
        {{"unblend", 2, 2}, unblend},
        {{"export", 0, 1}, export},
    };
    const char *slot_text = NULL;
    Order order = {argv + 2};
    CliOption options[] = {{"--json", NULL, &order.as_json},
                           {"--wear", NULL, &order.wears},
                           {"--slot", &slot_text},
                           {"--look", &order.look},
                           {0}};
    if (!cli_parse(&argc, argv, options, 1, G_MAXINT) || !cli_parse_slot(slot_text, &order.slot)) {
        return CLI_WRONG_USAGE;
    }
    int action = ACTION_CHOOSE(ACTIONS, argv + 1);
    if (action < 0) {
        return CLI_WRONG_USAGE;
    }
    if ((order.wears && ACTIONS[action].run != import) || (slot_text && !order.wears) ||
        (order.look && ACTIONS[action].run != export)) {
        return cli_wrong_usage(_("--wear is for import, --slot for --wear, and --look for export"));
    }
    return ACTIONS[action].run(&order);
}
