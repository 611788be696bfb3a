#include "cli/action.h"

#include "cli/cli.h"

static const ActionForm *form_at(const ActionForm *first, size_t stride, int index) {
    return (const void *)((const char *)first + stride * index);
}

int action_choose(const ActionForm *first, size_t stride, int count, char **words) {
    g_autofree const char **names = g_new0(const char *, count + 1);
    int chosen = 0;
    for (int i = 0; i < count; i++) {
        names[i] = form_at(first, stride, i)->name;
        chosen = g_strcmp0(words[0], names[i]) == 0 ? i : chosen;
    }
    if (!cli_check_choice("ACTION", words[0], names)) {
        return -1;
    }
    const ActionForm *form = form_at(first, stride, chosen);
    int operands = words[0] ? (int)g_strv_length(words + 1) : 0;
    if (operands < form->least || operands > form->most) {
        cli_wrong_usage(_("wrong number of arguments after %s"), form->name);
        return -1;
    }
    return chosen;
}
