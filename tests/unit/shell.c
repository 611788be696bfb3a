#include <glib.h>

#include "agents/shell.h"

/* c: changes files, p: success is a passed check, f: failure is a failed check. */
static const char *const CASES[][2] = {
    {"make test", "pf"},
    {"make", "pf"},
    {"make -j 4 -C build\n", "pf"},
    {"cd app && CI=1 npm run test:unit", "pf"},
    {"timeout 60 uv run pytest -q tests/ 2>&1", "pf"},
    {"python3 -m pytest > log.txt", "pf"},
    {"./test", "pf"},
    {"cargo +nightly test", "pf"},
    {"git status; go test ./...", "pf"},
    {"make test && git commit -m 'a | b; c'", "p"},
    {"sed -i s/a/b/ main.c && make test", "cp"},
    {"make test && rm main.c", "c"},
    {"make check 2>&1 | tail -3", ""},
    {"make test || true", ""},
    {"true || make test", ""},
    {"make test; echo done", ""},
    {"make test &", ""},
    {"! make test", ""},
    {"echo $(make test)", ""},
    {"echo 'make test'", ""},
    {"# make test", ""},
    {"make clean", ""},
    {"make -n test", ""},
    {"pytest --version", ""},
    {"npm install test", ""},
    {"npm run dev", ""},
    {"test -f main.c", ""},
    {"ls >/dev/null 2>&1", ""},
    {"echo fix > FIX", "c"},
    {"echo fix | tee main.c", "c"},
    {"sed -i.bak s/a/b/ main.c", "c"},
    {"cat <<EOF > notes\nmake test\nEOF", "c"},
    {"sed -Ei s/a/b/ main.c", "c"},
    {"find . -name '*.c' | xargs -n 1 sed -i s/a/b/", "c"},
    {"git -C . apply p.diff", "c"},
    {"cat <<EOF\nhello\nEOF\n", ""},
    {"cat <<EOF\nhello\nEOF\nsed -i s/a/b/ main.c", "c"},
    {"npm run lint -- tests", ""},
    {"npm run format test", ""},
    {"npm uninstall test", ""},
    {"make -t test", ""},
    {"true || (cd x; make test)", ""},
    {"'", ""},
    {"\\", ""},
    {">", "c"},
    {"", ""},
};

static void test_commands(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        ShellMeaning meaning = shell_read(CASES[i][0]);
        g_autofree char *wanted = g_strconcat(CASES[i][0], " -> ", CASES[i][1], NULL);
        g_autofree char *found =
            g_strconcat(CASES[i][0], " -> ", meaning.changes_files ? "c" : "",
                        meaning.success_proves ? "p" : "",
                        meaning.failure_means == CHECK_FAILED ? "f" : "", NULL);
        g_assert_cmpstr(found, ==, wanted);
    }
}

static void test_noise(void) {
    static const char BYTES[] = "ab2 \t\n\r;&|<>()'\"`\\#$=-/";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        char command[16] = {0};
        for (int j = g_rand_int_range(random, 0, 15); j >= 0; j--) {
            command[j] = BYTES[g_rand_int_range(random, 0, sizeof BYTES - 1)];
        }
        g_assert_false(shell_read(command).success_proves);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shell/what-commands-prove", test_commands);
    g_test_add_func("/shell/noise-proves-nothing", test_noise);
    return g_test_run();
}
