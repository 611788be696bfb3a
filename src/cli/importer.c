#include "cli/importer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ipc/fields.h"
#include "ipc/text.h"

#define BAR_CELLS 20
#define NAME_BYTES 40

static void show_progress(json_object *report, Hearing *hearing) {
    if (!isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0) {
        return;
    }
    double share = json_object_get_double(peek(report, "progress"));
    char name[NAME_BYTES];
    text_fit(name, sizeof name, peek_text(report, "name"));
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < BAR_CELLS; i++) {
        g_string_append(bar, i < share * BAR_CELLS ? "█" : "░");
    }
    fprintf(stderr, "\r%s %3.0f%% %s\033[K", bar->str, share * 100, name);
    hearing->shows_progress = true;
}

static void clear_progress(Hearing *hearing) {
    if (hearing->shows_progress) {
        fputs("\r\033[K", stderr);
        hearing->shows_progress = false;
    }
}

static const char *text_at(json_object *list, size_t index) {
    return json_object_get_string(json_object_array_get_idx(list, index));
}

static void tell_imported(json_object *report) {
    const char *id = peek_text(report, "imported");
    const char *name = peek_text(report, "name");
    json_object *warnings = peek(report, "warnings");
    int clips = peek_int(report, "clips");
    if (g_str_equal(peek_text(report, "outcome"), "up_to_date")) {
        cli_print_marked(MARK_GOOD, id, _(": %s is up to date"), name);
    } else {
        cli_print_marked(
            MARK_GOOD, id,
            ngettext(": imported %s, with %d clip", ": imported %s, with %d clips", clips), name,
            clips);
    }
    fflush(stdout);
    for (size_t i = 0; i < peek_length(warnings); i++) {
        cli_warn("%s: %s", id, text_at(warnings, i));
    }
}

static void append_word(GString *words, const char *word) {
    g_string_append_printf(words, "%s%s", words->len ? ", " : "", word);
}

/* `stand_in` is NULL for the roles that nothing stands in for. */
static void tell_missing(json_object *stand_ins, const char *stand_in) {
    g_autoptr(GString) missing = g_string_new(NULL);
    json_object_iter each;
    json_object_object_foreachC(stand_ins, each) {
        if (g_strcmp0(json_object_get_string(each.val), stand_in) == 0) {
            append_word(missing, each.key);
        }
    }
    if (missing->len > 0 && stand_in) {
        cli_print(_("  %s stands in for: %s"), stand_in, missing->str);
    } else if (missing->len > 0) {
        cli_print(_("  It does without: %s"), missing->str);
    }
}

static void tell_checked(json_object *report) {
    json_object *warnings = peek(report, "warnings");
    json_object *roles = peek(report, "roles");
    int clips = peek_int(report, "clips");
    cli_print_marked(
        peek_length(warnings) ? MARK_DOUBTFUL : MARK_GOOD, peek_text(report, "checked"),
        ngettext(": %s can be played, with %d clip", ": %s can be played, with %d clips", clips),
        peek_text(report, "name"), clips);
    for (size_t i = 0; i < peek_length(warnings); i++) {
        cli_print_marked(MARK_DOUBTFUL, "  !", " %s", text_at(warnings, i));
    }
    g_autoptr(GString) cast = g_string_new(NULL);
    for (size_t i = 0; i < peek_length(roles); i++) {
        append_word(cast, text_at(roles, i));
    }
    cli_print(_("  It has clips for: %s"), cast->str);
    for (size_t i = 0; i < peek_length(roles); i++) {
        tell_missing(peek(report, "stand_ins"), text_at(roles, i));
    }
    tell_missing(peek(report, "stand_ins"), NULL);
}

static void tell_error(json_object *report) {
    cli_warn("%s", peek_text(report, "error"));
}

static void tell_exported(json_object *report) {
    cli_print(_("The bird is now a Codex pet in %s"), peek_text(report, "exported"));
}

static void hear(json_object *report, Hearing *hearing) {
    static const struct {
        const char *key;
        void (*tell)(json_object *report);
    } KINDS[] = {{"imported", tell_imported},
                 {"checked", tell_checked},
                 {"exported", tell_exported},
                 {"error", tell_error}};
    if (peek(report, "imported") && !hearing->first_id) {
        hearing->first_id = g_strdup(peek_text(report, "imported"));
    }
    if (peek(report, "found") && hearing->found) {
        g_ptr_array_add(hearing->found, json_object_get(report));
    } else if (hearing->as_json) {
        cli_print_json(report);
    } else if (peek(report, "progress")) {
        show_progress(report, hearing);
    } else {
        clear_progress(hearing);
        for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
            if (peek(report, KINDS[i].key)) {
                KINDS[i].tell(report);
            }
        }
    }
    fflush(stdout);
}

static void hear_all(int fd, Hearing *hearing) {
    FILE *lines = fdopen(fd, "r");
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, lines) > 0) {
        g_autoptr(json_object) report = json_tokener_parse(line);
        if (report) {
            hear(report, hearing);
        }
    }
    clear_progress(hearing);
    free(line);
    fclose(lines);
}

static int fail(const char *message, Hearing *hearing) {
    g_autoptr(json_object) report = json_object_new_object();
    put_text(report, "error", message);
    hear(report, hearing);
    return CLI_FAILED;
}

int importer_run(const char *action, char *const *operands, Hearing *hearing) {
    g_autoptr(GError) error = NULL;
    g_autofree char *program = cli_find_program("perch-import", &error);
    if (!program) {
        return fail(error->message, hearing);
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, action, NULL);
    g_strv_builder_addv(builder, (const char **)operands);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    GPid child = 0;
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                                  NULL, &output, NULL, &error)) {
        return fail(error->message, hearing);
    }
    hear_all(output, hearing);
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) {
        return fail(_("the importer was killed; nothing is left half-installed"), hearing);
    }
    return status == 0 ? CLI_DONE : CLI_FAILED;
}
