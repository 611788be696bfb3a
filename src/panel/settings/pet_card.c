/* The top of the Pet page: the pet as it looks now, and what its card says. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "panel/pack_preview.h"
#include "panel/preview.h"
#include "store/growth_file.h"

#define CARD_KEY "perch-card"
/* Up to this size the preview is life-size. Above it, it grows by a share, so that it fits. */
#define LIFE_SIZE_LIMIT 96
#define GROWTH_SHARE 0.2
#define PREVIEW_WIDTH 170
#define PREVIEW_HEIGHT 176

static const char *const TALLY_TITLES[] = {N_("Day streak"), N_("Turns"), N_("Verified"),
                                           N_("Applied")};
static const char *const AGES[STAGE_COUNT] = {
    [STAGE_HATCHLING] = N_("Hatchling"),
    [STAGE_CHICK] = N_("Chick"),
    [STAGE_FLEDGLING] = N_("Fledgling"),
    [STAGE_ADULT] = N_("Adult"),
};

typedef struct Card {
    GtkWidget *preview;
    GtkWidget *pack_preview;
    GtkWidget *name;
    GtkWidget *age;
    GtkWidget *progress;
    GtkWidget *goal;
    GtkWidget *tallies[G_N_ELEMENTS(TALLY_TITLES)];
} Card;

static void show_growth(const Card *card, const Growth *growth) {
    int level = growth_unlocked_level(growth);
    bool is_growing = level > 0 && level < GROWTH_TOP_LEVEL;
    int to_go = is_growing ? growth_xp_for(level + 1) - growth->xp : 0;
    int span = is_growing ? growth_xp_for(level + 1) - growth_xp_for(level) : 1;
    g_autofree char *age =
        level > 0 ? g_strdup_printf(_("%s, level %d"), _(AGES[unlocked_stage(level)]), level)
                  : g_strdup(_("Still an egg"));
    g_autofree char *goal =
        is_growing
            ? g_strdup_printf(_("%d XP to level %d"), to_go, level + 1)
            : g_strdup(level ? _("Top level") : _("Click the egg on your desktop to hatch it"));
    note_set(card->age, age);
    note_set(card->goal, goal);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(card->progress),
                                  level > 0 ? 1 - (double)to_go / span : 0);
    int counts[] = {growth_streak(growth, growth_day_of(time(NULL))), growth->turns,
                    growth->verified, growth->applied};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *count = g_strdup_printf("%d", counts[i]);
        note_set(card->tallies[i], count);
    }
}

static void show(GtkWidget *widget) {
    const Card *card = g_object_get_data(G_OBJECT(widget), CARD_KEY);
    const Model *model = model_of(widget);
    const PetSettings *pet = model_pet(model);
    int level = growth_unlocked_level(&model->now->growth);
    int excess = MAX(pet->size - LIFE_SIZE_LIMIT, 0);
    int size = pet->size - (int)(excess * (1 - GROWTH_SHARE));
    const Outfit *outfit = wardrobe_find_sound(model->wardrobe, pet->character);
    /* Until the packs have been read, it is not known that the bird stands in. */
    bool is_bird = !outfit && (model->wardrobe || g_str_equal(pet->character, PACK_BIRD));
    gboolean animates = false;
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &animates, NULL);
    preview_set_style(card->preview,
                      (FigureStyle){(Look)pet->look, size, unlocked_stage(level),
                                    unlocked_accessory((Accessory)pet->accessory, level)});
    preview_set_lively(card->preview, animates && is_bird);
    pack_preview_show(card->pack_preview, outfit ? outfit->pack : NULL, size, animates);
    gtk_widget_set_visible(card->preview, is_bird);
    gtk_widget_set_visible(card->pack_preview, !is_bird);
    note_set(card->name, pet->name);
    show_growth(card, &model->now->growth);
}

static GtkWidget *facts_new(Card *card) {
    GtkWidget *facts = column_new(4);
    g_object_set(facts, "valign", GTK_ALIGN_CENTER, "hexpand", true, "margin-end", 18, NULL);
    card->name = note_new(NULL, "title-1");
    card->age = note_new(NULL, "dim-label");
    card->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "margin-top", 8, "margin-bottom", 2, NULL);
    card->goal = note_new(NULL, "caption");
    widget_name(card->progress, _("Progress to the next level"));
    gtk_box_append(GTK_BOX(facts), card->name);
    gtk_box_append(GTK_BOX(facts), card->age);
    gtk_box_append(GTK_BOX(facts), card->progress);
    gtk_box_append(GTK_BOX(facts), card->goal);
    return facts;
}

static GtkWidget *tallies_new(Card *card) {
    GtkWidget *tallies = g_object_new(GTK_TYPE_BOX, "homogeneous", true, CLASSES("tallies"), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TALLY_TITLES); i++) {
        GtkWidget *tally = column_new(0);
        GtkWidget *title = note_new(_(TALLY_TITLES[i]), "caption");
        card->tallies[i] = g_object_new(GTK_TYPE_LABEL, CLASSES("title-4", "numeric"), NULL);
        gtk_label_set_xalign(GTK_LABEL(title), 0.5F);
        gtk_widget_add_css_class(title, "dim-label");
        gtk_box_append(GTK_BOX(tally), card->tallies[i]);
        gtk_box_append(GTK_BOX(tally), title);
        gtk_box_append(GTK_BOX(tallies), tally);
    }
    return tallies;
}

void pet_card_add(AdwPreferencesPage *page, Model *model) {
    Card *card = g_new0(Card, 1);
    GtkWidget *top = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *widget = column_new(0);
    card->preview = preview_new(LOOK_SUNNY, LIFE_SIZE_LIMIT, PREVIEW_WIDTH, PREVIEW_HEIGHT);
    card->pack_preview = pack_preview_new(PREVIEW_WIDTH, PREVIEW_HEIGHT);
    gtk_widget_add_css_class(widget, "card");
    gtk_widget_add_css_class(widget, "pet-card");
    gtk_box_append(GTK_BOX(top), card->preview);
    gtk_box_append(GTK_BOX(top), card->pack_preview);
    gtk_box_append(GTK_BOX(top), facts_new(card));
    gtk_box_append(GTK_BOX(widget), top);
    gtk_box_append(GTK_BOX(widget), tallies_new(card));
    g_object_set_data_full(G_OBJECT(widget), CARD_KEY, card, g_free);
    adw_preferences_group_add(group_add(page, "", NULL), widget);
    model_follow(model, widget, show);
}
