/* perch config. It edits the files itself, so it works whether or not the pet runs. */
#include <string.h>

#include "cli/action.h"
#include "cli/cli.h"
#include "cli/tools.h"
#include "ipc/client.h"
#include "store/activation.h"
#include "store/config.h"
#include "store/file_table.h"
#include "store/spelling.h"
#include "store/stored_file.h"

typedef struct Order {
    const Setting *setting; /* NULL for all. */
    const char *value;
    int slot;
    bool names_slot;
} Order;

static int print_values(const Order *order) {
    GlobalSettings global;
    PetFile pet;
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    const Setting *only = order->setting;
    g_auto(GStrv) enabled = activation_load(NULL);
    config_load_global(&global, !only || only->scope == SETTING_GLOBAL ? problems : NULL);
    config_load_pet(order->slot, &pet, !only || only->scope == SETTING_PET ? problems : NULL);
    for (guint i = 0; i < problems->len; i++) {
        cli_warn("%s", (const char *)problems->pdata[i]);
    }
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        g_autofree char *value = setting_format(
            setting, setting->scope == SETTING_PET ? (void *)&pet.settings : &global);
        if (!only && (!setting->module || activation_allows(MODULES, enabled, setting->module))) {
            cli_print("%s = %s", setting->key, value);
        } else if (setting == only) {
            cli_print("%s", value);
        }
    }
    return CLI_DONE;
}

/* Returns once a running pet has taken the change up. */
static int conclude(const Order *order, const GError *failure) {
    g_autoptr(GError) error = NULL;
    tools_reload_pet(&error);
    if (failure) {
        return cli_fail("%s", failure->message);
    }
    if (error && error->code == IPC_ERROR_TIMED_OUT) {
        cli_warn(_("saved, but %s"), error->message);
    } else if (!error && order->setting && order->setting->needs_restart) {
        cli_warn(_("saved; it takes effect after `perch restart`"));
    }
    return CLI_DONE;
}

static int set(const Order *order) {
    g_autoptr(GError) error = NULL;
    if (strcmp(order->setting->key, "pet.character") == 0 &&
        !cli_check_character(order->value, true)) {
        return CLI_FAILED;
    }
    config_set(order->setting, order->slot, order->value, &error);
    return conclude(order, error);
}

static int reset(const Order *order) {
    g_autoptr(GError) error = NULL;
    if (order->setting) {
        config_reset(order->setting, order->slot, &error);
    } else if (order->names_slot) {
        config_reset_pet(order->slot, &error);
    } else {
        config_reset_everything(&error);
    }
    return conclude(order, error);
}

/* Takes `path`. Only the first failure is kept. */
static void restore_file(char *path, GError **error) {
    g_autofree char *kept_at = NULL;
    stored_file_restore(path, &kept_at, *error ? NULL : error);
    if (kept_at) {
        cli_print(_("The damaged file is kept as %s"), kept_at);
    }
    g_free(path);
}

static int restore(const Order *order) {
    g_autoptr(GError) error = NULL;
    for (FileKind kind = 0; kind < FILE_KIND_COUNT; kind++) {
        if (file_is_restorable(kind)) {
            restore_file(file_path_of(kind), &error);
        }
    }
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (!order->names_slot || slot == order->slot) {
            restore_file(config_path(SETTING_PET, slot), &error);
        }
    }
    tools_tell_pet("quick_launch", "reload", NULL);
    tools_tell_pet("festival", "list", NULL);
    return conclude(order, error);
}

int command_config(int argc, char **argv) {
    static const struct {
        ActionForm form;
        int (*run)(const Order *order);
    } ACTIONS[] = {
        {{"list", 0, 0}, print_values}, {{"get", 1, 1}, print_values}, {{"set", 2, 2}, set},
        {{"reset", 0, 1}, reset},       {{"restore", 0, 0}, restore},
    };
    const char *slot_text = NULL;
    Order order = {0};
    if (!cli_parse(&argc, argv, (CliOption[]){{"--slot", &slot_text}, {0}}, 1, 3) ||
        !cli_parse_slot(slot_text, &order.slot)) {
        return CLI_WRONG_USAGE;
    }
    int action = ACTION_CHOOSE(ACTIONS, argv + 1);
    if (action < 0) {
        return CLI_WRONG_USAGE;
    }
    order.names_slot = slot_text != NULL;
    order.setting = argc > 2 ? setting_find(argv[2]) : NULL;
    order.value = argc > 3 ? argv[3] : NULL;
    if (argc > 2 && !order.setting) {
        g_autofree char *hint = cli_hint(guess_setting(argv[2]));
        return cli_fail(_("there is no setting \"%.80s\"%s; `perch config list` shows them all"),
                        argv[2], hint);
    }
    return ACTIONS[action].run(&order);
}
