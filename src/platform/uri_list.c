#include "platform/uri_list.h"

#include <stdbool.h>
#include <string.h>

GPtrArray *uri_list_paths(const char *bytes, size_t length) {
    GPtrArray *paths = g_ptr_array_new_null_terminated(0, g_free, true);
    g_autofree char *list = g_strndup(length > 0 ? bytes : "", length);
    g_auto(GStrv) uris = g_uri_list_extract_uris(list);
    for (char **uri = uris; *uri; uri++) {
        g_autofree char *host = NULL;
        g_autofree char *path = g_filename_from_uri(*uri, &host, NULL);
        if (path &&
            (!host || strcmp(host, "localhost") == 0 || strcmp(host, g_get_host_name()) == 0)) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return paths;
}
