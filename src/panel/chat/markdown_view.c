#include "panel/chat/markdown_view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "panel/chat/markdown.h"
#include "panel/widgets.h"

#define VIEW_KEY "perch-markdown"
#define BODY_KEY "perch-body"
#define TEXT_KEY "perch-text"
#define PART_BYTES 32000
#define LIST_INDENT 26
#define CODE_LINE_BYTES 1000
#define COPIED_SHOWS_MS 1200
/* GTK finds a label's least width by wrapping it to that, which is slow when it is one letter. */
#define LONG_TEXT_BYTES 80
#define LEAST_WIDTH_CHARACTERS 16
#define CELL_WIDTH_CHARACTERS 32

typedef struct View {
    bool is_plain;
    size_t room;
    char *source;
    GPtrArray *blocks;
    GPtrArray *rows; /* A widget for each. */
    GtkWidget *more;
} View;

typedef struct Copier {
    const char *(*text_of)(void *owner);
    void *owner;
} Copier;

static gboolean forget_copy(void *button) {
    gtk_button_set_icon_name(button, "edit-copy-symbolic");
    return G_SOURCE_REMOVE;
}

static void on_copy(GtkWidget *button, const Copier *copier) {
    gdk_clipboard_set_text(gtk_widget_get_clipboard(button), copier->text_of(copier->owner));
    gtk_button_set_icon_name(GTK_BUTTON(button), "object-select-symbolic");
    g_timeout_add_full(G_PRIORITY_DEFAULT, COPIED_SHOWS_MS, forget_copy, g_object_ref(button),
                       g_object_unref);
}

GtkWidget *copy_button_new(const char *name, const char *(*text_of)(void *owner), void *owner) {
    GtkWidget *button = icon_button_new("edit-copy-symbolic", name);
    Copier *copier = g_memdup2(&(Copier){text_of, owner}, sizeof(Copier));
    gtk_widget_add_css_class(button, "small");
    g_object_set_data_full(G_OBJECT(button), TEXT_KEY, copier, g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_copy), copier);
    return button;
}

static GtkSizeRequestMode height_for_width(GtkWidget *bin G_GNUC_UNUSED) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure_bin(GtkWidget *bin, GtkOrientation orientation, int for_size, int *least,
                        int *natural, int *least_baseline G_GNUC_UNUSED,
                        int *natural_baseline G_GNUC_UNUSED) {
    gtk_widget_measure(gtk_widget_get_first_child(bin), orientation,
                       orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, least, natural,
                       NULL, NULL);
}

static void allocate_bin(GtkWidget *bin, int width, int height, int baseline G_GNUC_UNUSED) {
    gtk_widget_allocate(gtk_widget_get_first_child(bin), width, height, -1, NULL);
}

GtkWidget *wrapping_bin_new(GtkWidget *child) {
    GtkWidget *bin = g_object_new(ADW_TYPE_BIN, "child", child, NULL);
    gtk_widget_set_layout_manager(
        bin, gtk_custom_layout_new(height_for_width, measure_bin, allocate_bin));
    g_object_bind_property(child, "visible", bin, "visible", G_BINDING_SYNC_CREATE);
    return bin;
}

static void add_run(PangoAttrList *list, unsigned style, size_t start, size_t end) {
    PangoAttribute *attributes[] = {
        style & STYLE_BOLD ? pango_attr_weight_new(PANGO_WEIGHT_BOLD) : NULL,
        style & STYLE_ITALIC ? pango_attr_style_new(PANGO_STYLE_ITALIC) : NULL,
        style & STYLE_CODE ? pango_attr_family_new("monospace") : NULL,
        style & STYLE_CODE ? pango_attr_background_new(0x8000, 0x8000, 0x8000) : NULL,
        style & STYLE_CODE ? pango_attr_background_alpha_new(0x2C00) : NULL,
        style & STYLE_ADDRESS ? pango_attr_foreground_alpha_new(0xB000) : NULL,
        style & STYLE_TITLE ? pango_attr_scale_new(1.4) : NULL,
        style & STYLE_HEADING ? pango_attr_scale_new(1.2) : NULL,
        style & STYLE_GAP ? pango_attr_scale_new(0.45) : NULL,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        if (attributes[i]) {
            attributes[i]->start_index = start;
            attributes[i]->end_index = end;
            pango_attr_list_insert(list, attributes[i]);
        }
    }
}

