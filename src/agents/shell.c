#include "agents/shell.h"

#include <glib.h>
#include <string.h>

#include "agents/programs.h"

/* Longer commands are scripts with files inside, and prove nothing. */
#define MAX_COMMAND_BYTES 65536
#define MAX_WORDS 64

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

static void read_redirection(const char **at, GStringChunk *store, Step *step) {
    const char *start = *at;
    *at += strspn(*at, "&<>");
    bool copies_stream = (*at)[-1] == '&';
    *at += strspn(*at, " \t");
    const char *target = read_word(at, store);
    step->writes_file |= *start != '<' && !copies_stream && path_is_lasting(target);
    if (g_str_has_prefix(start, "<<") && start[2] != '<') {
        /* A here document is not commands, and whatever comes after it may change anything. */
        g_autofree char *end_line = g_strconcat("\n", target + (target[0] == '-'), "\n", NULL);
        const char *end = strstr(*at, end_line);
        bool goes_on = end && end[strlen(end_line)] != '\0';
        step->writes_file |= goes_on || memchr(*at, '>', strcspn(*at, "\n"));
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

ShellMeaning shell_read(const char *command) {
    if (strnlen(command, MAX_COMMAND_BYTES) == MAX_COMMAND_BYTES) {
        return (ShellMeaning){.changes_files = true};
    }
    GStringChunk *store = g_string_chunk_new(256);
    ShellMeaning meaning = {0};
    bool others_can_fail = false;
    bool may_be_skipped = false;
    bool has_groups = strpbrk(command, "({") != NULL;
    while (*command) {
        Step step = read_step(&command, store);
        ProgramMeaning program = program_read(step.words);
        if (program.check && !may_be_skipped) {
            meaning.success_proves |= program.check;
            meaning.last_check = program.check;
        } else if (!program.check && (step.writes_file || program.changes_files)) {
            meaning.changes_files = true;
            meaning.success_proves = 0;
        }
        if (program.merged_branch && !may_be_skipped) {
            g_strlcpy(meaning.merged_branch, program.merged_branch, sizeof meaning.merged_branch);
        }
        others_can_fail |= program.can_fail && !program.check;
        /* Only "&&" hands a status on. */
        if (step.joint != JOINT_AND && step.joint != JOINT_END) {
            meaning.success_proves = meaning.last_check = 0;
            meaning.merged_branch[0] = '\0';
            others_can_fail = false;
            may_be_skipped = step.joint == JOINT_OR || (may_be_skipped && has_groups);
        }
    }
    if (meaning.last_check) {
        meaning.failure_means = others_can_fail ? CHECK_DOUBTFUL : CHECK_FAILED;
    }
    g_string_chunk_free(store);
    return meaning;
}
