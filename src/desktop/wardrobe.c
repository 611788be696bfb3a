#include "desktop/wardrobe.h"

#include <string.h>
#include <sys/stat.h>

#include "pack/easel.h"
#include "pack/shelf.h"

typedef struct Hanger {
    Costume costume;
    struct stat manifest;
    int wearers;
    char *fault; /* A hanger that has one is kept without a wearer, so as to remember it. */
} Hanger;

static GMutex lock;
static GSList *hangers;

static void free_hanger(void *data) {
    g_autofree Hanger *hanger = data;
    pack_unref(hanger->costume.pack);
    cairo_surface_destroy(hanger->costume.portrait);
    g_free(hanger->fault);
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_ctim.tv_sec == b->st_ctim.tv_sec &&
           a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

/* Returns whether it is known, be it sound or not. */
static bool take_known(const char *id, const struct stat *manifest, Costume **costume,
                       GError **error) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (const GSList *each = hangers; each; each = each->next) {
        Hanger *hanger = each->data;
        if (strcmp(hanger->costume.pack->id, id) != 0 ||
            !is_same_file(&hanger->manifest, manifest)) {
            continue;
        }
        if (hanger->fault) {
            g_set_error_literal(error, PACK_ERROR, 0, hanger->fault);
        } else {
            hanger->wearers++;
            *costume = &hanger->costume;
        }
        return true;
    }
    return false;
}

/* The lock is never held over the disk, since the frame loop takes it too. */
Costume *wardrobe_take(const char *id, GError **error) {
    g_autofree char *folder = shelf_find(id, error);
    g_autofree char *path = folder ? g_build_filename(folder, PACK_MANIFEST, NULL) : NULL;
    struct stat manifest = {0};
    Costume *known = NULL;
    if (!folder || (stat(path, &manifest) == 0 && take_known(id, &manifest, &known, error))) {
        return known;
    }
    g_autoptr(Pack) pack = pack_load(folder, error);
    cairo_surface_t *portrait =
        pack ? easel_draw_portrait(pack, COSTUME_PORTRAIT_SIDE, error) : NULL;
    if (!portrait) {
        return NULL;
    }
    Hanger *hanger = g_new(Hanger, 1);
    *hanger = (Hanger){{pack->character, pack_ref(pack), portrait}, manifest, 1};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    hangers = g_slist_prepend(hangers, hanger);
    return &hanger->costume;
}

void wardrobe_return(Costume *costume) {
    Hanger *hanger = (Hanger *)costume;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (hanger && --hanger->wearers == 0 && !hanger->fault) {
        hangers = g_slist_remove(hangers, hanger);
        free_hanger(hanger);
    }
}

void wardrobe_condemn(const Pack *pack, const char *fault) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (const GSList *each = hangers; each; each = each->next) {
        Hanger *hanger = each->data;
        if (hanger->costume.pack == pack && !hanger->fault) {
            hanger->fault = g_strdup(fault);
        }
    }
}

void wardrobe_finish(void) {
    g_slist_free_full(g_steal_pointer(&hangers), free_hanger);
}