static void set_styled(GtkWidget *label, const Block *block, size_t from, size_t length) {
    g_autofree char *text = g_strndup(block->text->str + from, length);
    g_autoptr(PangoAttrList) list = pango_attr_list_new();
    const char *styles = block->styles->str + from;
    pango_attr_list_insert(list, pango_attr_insert_hyphens_new(false));
    for (size_t start = 0, end = 1; end <= length; end++) {
        if (end == length || styles[end] != styles[start]) {
            add_run(list, (unsigned char)styles[start], start, end);
            start = end;
        }
    }
    g_object_set(label, "label", text, "attributes", list, "width-chars",
                 length > LONG_TEXT_BYTES ? LEAST_WIDTH_CHARACTERS : -1, NULL);
}

static GtkWidget *text_new(bool wraps) {
    return g_object_new(GTK_TYPE_LABEL, "selectable", true, "wrap", wraps, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "xalign", 0.0F, "yalign", 0.0F, NULL);
}

static void fill_prose(GtkWidget *label, const Block *block) {
    set_styled(label, block, 0, block->text->len);
}

static const char *code_of(void *label) {
    return g_object_get_data(label, TEXT_KEY);
}

/* A line has to end somewhere, or its width overflows Pango's units. */
static void fill_code(GtkWidget *label, const Block *block) {
    g_autoptr(GString) shown = g_string_new(NULL);
    int column = 0;
    for (const char *at = block->text->str; *at; at++) {
        column = *at == '\n' ? 0 : column + 1;
        if (column > CODE_LINE_BYTES && (*at & 0xC0) != 0x80) {
            g_string_append_c(shown, '\n');
            column = 0;
        }
        g_string_append_c(shown, *at);
    }
    gtk_label_set_text(GTK_LABEL(label), shown->str);
    g_object_set_data_full(G_OBJECT(label), TEXT_KEY, g_strdup(block->text->str), g_free);
}

static void fill_cell(GtkGrid *grid, const Block *block, const char *start, const char *end,
                      int column, int row) {
    GtkWidget *cell = gtk_grid_get_child_at(grid, column, row);
    if (!cell) {
        cell = text_new(true);
        widget_set_class(cell, "head", row == 0);
        gtk_grid_attach(grid, cell, column, row, 1, 1);
    }
    start = MIN(start + strspn(start, " "), end);
    while (end > start && end[-1] == ' ') {
        end--;
    }
    set_styled(cell, block, start - block->text->str, end - start);
    /* Its width is fixed, since a scrolled window takes its height from its least width. */
    int width =
        g_utf8_strlen(start, end - start) > CELL_WIDTH_CHARACTERS ? CELL_WIDTH_CHARACTERS : -1;
    g_object_set(cell, "wrap", width > 0, "width-chars", width, "max-width-chars", width, NULL);
}

static void fill_table(GtkWidget *grid, const Block *block) {
    const char *text = block->text->str;
    const char *at = text;
    for (int row = 0; *at; row++, at += *at == '\n') {
        at += *at == '|';
        for (int column = 0; *at && *at != '\n'; column++, at += *at == '|') {
            const char *start = at;
            while (*at && *at != '\n' &&
                   (*at != '|' || block->styles->str[at - text] & STYLE_CODE)) {
                at++;
            }
            if (row != 1) {
                fill_cell(GTK_GRID(grid), block, start, at, column, row);
            }
        }
    }
}

static GtkWidget *sideways_new(GtkWidget *child) {
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", false,
                                       "vscroll-policy", GTK_SCROLL_NATURAL, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vscrollbar-policy",
                        GTK_POLICY_NEVER, NULL);
}

/* Each of these returns the whole, and gives the part that is filled as `body`. */

static GtkWidget *prose_new(const Block *block G_GNUC_UNUSED, GtkWidget **body) {
    return *body = text_new(true);
}

static GtkWidget *code_new(const Block *block, GtkWidget **body) {
    GtkWidget *card = column_new(0);
    GtkWidget *head = g_object_new(GTK_TYPE_BOX, CLASSES("code-head"), NULL);
    *body = text_new(false);
    GtkWidget *copy = copy_button_new(_("Copy Code"), code_of, *body);
    gtk_widget_set_sensitive(copy, !block->is_cut);
    gtk_box_append(GTK_BOX(head),
                   g_object_new(GTK_TYPE_LABEL, "label", block->language, "hexpand", true, "xalign",
                                0.0F, CLASSES("caption", "dim-label"), NULL));
    gtk_box_append(GTK_BOX(head), copy);
    gtk_widget_add_css_class(*body, "monospace");
    gtk_widget_add_css_class(card, "code");
    gtk_box_append(GTK_BOX(card), head);
    gtk_box_append(GTK_BOX(card), sideways_new(*body));
    return card;
}

