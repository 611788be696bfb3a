#include "agents/shell.h"

#include <glib.h>
#include <string.h>

/* Longer commands are scripts with files inside, and prove nothing. */
#define MAX_COMMAND_BYTES 65536
#define MAX_WORDS 64

/* Each entry is a program and the words that must follow it, options aside. */
// clang-format off
static const char *const CHECKS[] = {
    "pytest", "tox", "nox", "unittest", "mypy", "pyright", "tsc", "vue-tsc", "jest", "vitest",
    "mocha", "rspec", "phpunit", "ctest", "bats", "test", "check", "run-tests", "run_tests",
    "cargo test", "cargo build", "cargo check", "cargo clippy", "cargo nextest",
    "go test", "go build", "go vet", "meson test", "meson compile", "cmake --build",
    "dotnet test", "dotnet build", "swift test", "swift build", "zig test", "zig build",
    "bazel test", "bazel build", "mix test", "deno test", "deno check", "node --test",
    "playwright test", "flutter test", "dart test", "stack test", "cabal test", NULL,
};
/* These check something if their target says so. */
static const char *const BUILDERS[] = {"make", "gmake", "ninja", NULL};
static const char *const TASK_RUNNERS[] = {
    "npm", "pnpm", "yarn", "bun", "just", "task", "rake", "mvn", "mvnw", "gradle", "gradlew", NULL,
};
static const char *const TARGETS[] = {
    "test", "tests", "check", "build", "all", "typecheck", "type-check", "verify", "compile", NULL,
};
/* These run the command that follows them. */
static const char *const WRAPPERS[] = {
    "env", "time", "nice", "timeout", "npx", "bunx", "uv run", "poetry run", "bundle exec",
    "pnpm exec", "python -m", "python3 -m", "xvfb-run", NULL,
};
static const char *const EDITORS[] = {
    "rm", "mv", "cp", "touch", "patch", "truncate", "perl -i", "perl -pi", "git apply",
    "git merge", "git rebase", "git pull", "git restore", "git revert", "git cherry-pick",
    "git stash", "git mv", "git rm", NULL,
};
/* With one of these, a check program checks nothing. */
static const char *const DRY_OPTIONS[] = {
    "--version", "--help", "-h", "--dry-run", "--collect-only", "--list", "--no-run", NULL,
};
static const char *const PREPARATIONS[] = {"cd", "export", "source", "set", "echo", NULL};
// clang-format on

typedef enum Joint {
    JOINT_END,
    JOINT_AND,
    JOINT_THEN,
    JOINT_HIDES, /* A pipe or "&": the status of what came before is lost. */
    JOINT_OR,
} Joint;

typedef struct Step {
    char *words[MAX_WORDS + 1];
    bool writes_file;
    Joint joint;
} Step;

static bool ends_word(char c) {
    return c == '\0' || g_ascii_isspace(c) || strchr(";&|<>()", c);
}

/* Returns the word at `*at` without its quotes, and moves past it. */
static char *read_word(const char **at, GStringChunk *store) {
    g_autoptr(GString) word = g_string_new(NULL);
    char quote = 0;
    const char *c = *at;
    for (; *c && (quote || !ends_word(*c)); c++) {
        if (*c == quote || (!quote && strchr("'\"`", *c))) {
            quote = (char)(quote ? 0 : *c);
            continue;
        }
        c += *c == '\\' && quote != '\'' && c[1];
        g_string_append_c(word, *c);
    }
    *at = c;
    return g_string_chunk_insert(store, word->str);
}

static bool is_lasting(const char *path) {
    return !g_str_has_prefix(path, "/dev/") && !g_str_has_prefix(path, "/tmp/") &&
           !g_str_has_suffix(path, ".log");
}

static void read_redirection(const char **at, GStringChunk *store, Step *step) {
    const char *start = *at;
    *at += strspn(*at, "&<>");
    bool copies_stream = (*at)[-1] == '&';
    *at += strspn(*at, " \t");
    const char *target = read_word(at, store);
    step->writes_file |= *start != '<' && !copies_stream && is_lasting(target);
    if (g_str_has_prefix(start, "<<") && start[2] != '<') {
        /* A here document: what follows is not commands. */
        step->writes_file |= memchr(*at, '>', strcspn(*at, "\n")) != NULL;
        *at += strlen(*at);
    }
}

