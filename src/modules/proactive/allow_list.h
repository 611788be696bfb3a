/* The applications that the pet may look at, and the server that the user allowed them for:
 * proactive.json beside the settings. The command and the panel are built with this too. */
#pragma once

#include "chat/server.h"
#include "core/desk.h"

#define ALLOW_LIST_MAX 50
#define ALLOWED_NAME_BYTES 128

typedef struct Allowed {
    char name[ALLOWED_NAME_BYTES];
    char classes[2][ALLOWED_NAME_BYTES]; /* What its windows go by. The second may be empty. */
    uint32_t keys[2];                    /* Of those, or 0. */
} Allowed;

typedef struct AllowList {
    char origin[SETTING_TEXT_BYTES];
    Allowed items[ALLOW_LIST_MAX];
    int count;
} AllowList;

/* NULL if it is not allowed, as Perch's own never are. `window` may be NULL. */
const Allowed *allow_list_match(const AllowList *list, const DeskWindow *window);
bool allow_list_is_for(const AllowList *list, const ChatServer *server);
/* Vision's, if that is among the enabled modules. */
ChatPurpose remarks_purpose(char *const *enabled);

/* The rest touch the disk. A list that cannot be read is empty. */
bool allow_list_load(AllowList *list, GError **error);
/* `application` is a desktop id or a window's class. Only the first on a list sets its origin. */
bool allow_list_add(const char *application, const char *origin, GError **error);
bool allow_list_remove(const char *application, GError **error);
bool allow_list_agree(const char *origin, GError **error);
