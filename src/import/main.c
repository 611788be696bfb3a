/* perch-import: all that `perch pack` does with strangers' files or to the shelf. Its arguments
 * have been checked by `perch`. */
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>

#include "import/confine.h"
#include "import/discovery.h"
#include "import/export.h"
#include "import/import.h"
#include "import/report.h"
#include "language/language.h"

static bool import(char **paths) {
    bool is_all_well = true;
    for (; *paths && !confine_is_interrupted(); paths++) {
        is_all_well &= import_source(*paths);
    }
    return is_all_well && !*paths;
}

static bool search(const void *data G_GNUC_UNUSED) {
    discover_installed();
    return true;
}

static bool found(char **operands G_GNUC_UNUSED) {
    return confine(NULL, search, NULL);
}

static bool check_path(char **operands) {
    return check_source(operands[0]);
}

static bool check_id(char **operands) {
    return check_installed(operands[0]);
}

static bool remove_id(char **operands) {
    return remove_installed(operands[0]);
}

static bool unblend(char **operands) {
    return unblend_installed(operands[0], g_str_equal(operands[1], "on"));
}

static bool export(char **operands) {
    g_autoptr(GError) error = NULL;
    g_autofree char *home = discovery_codex_home();
    g_autofree char *folder = operands[1] ? g_canonicalize_filename(operands[1], NULL)
                                          : g_build_filename(home, "pets", "perch", NULL);
    g_autofree char *shown = g_utf8_make_valid(folder, -1);
    Look look = LOOK_SUNNY;
    look_from_name(operands[0], &look);
    if (!export_codex_pet(folder, look, &error)) {
        return report_error(NULL, error);
    }
    report_send(report_new("exported", shown));
    return true;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int operands;
        bool (*run)(char **operands);
    } ACTIONS[] = {
        {"import", 1, import},     {"found", 0, found},      {"check-path", 1, check_path},
        {"check-id", 1, check_id}, {"remove", 1, remove_id}, {"unblend", 2, unblend},
        {"export", 1, export},
    };
    language_start();
    confine_start();
    for (int i = 0; i < LENGTH_OF(ACTIONS); i++) {
        if (argc - 2 >= ACTIONS[i].operands && g_str_equal(argv[1], ACTIONS[i].name)) {
            return ACTIONS[i].run(argv + 2) ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    fprintf(stderr, "%s\n", _("perch-import is run by `perch pack`."));
    return 2;
}
