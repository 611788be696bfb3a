/* menu.json: which of the round menu's entries the user has hidden or moved. What it says of a
 * module that is off is kept, and counts again when the module is back. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Lists of ids. All zeros is the default layout. */
typedef struct MenuLayout {
    char **order;
    char **hidden;
} MenuLayout;

/* A file with any fault gives the default layout, and a line in `problems`. */
MenuLayout menu_layout_load(GPtrArray *problems);
void menu_layout_clear(MenuLayout *layout);

typedef enum MenuChange {
    MENU_SHOW,
    MENU_HIDE,
    MENU_ORDER,  /* They go in this order among themselves. */
    MENU_FORGET, /* They leave both lists. */
} MenuChange;

/* Changes what the file says of these ids, and of no others. Refuses a list with a fault. */
bool menu_layout_change(MenuChange change, char *const *ids, GError **error);
