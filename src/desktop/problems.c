/* Telling the user what has gone wrong. */
#include "desktop/app.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "ipc/text.h"

void app_warn(const char *problem) {
    g_autofree char *visible = text_make_visible(problem);
    fprintf(stderr, "perch: %s\n", visible);
}

void app_announce(App *app, const char *problem) {
    app_warn(problem);
    TELL(app, STIMULUS_SAY, NO_SLOT, .text = problem);
}

void app_note_save(App *app, char **problem, char *fault) {
    g_autofree char *known = *problem;
    *problem = fault;
    if (g_strcmp0(known, fault) == 0) {
        return;
    }
    if (fault) {
        app_warn(fault);
    }
    loop_changed(app);
}

void app_announce_new(App *app, const GPtrArray *problems, const GPtrArray *known) {
    const char *first = NULL;
    int others = 0;
    for (guint i = 0; i < problems->len; i++) {
        if (!known || !g_ptr_array_find_with_equal_func((GPtrArray *)known, problems->pdata[i],
                                                        g_str_equal, NULL)) {
            app_warn(problems->pdata[i]);
            others += first != NULL;
            first = first ? first : problems->pdata[i];
        }
    }
    g_autofree char *several =
        others > 0 ? g_strdup_printf(_("%s\nAnd %d more: see `perch status`"), first, others)
                   : NULL;
    if (first) {
        TELL(app, STIMULUS_SAY, NO_SLOT, .text = several ? several : first);
    }
}
