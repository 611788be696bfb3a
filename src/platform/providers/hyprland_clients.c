/* From Hyprland's lists of monitors and clients to a survey. */
#include "ipc/fields.h"
#include "platform/providers/hyprland.h"
#include "platform/providers/stack.h"

/* The bits of a client's "fullscreen". */
#define MAXIMISED 1
#define FULLSCREEN 2
/* A scale is a whole number of these, but is printed to two places. */
#define SCALE_STEPS 120

enum {
    LAYER_TILED,
    LAYER_FLOATING,
    LAYER_FILLING,
    LAYER_OVER_FILLING,
    LAYERS_IN_WORKSPACE,
};

static float item(json_object *object, const char *name, size_t index) {
    json_object *array = peek(object, name);
    return index < peek_length(array)
               ? (float)json_object_get_int(json_object_array_get_idx(array, index))
               : 0;
}

static uint64_t address_of(json_object *client) {
    return g_ascii_strtoull(peek_text(client, "address"), NULL, 16);
}

/* Addresses are of one heap, and so differ in their low bits. */
static uint32_t id_of(json_object *client) {
    return (uint32_t)(address_of(client) / 8 % G_MAXINT32) + 1;
}

uint64_t hyprland_address_of(json_object *clients, uint32_t id) {
    for (size_t i = 0; i < peek_length(clients); i++) {
        json_object *client = json_object_array_get_idx(clients, i);
        if (id_of(client) == id) {
            return address_of(client);
        }
    }
    return 0;
}

/* Older versions give a boolean, and tell the two kinds apart by "fullscreenMode". */
static int filling_of(json_object *client) {
    int filling = peek_int(client, "fullscreen");
    if (filling && json_object_is_type(peek(client, "fullscreen"), json_type_boolean)) {
        return peek_int(client, "fullscreenMode") ? MAXIMISED : FULLSCREEN;
    }
    return filling;
}

static int layer_of(json_object *client) {
    if (filling_of(client)) {
        return LAYER_FILLING;
    }
    if (!peek_int(client, "floating")) {
        return LAYER_TILED;
    }
    return peek_int(client, "pinned") || peek_int(client, "overFullscreen") ? LAYER_OVER_FILLING
                                                                            : LAYER_FLOATING;
}

static bool is_shown_as(json_object *monitors, const char *role, json_object *client) {
    int workspace = peek_int(peek(client, "workspace"), "id");
    for (size_t i = 0; workspace != 0 && i < peek_length(monitors); i++) {
        if (peek_int(peek(json_object_array_get_idx(monitors, i), role), "id") == workspace) {
            return true;
        }
    }
    return false;
}

static StackedWindow describe(json_object *client, json_object *monitors,
                              const HyprlandNews *news) {
    Point at = {item(client, "at", 0), item(client, "at", 1)};
    uint64_t address = address_of(client);
    bool is_special = is_shown_as(monitors, "specialWorkspace", client);
    bool is_in_view =
        !peek_int(client, "hidden") && (is_special || peek_int(client, "pinned") ||
                                        is_shown_as(monitors, "activeWorkspace", client));
    DeskWindow window = {
        .id = id_of(client),
        .frame = {at.x, at.y, at.x + item(client, "size", 0), at.y + item(client, "size", 1)},
        .is_focused = news->knows_focus ? news->focus == address
                                        : is_in_view && peek_int(client, "focusHistoryID") == 0,
        .is_fullscreen = filling_of(client) & FULLSCREEN,
        .pid = MAX(peek_int(client, "pid"), 0),
        .programs = {program_key_of(peek_text(client, "class")),
                     program_key_of(peek_text(client, "initialClass"))},
    };
    for (int i = 0; i < HYPRLAND_MAX_URGENT; i++) {
        window.wants_attention |= news->urgent[i] == address;
    }
    return (StackedWindow){{window, is_in_view},
                           layer_of(client) + (is_special ? LAYERS_IN_WORKSPACE : 0)};
}

/* A monitor's size is in its own pixels, before it is turned. */
static Box work_area_of(json_object *monitor) {
    float scale =
        roundf((float)json_object_get_double(peek(monitor, "scale")) * SCALE_STEPS) / SCALE_STEPS;
    bool is_on_its_side = peek_int(monitor, "transform") % 2;
    Point at = {(float)peek_int(monitor, "x"), (float)peek_int(monitor, "y")};
    float width = roundf((float)peek_int(monitor, is_on_its_side ? "height" : "width") / scale);
    float height = roundf((float)peek_int(monitor, is_on_its_side ? "width" : "height") / scale);
    return (Box){at.x + item(monitor, "reserved", 0), at.y + item(monitor, "reserved", 1),
                 at.x + width - item(monitor, "reserved", 2),
                 at.y + height - item(monitor, "reserved", 3)};
}

/* Within a layer, clients are listed bottom to top. */
bool hyprland_read(json_object *monitors, json_object *clients, const HyprlandNews *news,
                   Survey *survey) {
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(StackedWindow));
    for (size_t i = 0; i < peek_length(clients); i++) {
        json_object *client = json_object_array_get_idx(clients, i);
        if (!address_of(client)) {
            return false;
        }
        if (peek_int(client, "mapped")) {
            StackedWindow window = describe(client, monitors, news);
            g_array_append_val(stack, window);
        }
    }
    stack_into_survey(stack, survey);
    survey->work_area_count = (int)MIN(peek_length(monitors), DESK_MAX_SCREENS);
    for (int i = 0; i < survey->work_area_count; i++) {
        survey->work_areas[i] = work_area_of(json_object_array_get_idx(monitors, i));
    }
    return monitors && clients;
}
