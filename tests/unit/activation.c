#include "store/activation.h"

static const ModuleInfo KNOWN[] = {
    {"base"},           {"middle", "base"}, {"top", "middle"}, {"loner"},
    {"orphan", "gone"}, {"egg", "hen"},     {"hen", "egg"},    {0},
};

static const struct {
    const char *enabled;
    const char *failed;
    const char *id;
    Standing standing;
    const char *blocker;
} CASES[] = {
    {"", "", "base", STANDING_OFF},
    {"base middle", "", "top", STANDING_OFF},
    {"top middle base", "", "top", STANDING_ON},
    {"middle", "", "middle", STANDING_BLOCKED, "base"},
    {"top base", "", "top", STANDING_BLOCKED, "middle"},
    {"top middle", "", "top", STANDING_BLOCKED, "base"},
    {"top", "", "top", STANDING_BLOCKED, "middle"},
    {"later loner", "", "later", STANDING_OFF},
    {"later loner", "", "loner", STANDING_ON},
    {"orphan gone", "", "orphan", STANDING_BLOCKED, "gone"},
    {"base middle top", "base", "base", STANDING_OFF},
    {"base middle top", "base", "middle", STANDING_BLOCKED, "base"},
    {"base middle top", "base", "top", STANDING_BLOCKED, "base"},
    {"base middle top", "middle", "base", STANDING_ON},
    {"base loner", "base", "loner", STANDING_ON},
    {"egg hen", "", "egg", STANDING_BLOCKED, "hen"},
    {"egg hen", "", "hen", STANDING_BLOCKED, "hen"},
};

static void test_standings(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(GStrv) enabled = g_strsplit(CASES[i].enabled, " ", 0);
        g_auto(GStrv) failed = g_strsplit(CASES[i].failed, " ", 0);
        Activation found = activation_judge(KNOWN, enabled, *failed ? failed : NULL, CASES[i].id);
        if (found.standing != CASES[i].standing || g_strcmp0(found.blocker, CASES[i].blocker)) {
            g_test_fail_printf("case %zu gives standing %d", i, found.standing);
        }
    }
}

static void test_shipped_modules_can_all_run(void) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        g_strv_builder_add(ids, module->id);
    }
    g_auto(GStrv) enabled = g_strv_builder_end(ids);
    for (char **id = enabled; *id; id++) {
        g_assert_true(activation_allows(MODULES, enabled, *id));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/activation/standings", test_standings);
    g_test_add_func("/activation/shipped-modules-can-all-run", test_shipped_modules_can_all_run);
    return g_test_run();
}
