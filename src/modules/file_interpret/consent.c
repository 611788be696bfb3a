#include "modules/file_interpret/consent.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

#define NOTICES_ON_CARD 6

char *files_names(json_object *files) {
    json_object *attachments = peek(files, "attachments");
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < peek_length(attachments); i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? " · " : "",
                               peek_text(json_object_array_get_idx(attachments, i), "name"));
    }
    return g_string_free(names, false);
}

char *files_notices(json_object *files, size_t most) {
    json_object *notices = peek(files, "notices");
    size_t count = peek_length(notices);
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, most); i++) {
        g_string_append_printf(lines, "%s\n",
                               json_object_get_string(json_object_array_get_idx(notices, i)));
    }
    if (count > most) {
        g_string_append_printf(lines, _("And %d more like these, which the chat will list."),
                               (int)(count - most));
    }
    return g_string_free(lines, false);
}

int consent_ask(ModuleHost *host, Prompt prompt, json_object *files, const Plan *plan,
                const ChatServer *server) {
    int count = (int)peek_length(peek(files, "attachments"));
    int characters = peek_int(files, "characters");
    int requests = plan_requests(plan);
    g_autofree char *title = count == 1
                                 ? g_strdup(_("Send this file for a summary?"))
                                 : g_strdup_printf(_("Send these %d files for a summary?"), count);
    g_autofree char *size =
        g_strdup_printf(ngettext("%'d character", "%'d characters", characters), characters);
    g_autofree char *cost =
        g_strdup_printf(ngettext("%d request", "%d requests", requests), requests);
    g_autofree char *detail = g_strjoin(" · ", size, cost, NULL);
    g_autofree char *where = g_strdup_printf(_("Goes to %s"), server->destination);
    g_autofree char *names = files_names(files);
    g_autofree char *facts = g_strjoin("\n", names, where, NULL);
    g_autofree char *warnings = files_notices(files, NOTICES_ON_CARD);
    prompt.title = title;
    prompt.detail = detail;
    prompt.facts = facts;
    prompt.warnings = warnings;
    prompt.answers[ANSWER_NO] = _("Not Now");
    prompt.answers[ANSWER_YES] = _("Send");
    return host->prompt(host, &prompt);
}
