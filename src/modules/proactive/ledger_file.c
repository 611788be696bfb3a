#include "modules/proactive/ledger_file.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define LAST_SECOND 1e11

static bool read_ledger(const Document *document, Ledger *ledger) {
    g_autoptr(json_object) stored = document_get_all(document);
    double seconds = 0;
    bool is_sound =
        ipc_field_int(stored, "day", IPC_REQUIRED, 1, G_MAXINT, &ledger->day, NULL) &&
        ipc_field_int(stored, "set_back_to", IPC_OPTIONAL, 0, G_MAXINT, &ledger->set_back_to,
                      NULL) &&
        ipc_field_int(stored, "count", IPC_REQUIRED, 0, G_MAXSHORT, &ledger->count, NULL) &&
        ipc_field_int(stored, "failures", IPC_REQUIRED, 0, G_MAXSHORT, &ledger->failures, NULL) &&
        ipc_field_number(stored, "tried_at", IPC_REQUIRED, 0, LAST_SECOND, &seconds, NULL);
    ledger->tried_at = SECONDS(seconds);
    text_fit(ledger->cause, sizeof ledger->cause, peek_text(stored, "cause"));
    return is_sound;
}

bool ledger_load(Ledger *ledger, Day today) {
    g_autofree char *path = file_path_of(FILE_LEDGER);
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) file = stored_file_read(path, &damage);
    g_autoptr(Document) file_or_copy = stored_file_peek(path);
    *ledger = (Ledger){today};
    if (!damage && (!stored_file_exists(path) || read_ledger(file_or_copy, ledger))) {
        return true;
    }
    *ledger = (Ledger){today, .failures = FAILURES_THAT_STOP};
    g_autofree char *cause = g_strdup_printf(_("The day’s count in %s could not be read."), path);
    text_fit(ledger->cause, sizeof ledger->cause, cause);
    return false;
}

static void write_ledger(Document *document, const void *data) {
    const Ledger *ledger = data;
    g_autoptr(json_object) fields = json_object_new_object();
    put_int(fields, "day", ledger->day);
    put_int(fields, "set_back_to", ledger->set_back_to);
    put_int(fields, "count", ledger->count);
    put_int(fields, "failures", ledger->failures);
    put_int(fields, "tried_at", ledger->tried_at / SECONDS(1));
    put_text(fields, "cause", ledger->cause);
    json_object_object_foreach(fields, name, value) {
        document_set(document, name, ipc_format(value));
    }
}

bool ledger_save(const Ledger *ledger, GError **error) {
    g_autofree char *path = file_path_of(FILE_LEDGER);
    g_autofree char *kept_at = NULL;
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) file = stored_file_read(path, &damage);
    return (!damage || stored_file_move_aside(path, &kept_at, error)) &&
           stored_file_edit(path, write_ledger, ledger, error);
}
