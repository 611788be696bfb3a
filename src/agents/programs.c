#include "agents/programs.h"

#include <glib.h>
#include <string.h>

/* Each entry is a program and a word that must follow it, options aside. */
// clang-format off
static const char *const TESTERS[] = {
    "pytest", "tox", "nox", "unittest", "jest", "vitest", "mocha", "rspec", "phpunit", "ctest",
    "bats", "test", "check", "run-tests", "run_tests", "cargo test", "cargo nextest", "go test",
    "meson test", "dotnet test", "swift test", "zig test", "bazel test", "mix test", "deno test",
    "node --test", "playwright test", "flutter test", "dart test", "stack test", "cabal test", NULL,
};
static const char *const COMPILERS[] = {
    "cargo build", "cargo check", "go build", "meson compile", "cmake --build", "dotnet build",
    "swift build", "zig build", "bazel build", NULL,
};
static const char *const TYPE_CHECKERS[] = {
    "mypy", "pyright", "tsc", "vue-tsc", "cargo clippy", "go vet", "deno check", NULL,
};
/* These check something if their target says so. With none, the first kind builds. */
static const char *const BUILDERS[] = {"make", "gmake", "ninja", NULL};
static const char *const TASK_RUNNERS[] = {
    "npm", "pnpm", "yarn", "bun", "just", "task", "rake", "mvn", "mvnw", "gradle", "gradlew", NULL,
};
static const struct {
    const char *name;
    CheckKind kind;
} TARGETS[] = {
    {"test", CHECK_TESTS}, {"tests", CHECK_TESTS}, {"check", CHECK_TESTS}, {"verify", CHECK_TESTS},
    {"build", CHECK_BUILD}, {"all", CHECK_BUILD}, {"compile", CHECK_BUILD},
    {"typecheck", CHECK_TYPES}, {"type-check", CHECK_TYPES},
};
/* With one of these, a check program checks nothing. */
static const char *const DRY_OPTIONS[] = {
    "--version", "--help", "-h", "--dry-run", "--collect-only", "--co", "--list", "--no-run",
    "--init", NULL,
};
static const char *const DRY_RUNS[] = {
    "make -n", "make -i", "make -v", "make -t", "ninja -n", "ninja -t", "tsc -v", "ctest -N", "mypy -V", NULL,
};
/* These run the command that follows them. */
static const char *const WRAPPERS[] = {
    "env", "time", "nice", "timeout", "npx", "bunx", "uv run", "poetry run", "bundle exec",
    "pnpm exec", "python -m", "python3 -m", "xvfb-run", "xargs", NULL,
};
static const char *const EDITORS[] = {
    "patch", "perl -i", "perl -pi", "git apply",
    "git rebase", "git pull", "git restore", "git revert", "git cherry-pick",
    "git mv", "git rm", NULL,
};
/* These change the files that they name. */
static const char *const FILE_TOOLS[] = {"rm", "mv", "cp", "touch", "truncate", "tee", NULL};
static const char *const PREPARATIONS[] = {"cd", "export", "source", "set", "echo", NULL};
// clang-format on

static char **own_checks;

void programs_add_checks(const char *commands) {
    g_strfreev(own_checks);
    own_checks = g_strsplit(commands, ",", -1);
}

static bool is_own_check(char *const *words) {
    for (char **check = own_checks; check && *check; check++) {
        g_auto(GStrv) start = NULL;
        int count = 0;
        int same = 0;
        g_shell_parse_argv(*check, &count, &start, NULL);
        while (same < count && g_strcmp0(start[same], words[same]) == 0) {
            same++;
        }
        if (count > 0 && same == count) {
            return true;
        }
    }
    return false;
}

bool path_is_lasting(const char *path) {
    return !g_str_has_prefix(path, "/dev/") && !g_str_has_prefix(path, "/tmp/") &&
           !g_str_has_suffix(path, ".log");
}

static bool has_word(char *const *words, const char *word) {
    return g_strv_contains((const char *const *)words, word);
}