static GtkWidget *table_new(const Block *block G_GNUC_UNUSED, GtkWidget **body) {
    *body = g_object_new(GTK_TYPE_GRID, CLASSES("table"), NULL);
    return sideways_new(*body);
}

static GtkWidget *rule_new(const Block *block G_GNUC_UNUSED, GtkWidget **body) {
    return *body = g_object_new(GTK_TYPE_SEPARATOR, "margin-top", 6, "margin-bottom", 6, NULL);
}

static const struct {
    GtkWidget *(*make)(const Block *block, GtkWidget **body);
    void (*fill)(GtkWidget *body, const Block *block);
} KINDS[] = {
    [BLOCK_PROSE] = {prose_new, fill_prose},
    [BLOCK_CODE] = {code_new, fill_code},
    [BLOCK_TABLE] = {table_new, fill_table},
    [BLOCK_RULE] = {rule_new, NULL},
};

static GtkWidget *row_new(const Block *block) {
    GtkWidget *body = NULL;
    GtkWidget *row = KINDS[block->kind].make(block, &body);
    if (block->lists) {
        GtkWidget *item = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(item),
                       g_object_new(GTK_TYPE_LABEL, "label", block->label, "xalign", 1.0F, "yalign",
                                    0.0F, "width-request", block->lists * LIST_INDENT - 6, NULL));
        gtk_widget_set_hexpand(row, true);
        gtk_box_append(GTK_BOX(item), wrapping_bin_new(row));
        row = item;
    }
    for (int i = 0; i < block->quotes; i++) {
        row = g_object_new(ADW_TYPE_BIN, "child", row, CLASSES("quote"), NULL);
    }
    g_object_set_data(G_OBJECT(row), BODY_KEY, body);
    return row;
}

static void render(GtkWidget *widget) {
    View *view = g_object_get_data(G_OBJECT(widget), VIEW_KEY);
    bool is_cut = false;
    g_autofree char *valid = g_utf8_make_valid(view->source, -1);
    g_autoptr(GPtrArray) before = view->blocks;
    GPtrArray *blocks = view->blocks = markdown_parse(valid, view->is_plain, view->room, &is_cut);
    guint kept = 0;
    while (kept < MIN(before->len, blocks->len) &&
           block_is_like(before->pdata[kept], blocks->pdata[kept])) {
        kept++;
    }
    while (view->rows->len > kept) {
        gtk_box_remove(GTK_BOX(widget), g_ptr_array_steal_index(view->rows, view->rows->len - 1));
    }
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        const Block *old = i < kept ? before->pdata[i] : NULL;
        if (!old) {
            g_ptr_array_add(view->rows, row_new(block));
            gtk_widget_insert_before(view->rows->pdata[i], widget, view->more);
        }
        bool is_same = old && g_string_equal(old->text, block->text) &&
                       g_string_equal(old->styles, block->styles);
        if (!is_same && KINDS[block->kind].fill) {
            KINDS[block->kind].fill(g_object_get_data(view->rows->pdata[i], BODY_KEY), block);
        }
    }
    gtk_widget_set_visible(view->more, is_cut);
    gtk_widget_set_visible(widget, blocks->len > 0 || is_cut);
}

static void show_more(GtkWidget *widget) {
    ((View *)g_object_get_data(G_OBJECT(widget), VIEW_KEY))->room += PART_BYTES;
    render(widget);
}

static void view_free(void *data) {
    View *view = data;
    g_free(view->source);
    g_ptr_array_unref(view->blocks);
    g_ptr_array_unref(view->rows);
    g_free(view);
}

GtkWidget *markdown_view_new(bool is_plain) {
    GtkWidget *widget = column_new(is_plain ? 0 : 7);
    View *view = g_new(View, 1);
    *view = (View){is_plain, PART_BYTES, NULL, g_ptr_array_new(), g_ptr_array_new()};
    view->more = g_object_new(GTK_TYPE_BUTTON, "label", _("Show More"), "halign", GTK_ALIGN_START,
                              "visible", false, NULL);
    gtk_box_append(GTK_BOX(widget), view->more);
    g_signal_connect_swapped(view->more, "clicked", G_CALLBACK(show_more), widget);
    g_object_set_data_full(G_OBJECT(widget), VIEW_KEY, view, view_free);
    return widget;
}

void markdown_view_set(GtkWidget *widget, const char *source) {
    View *view = g_object_get_data(G_OBJECT(widget), VIEW_KEY);
    if (g_strcmp0(source, view->source) != 0) {
        g_free(view->source);
        view->source = g_strdup(source);
        render(widget);
    }
}