static Step read_step(const char **at, GStringChunk *store) {
    static const struct {
        const char *text;
        Joint joint;
    } JOINTS[] = {{"&&", JOINT_AND},  {"||", JOINT_OR},  {"|", JOINT_HIDES},
                  {"&", JOINT_HIDES}, {";", JOINT_THEN}, {"\n", JOINT_THEN}};
    Step step = {0};
    int count = 0;
    while (**at) {
        if (**at == '<' || **at == '>' || g_str_has_prefix(*at, "&>")) {
            read_redirection(at, store, &step);
            continue;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(JOINTS); i++) {
            if (g_str_has_prefix(*at, JOINTS[i].text)) {
                *at += strlen(JOINTS[i].text);
                *at += strspn(*at, " \t\r\n");
                step.joint = JOINTS[i].joint == JOINT_THEN && !**at ? JOINT_END : JOINTS[i].joint;
                return step;
            }
        }
        if (**at == '#') {
            *at += strcspn(*at, "\n");
        } else if (ends_word(**at)) {
            (*at)++;
        } else {
            char *word = read_word(at, store);
            bool is_stream_number = g_ascii_isdigit(word[0]) && (**at == '>' || **at == '<');
            if (count < MAX_WORDS && !is_stream_number && *word != '\n') {
                step.words[count++] = word;
            }
        }
    }
    return step;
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
            if (words[i][0] != '-' && words[i][0] != '+') {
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

static bool has_check_target(char *const *words, bool by_default) {
    bool names_target = false;
    for (int i = 1; words[i]; i++) {
        if (strcmp(words[i], "-n") == 0 || strcmp(words[i], "-i") == 0 ||
            strcmp(words[i], "install") == 0 || strcmp(words[i], "add") == 0) {
            return false;
        }
        bool is_value = strcmp(words[i - 1], "-C") == 0 || strcmp(words[i - 1], "-f") == 0;
        if (words[i][0] == '-' || is_value || strchr(words[i], '=') ||
            g_ascii_isdigit(words[i][0]) || words[i][0] == '$') {
            continue;
        }
        g_autofree char *stem = g_strndup(words[i], strcspn(words[i], ":"));
        if (g_strv_contains(TARGETS, stem)) {
            return true;
        }
        names_target = true;
    }
    return by_default && !names_target;
}

static bool is_check(char *const *words) {
    for (int i = 1; words[i]; i++) {
        if (g_strv_contains(DRY_OPTIONS, words[i])) {
            return false;
        }
    }
    /* A project's ./test is a check; the shell's own `test` is not. */
    return (match(words, CHECKS) && strcmp(words[0], "test") != 0 &&
            !g_str_has_suffix(words[0], "bin/test")) ||
           (match(words, BUILDERS) && has_check_target(words, true)) ||
           (match(words, TASK_RUNNERS) && has_check_target(words, false));
}

static bool is_edit(char *const *words) {
    bool is_sed = strcmp(words[0], "sed") == 0;
    bool is_tee = strcmp(words[0], "tee") == 0;
    for (int i = 1; words[i]; i++) {
        if ((is_sed &&
             (g_str_has_prefix(words[i], "-i") || g_str_has_prefix(words[i], "--in-place"))) ||
            (is_tee && words[i][0] != '-' && is_lasting(words[i]))) {
            return true;
        }
    }
    return match(words, EDITORS);
}

ShellMeaning shell_read(const char *command) {
    if (strnlen(command, MAX_COMMAND_BYTES) == MAX_COMMAND_BYTES) {
        return (ShellMeaning){.changes_files = true};
    }
    GStringChunk *store = g_string_chunk_new(256);
    ShellMeaning meaning = {0};
    bool others_can_fail = false;
    bool may_be_skipped = false;
    bool has_check = false;
    while (*command) {
        Step step = read_step(&command, store);
        char *const *words = unwrap(step.words);
        if (words[0] && is_check(words)) {
            meaning.success_is_check = has_check = !may_be_skipped;
        } else if (step.writes_file || (words[0] && is_edit(words))) {
            meaning.changes_files = true;
            meaning.success_is_check = false;
            others_can_fail = true;
        } else {
            others_can_fail |= words[0] && !match(words, PREPARATIONS);
        }
        /* Only "&&" hands a status on. */
        if (step.joint != JOINT_AND && step.joint != JOINT_END) {
            meaning.success_is_check = has_check = others_can_fail = false;
            may_be_skipped = step.joint == JOINT_OR;
        }
    }
    meaning.failure_is_check = has_check && !others_can_fail;
    g_string_chunk_free(store);
    return meaning;
}
