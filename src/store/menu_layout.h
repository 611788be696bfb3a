/* menu.json: which of the round menu's entries the user has hidden or moved. Perch never writes it,
 * so what it says of a module that is off is still there when the module is back. */
#pragma once

#include <glib.h>

/* Lists of ids. All zeros is the default layout. */
typedef struct MenuLayout {
    char **order;
    char **hidden;
} MenuLayout;

/* A file with any fault gives the default layout, and a line in `problems`. */
MenuLayout menu_layout_load(GPtrArray *problems);
void menu_layout_clear(MenuLayout *layout);
