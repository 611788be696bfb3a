#include "desktop/menu/menu.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"

static int index_in(char *const *ids, const char *id) {
    for (int i = 0; ids && ids[i]; i++) {
        if (strcmp(ids[i], id) == 0) {
            return i;
        }
    }
    return G_MAXINT;
}

static const MenuEntry *find(const GArray *all, const char *id) {
    for (guint i = 0; id && i < all->len; i++) {
        const MenuEntry *entry = g_array_index(all, Offer, i).entry;
        if (strcmp(entry->id, id) == 0) {
            return entry;
        }
    }
    return NULL;
}

Offer registry_judge(const App *app, const MenuEntry *entry, void *owner) {
    EntryState state = entry->state ? entry->state(owner, entry->value) : ENTRY_READY;
    bool is_locked =
        state != ENTRY_ABSENT && entry->level && app->world.senses.level < *entry->level;
    return (Offer){entry, owner, is_locked ? ENTRY_LOCKED : state};
}

/* Of two entries with one id the first counts, so modules may share a ring, and none can loop. */
static void gather_list(GArray *all, const App *app, const MenuEntry *entry, void *owner) {
    for (; entry && entry->id; entry++) {
        if (!find(all, entry->id)) {
            Offer offer = registry_judge(app, entry, owner);
            g_array_append_val(all, offer);
        }
    }
}

static void gather_from(GArray *all, const App *app, bool built_in) {
    FOR_EACH_ACTIVE (active, app) {
        const Module *module = active->module;
        if ((active->id == NULL) == built_in) {
            gather_list(all, app, module->made_menu ? module->made_menu(active->state) : NULL,
                        active->state);
            gather_list(all, app, module->menu, active->state);
        }
    }
}

static int compare_places(const void *a, const void *b, void *order) {
    int first = index_in(order, ((const Offer *)a)->entry->id);
    int second = index_in(order, ((const Offer *)b)->entry->id);
    return (first > second) - (first < second);
}

/* The sort is stable, so what the layout does not name follows in its own order. */
static GArray *gather(const App *app) {
    GArray *all = g_array_new(false, false, sizeof(Offer));
    gather_from(all, app, true);
    gather_from(all, app, false);
    g_array_sort_with_data(all, compare_places, app->profile.menu_layout.order);
    return all;
}

static int list(const GArray *all, char *const *hidden, const char *ring, Offer *offers, int room) {
    int count = 0;
    for (guint i = 0; i < all->len && count < room; i++) {
        Offer offer = g_array_index(all, Offer, i);
        const MenuEntry *entry = offer.entry;
        Offer inner;
        if (g_strcmp0(entry->ring, ring) == 0 && offer.state != ENTRY_ABSENT &&
            index_in(hidden, entry->id) == G_MAXINT &&
            (entry->run || list(all, hidden, entry->id, &inner, 1) > 0)) {
            offers[count++] = offer;
        }
    }
    return count;
}

int registry_list(const App *app, const MenuEntry *opener, Offer *offers, int room) {
    g_autoptr(GArray) all = gather(app);
    return list(all, app->profile.menu_layout.hidden, opener ? opener->id : NULL, offers, room);
}

const MenuEntry *registry_parent(const App *app, const MenuEntry *entry) {
    g_autoptr(GArray) all = gather(app);
    return find(all, entry->ring);
}

static const char *label_of(const MenuEntry *entry) {
    return entry->is_users ? entry->label : _(entry->label);
}

/* "Fi" for "firefox", "VS" for "Visual Studio Code", and one character of a wide script. */
static void fill_initials(Knob *knob) {
    const char *space = strchr(knob->label, ' ');
    gunichar first = g_utf8_get_char(knob->label);
    int length = g_unichar_to_utf8(g_unichar_toupper(first), knob->initials);
    if (first && !g_unichar_iswide(first)) {
        const char *second = space ? space + 1 : g_utf8_next_char(knob->label);
        g_unichar_to_utf8(g_utf8_get_char(second), knob->initials + length);
    }
}

void offer_fill_knob(Offer offer, Knob *knob) {
    const char *end = NULL;
    const char *label = label_of(offer.entry);
    g_utf8_validate(label, (gssize)strnlen(label, sizeof knob->label - 1), &end);
    memcpy(knob->label, label, end - label);
    if (offer.entry->is_users) {
        fill_initials(knob);
    }
    knob->icon = icon_named(offer.entry->icon);
    knob->level = offer.entry->level ? *offer.entry->level : 0;
    knob->is_locked = offer.state == ENTRY_LOCKED;
    knob->is_ticked = offer.state == ENTRY_CHOSEN;
}

void offer_report(Offer offer, json_object *item) {
    static const char *const STATES[] = {"ready", "chosen", "locked"};
    put_text(item, "id", offer.entry->id);
    put_text(item, "label", label_of(offer.entry));
    put_text(item, "state", STATES[offer.state]);
    if (offer.state == ENTRY_LOCKED && offer.entry->level) {
        put_int(item, "level", *offer.entry->level);
    }
}
