#include "layout/parts.h"

#include <glib/gi18n.h>

#include "layout/built_parts.h"

#define PARTS_ERROR g_quark_from_static_string("perch-parts")

static const struct {
    bool is_built;
    const char *absence;
    const char *names[6];
} PARTS[] = {
    {PERCH_HAS_X11, N_("this Perch was built without X11"), {"x11"}},
    {PERCH_HAS_WAYLAND, N_("this Perch was built without Wayland"), {"wayland"}},
    {PERCH_HAS_GPU, N_("this Perch was built without the gpu renderer"), {"gpu-renderer.so"}},
    {PERCH_HAS_PANEL, N_("this Perch was built without its windows"), {"perch-panel"}},
    {PERCH_HAS_IMPORT, N_("this Perch was built without the importer"), {"perch-import"}},
    {PERCH_HAS_VIDEO, N_("this Perch was built without video"), {"vp9-decoder.so"}},
    {PERCH_HAS_NET, N_("this Perch was built without the network"), {"weather", "music"}},
    {PERCH_HAS_CHAT,
     N_("this Perch was built without chat"),
     {"chat", "ask", "file_interpret", "vision", "proactive"}},
    {PERCH_HAS_SPEECH, N_("this Perch was built without speech"), {"voice"}},
};

const char *parts_why_absent(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        if (!PARTS[i].is_built && g_strv_contains(PARTS[i].names, name)) {
            return _(PARTS[i].absence);
        }
    }
    return NULL;
}

bool parts_require(const char *name, GError **error) {
    const char *absence = parts_why_absent(name);
    if (absence) {
        g_set_error_literal(error, PARTS_ERROR, 0, absence);
    }
    return !absence;
}
