/* From sway's tree of containers to a survey. */
#include "ipc/fields.h"
#include "platform/providers/stack.h"
#include "platform/providers/sway.h"

enum {
    LAYER_TILED,
    LAYER_FLOATING,
    LAYER_FULLSCREEN,
};

typedef struct Branch {
    json_object *node;
    int layer;
    int title_rows;
} Branch;

static bool is(json_object *node, const char *name, const char *value) {
    return strcmp(peek_text(node, name), value) == 0;
}

static Box box_of(json_object *node, const char *name) {
    json_object *rect = peek(node, name);
    Point at = {(float)peek_int(rect, "x"), (float)peek_int(rect, "y")};
    return (Box){at.x, at.y, at.x + (float)peek_int(rect, "width"),
                 at.y + (float)peek_int(rect, "height")};
}

static StackedWindow describe(Branch view) {
    json_object *node = view.node;
    json_object *x11 = peek(node, "window_properties");
    Box rect = box_of(node, "rect"); /* With borders, but below the title bar. */
    Box content = box_of(node, "window_rect");
    float title = box_height(box_of(node, "deco_rect")) * (float)view.title_rows;
    DeskWindow window = {
        .id = (uint32_t)peek_int(node, "id"),
        .frame = {rect.left, rect.top - title, rect.right, rect.bottom},
        .is_focused = peek_int(node, "focused"),
        .is_fullscreen = view.layer == LAYER_FULLSCREEN,
        .wants_attention = peek_int(node, "urgent"),
        .pid = peek_int(node, "pid"),
        .programs = {program_key_of(x11 ? peek_text(x11, "instance") : peek_text(node, "app_id")),
                     program_key_of(peek_text(x11, "class"))},
        .trim = {content.left, title + content.top, fmaxf(box_width(rect) - content.right, 0),
                 fmaxf(box_height(rect) - content.bottom, 0)},
    };
    return (StackedWindow){{window, peek_int(node, "visible")}, view.layer};
}

/* Last first, as they are taken from the end. */
static void add_children(GArray *branches, json_object *children, int layer, bool are_stacked) {
    int count = (int)peek_length(children);
    for (int i = count - 1; i >= 0; i--) {
        json_object *child = json_object_array_get_idx(children, i);
        /* Every workspace claims to be fullscreen. */
        bool is_fullscreen = peek_int(child, "fullscreen_mode") && !is(child, "type", "workspace");
        Branch branch = {child, is_fullscreen ? LAYER_FULLSCREEN : layer, are_stacked ? count : 1};
        g_array_append_val(branches, branch);
    }
}

/* Bars do not line all four sides, so the narrowest margin is the user's gap. */
static Box without_gaps(Box workspace, Box output) {
    float gap = fminf(fminf(workspace.left - output.left, output.right - workspace.right),
                      fminf(workspace.top - output.top, output.bottom - workspace.bottom));
    return box_grow(workspace, gap);
}

static void add_work_area(json_object *output, Survey *survey) {
    json_object *workspaces = peek(output, "nodes");
    for (size_t i = 0; i < peek_length(workspaces); i++) {
        json_object *workspace = json_object_array_get_idx(workspaces, i);
        if (is(workspace, "name", peek_text(output, "current_workspace")) &&
            survey->work_area_count < DESK_MAX_SCREENS) {
            survey->work_areas[survey->work_area_count++] =
                without_gaps(box_of(workspace, "rect"), box_of(output, "rect"));
        }
    }
}

bool sway_read_tree(json_object *root, Survey *survey) {
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(StackedWindow));
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(Branch));
    survey->work_area_count = 0;
    add_children(branches, peek(root, "nodes"), LAYER_TILED, false);
    while (branches->len > 0) {
        Branch branch = g_array_index(branches, Branch, branches->len - 1);
        json_object *node = branch.node;
        g_array_set_size(branches, branches->len - 1);
        if (is(node, "type", "output")) {
            add_work_area(node, survey);
        } else if (peek(node, "visible") && peek_int(node, "id") > 0) {
            StackedWindow window = describe(branch);
            g_array_append_val(stack, window);
        }
        add_children(branches, peek(node, "floating_nodes"), LAYER_FLOATING, false);
        add_children(branches, peek(node, "nodes"), branch.layer, is(node, "layout", "stacked"));
    }
    stack_into_survey(stack, survey);
    return is(root, "type", "root");
}