/* How many words the first entry that fits takes up, or 0. */
static int match(char *const *words, const char *const *entries) {
    const char *slash = strrchr(words[0], '/');
    const char *program = slash ? slash + 1 : words[0];
    size_t length = strlen(program) - (g_str_has_suffix(program, ".sh") ? 3 : 0);
    for (; *entries; entries++) {
        const char *entry = *entries;
        if (strcspn(entry, " ") != length || strncmp(entry, program, length) != 0) {
            continue;
        }
        if (!entry[length]) {
            return 1;
        }
        for (int i = 1; words[i]; i++) {
            if (strcmp(words[i], entry + length + 1) == 0) {
                return i + 1;
            }
            if (words[i][0] != '-' && words[i][0] != '+' && strcmp(words[i - 1], "-C") != 0) {
                break;
            }
        }
    }
    return 0;
}

/* Skips variables, wrappers and the wrappers' own options. */
static char *const *unwrap(char *const *words) {
    while (words[0]) {
        bool is_extra = strchr(words[0], '=') || words[0][0] == '-' || g_ascii_isdigit(words[0][0]);
        int skip = is_extra ? 1 : match(words, WRAPPERS);
        if (skip == 0) {
            break;
        }
        words += skip;
    }
    return words;
}

static unsigned kind_of_target(char *const *words, unsigned by_default) {
    bool takes_one_target = match(words, (const char *[]){"npm", "pnpm", "yarn", "bun", NULL});
    for (int i = 1; words[i]; i++) {
        bool is_value = strcmp(words[i - 1], "-C") == 0 || strcmp(words[i - 1], "-f") == 0;
        if (strchr("-$0123456789", words[i][0]) || is_value || strchr(words[i], '=')) {
            continue;
        }
        g_autofree char *stem = g_strndup(words[i], strcspn(words[i], ":"));
        for (size_t j = 0; j < G_N_ELEMENTS(TARGETS); j++) {
            if (strcmp(stem, TARGETS[j].name) == 0) {
                return TARGETS[j].kind;
            }
        }
        by_default = 0;
        if (takes_one_target && strcmp(words[i], "run") != 0) {
            break;
        }
    }
    return by_default;
}

static unsigned kind_of_check(char *const *words) {
    for (int i = 1; words[i]; i++) {
        if (g_strv_contains(DRY_OPTIONS, words[i]) ||
            match((char *[]){words[0], words[i], NULL}, DRY_RUNS)) {
            return 0;
        }
    }
    /* A project's ./test is a check; the shell's own `test` is not. */
    if (strcmp(words[0], "test") == 0 || g_str_has_suffix(words[0], "bin/test")) {
        return 0;
    }
    return match(words, TESTERS)         ? CHECK_TESTS
           : match(words, COMPILERS)     ? CHECK_BUILD
           : match(words, TYPE_CHECKERS) ? CHECK_TYPES
           : match(words, BUILDERS)      ? kind_of_target(words, CHECK_BUILD)
           : match(words, TASK_RUNNERS)  ? kind_of_target(words, 0)
                                         : 0;
}

static bool git_changes_files(char *const *words) {
    return has_word(words, "--hard") ||
           (has_word(words, "checkout") && (has_word(words, "--") || has_word(words, "."))) ||
           (has_word(words, "stash") && !has_word(words, "list") && !has_word(words, "show"));
}

static bool changes_files(char *const *words) {
    bool is_sed = strcmp(words[0], "sed") == 0;
    bool is_copy = strcmp(words[0], "cp") == 0;
    for (int i = 1; words[i]; i++) {
        bool is_in_place =
            is_sed && g_regex_match_simple("^(-[Enrsz]*i|--in-place)", words[i], 0, 0);
        bool is_written = words[i][0] != '-' && !(is_copy && words[i + 1]);
        if (is_in_place || (match(words, FILE_TOOLS) && is_written && path_is_lasting(words[i]))) {
            return true;
        }
    }
    return match(words, EDITORS) || (strcmp(words[0], "git") == 0 && git_changes_files(words));
}

static const char *merged_branch(char *const *words) {
    int first = match(words, (const char *[]){"git merge", NULL});
    for (int i = first; first > 0 && words[i] && !has_word(words, "--no-commit"); i++) {
        if (words[i][0] != '-' && strcmp(words[i - 1], "-m") != 0) {
            return words[i];
        }
    }
    return NULL;
}

ProgramMeaning program_read(char *const *words) {
    if (is_own_check(words) || is_own_check(unwrap(words))) {
        return (ProgramMeaning){CHECK_TESTS, .can_fail = true};
    }
    words = unwrap(words);
    return words[0] ? (ProgramMeaning){kind_of_check(words), changes_files(words),
                                       !match(words, PREPARATIONS), merged_branch(words)}
                    : (ProgramMeaning){0};
}
