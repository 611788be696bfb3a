/* Who the user is talking to. */
#include "panel/chat/parts.h"

#include <glib/gi18n.h>

#include "panel/preview.h"

#define FACE_KEY "perch-face"
#define BIRD_SHARE 0.8

typedef struct Face {
    Chat *chat;
    int side;
    GtkWidget *bird;
    GtkWidget *portrait;
    FigureStyle style;
} Face;

/* NULL if no pet that is out does. */
static const PetSettings *wearer_of(const Chat *chat, const char *character) {
    const Snapshot *now = chat->model->now;
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (now->members.has[slot] && !g_strcmp0(now->pets[slot].character, character)) {
            return &now->pets[slot];
        }
    }
    return NULL;
}

const char *character_name(const Chat *chat, const char *character) {
    const PetSettings *pet = wearer_of(chat, character);
    const Outfit *outfit = wardrobe_find(chat->model->wardrobe, character);
    if (pet || outfit) {
        return pet ? pet->name : outfit->name;
    }
    return !character || g_str_equal(character, PACK_BIRD) ? _("Bird") : character;
}

static void show(GtkWidget *widget) {
    Face *face = g_object_get_data(G_OBJECT(widget), FACE_KEY);
    const Model *model = face->chat->model;
    const PetSettings *pet = wearer_of(face->chat, face->chat->character);
    pet = pet ? pet : &model->now->pets[0];
    const Outfit *outfit = wardrobe_find_sound(model->wardrobe, face->chat->character);
    int level = MAX(growth_unlocked_level(&model->now->growth), 1);
    FigureStyle style = {(Look)pet->look, (int)(face->side * BIRD_SHARE), unlocked_stage(level),
                         unlocked_accessory((Accessory)pet->accessory, level)};
    if (style.size != face->style.size || style.look != face->style.look ||
        style.stage != face->style.stage || style.accessory != face->style.accessory) {
        face->style = style;
        preview_set_style(face->bird, style);
    }
    GdkPaintable *portrait = outfit ? GDK_PAINTABLE(outfit->portrait) : NULL;
    if (portrait != gtk_image_get_paintable(GTK_IMAGE(face->portrait))) {
        gtk_image_set_from_paintable(GTK_IMAGE(face->portrait), portrait);
    }
    gtk_widget_set_visible(face->bird, !outfit);
    gtk_widget_set_visible(face->portrait, outfit != NULL);
}

static void show_lively(GtkWidget *widget) {
    const Face *face = g_object_get_data(G_OBJECT(widget), FACE_KEY);
    gboolean animates = false;
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &animates, NULL);
    MotionChoice motion = (MotionChoice)face->chat->model->now->global.reduce_motion;
    animates = motion == MOTION_AS_SYSTEM ? animates : motion == MOTION_FULL;
    show(widget);
    /* A tick goes on while its widget is hidden. */
    preview_set_lively(face->bird, animates && gtk_widget_get_mapped(face->bird));
}

GtkWidget *face_new(Chat *chat, int side, bool is_lively) {
    Face *face = g_new(Face, 1);
    *face = (Face){chat, side, preview_new(LOOK_SUNNY, side, side, side),
                   g_object_new(GTK_TYPE_IMAGE, "pixel-size", side, "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL)};
    GtkWidget *widget = box_of(strip_new(0), face->bird, face->portrait, NULL);
    g_object_set(widget, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, NULL);
    g_object_set_data_full(G_OBJECT(widget), FACE_KEY, face, g_free);
    model_follow(chat->model, widget, is_lively ? show_lively : show);
    if (is_lively) {
        g_signal_connect_after(widget, "map", G_CALLBACK(show_lively), NULL);
        g_signal_connect_after(widget, "unmap", G_CALLBACK(show_lively), NULL);
    }
    return widget;
}
