/* perch module. It edits config.json itself, so it works whether or not the pet runs. */
#include <string.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "layout/parts.h"
#include "store/activation.h"
#include "store/spelling.h"

static int list(void) {
    static const char *const STANDINGS[] = {
        [STANDING_OFF] = "off", [STANDING_BLOCKED] = "blocked: needs ", [STANDING_ON] = "on"};
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) enabled = activation_load(problems);
    for (guint i = 0; i < problems->len; i++) {
        cli_warn("%s", (const char *)problems->pdata[i]);
    }
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        Activation activation = activation_judge(MODULES, enabled, NULL, module->id);
        g_autofree char *state =
            g_strconcat(STANDINGS[activation.standing], activation.blocker, NULL);
        cli_print("%-16s %-4s %s", module->id, state, _(module->description));
    }
    for (char **id = enabled; *id; id++) {
        if (!module_find(MODULES, *id)) {
            cli_print("%-16s %-4s %s", *id, "on", _("Not in this Perch"));
        }
    }
    return CLI_DONE;
}

static int refuse(const char *id) {
    if (parts_why_absent(id)) {
        return cli_fail("%s", parts_why_absent(id));
    }
    Guess guess = {id};
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        guess_try(&guess, module->id);
    }
    g_autofree char *hint = cli_hint(guess.word);
    return cli_fail(_("there is no module \"%.80s\"%s; `perch module list` shows them all"), id,
                    hint);
}

/* Of the modules that are blocked now, those that this switch has to do with. */
static void warn_of_blocked(const char *const *ids) {
    g_auto(GStrv) enabled = activation_load(NULL);
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        Activation activation = activation_judge(MODULES, enabled, NULL, module->id);
        if (activation.standing == STANDING_BLOCKED &&
            (g_strv_contains(ids, module->id) || g_strv_contains(ids, activation.blocker))) {
            cli_warn(_("%s does nothing until `perch module enable %s`"), module->id,
                     activation.blocker);
        }
    }
}

int cli_switch_modules(const char *const *ids, bool enables) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) before = activation_load(NULL);
    bool changes = false;
    for (const char *const *id = ids; *id; id++) {
        bool is_enabled = g_strv_contains((const char *const *)before, *id);
        if (!is_enabled && !module_find(MODULES, *id)) {
            return refuse(*id);
        }
        changes |= is_enabled != enables;
    }
    if (changes && !activation_change(ids, enables, &error)) {
        return cli_fail("%s", error->message);
    }
    warn_of_blocked(ids);
    g_autoptr(json_object) running =
        changes ? ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, NULL) : NULL;
    return running ? command_restart(1, (char *[]){"restart", NULL}) : CLI_DONE;
}

int command_module(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 1, G_MAXINT) ||
        !cli_check_choice("ACTION", argv[1], (const char *[]){"list", "enable", "disable", NULL})) {
        return CLI_WRONG_USAGE;
    }
    bool lists = strcmp(argv[1], "list") == 0;
    if (lists != (argc == 2)) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), argv[1]);
    }
    return lists
               ? list()
               : cli_switch_modules((const char *const *)argv + 2, strcmp(argv[1], "enable") == 0);
}
