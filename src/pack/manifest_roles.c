#include "pack/manifest.h"

#include <glib/gi18n.h>
#include <string.h>

#define HEAVIEST 1e6

static int find_clip(const Pack *pack, const char *name) {
    for (int i = 0; i < pack->character.clip_count; i++) {
        if (strcmp(pack->clips[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool read_choice(const Pack *pack, const char *name, double weight, Choice *choice,
                        GError **error) {
    *choice = (Choice){find_clip(pack, name ? name : ""), (float)weight};
    if (choice->clip < 0) {
        g_set_error(error, PACK_ERROR, 0, _("there is no clip “%s”"), name ? name : "");
    }
    return choice->clip >= 0;
}

static bool read_weights(Pack *pack, json_object *weights, Casting *casting, GError **error) {
    Choice *choices = manifest_allocate(pack, json_object_object_length(weights), sizeof(Choice));
    json_object_iter each;
    casting->choices = choices;
    json_object_object_foreachC(weights, each) {
        double weight = 0;
        if (!ipc_field_number(weights, each.key, IPC_REQUIRED, 0, HEAVIEST, &weight, error) ||
            !read_choice(pack, each.key, weight, &choices[casting->count], error)) {
            return false;
        }
        casting->count += weight > 0;
    }
    return true;
}

/* One name, a list of them, or names with weights. */
static bool read_casting(Pack *pack, json_object *value, Casting *casting, GError **error) {
    *casting = (Casting){0};
    if (json_object_is_type(value, json_type_object)) {
        return read_weights(pack, value, casting, error);
    }
    bool is_list = json_object_is_type(value, json_type_array);
    size_t count = is_list ? peek_length(value) : value != NULL;
    Choice *choices = manifest_allocate(pack, count, sizeof(Choice));
    *casting = (Casting){choices, (int)count};
    for (size_t i = 0; i < count; i++) {
        json_object *name = is_list ? json_object_array_get_idx(value, i) : value;
        if (!read_choice(pack, json_object_get_string(name), 1, &choices[i], error)) {
            return false;
        }
    }
    return true;
}

static Casting cast_alone(Pack *pack, int clip) {
    Choice *choice = manifest_allocate(pack, 1, sizeof(Choice));
    *choice = (Choice){clip, 1};
    return (Casting){choice, 1};
}

/* A role that this version does not know is passed over, as it may be a later one's. */
bool manifest_read_roles(Pack *pack, json_object *roles, GError **error) {
    if (roles && !json_object_is_type(roles, json_type_object)) {
        g_set_error(error, PACK_ERROR, 0, _("roles must be an object"));
        return false;
    }
    Casting *castings = pack->character.roles;
    for (Role role = ROLE_IDLE; role < ROLE_COUNT; role++) {
        json_object *value = peek(roles, role_name(role));
        int namesake = roles ? -1 : find_clip(pack, role_name(role));
        if (namesake >= 0) {
            castings[role] = cast_alone(pack, namesake);
        } else if (!read_casting(pack, value, &castings[role], error)) {
            g_prefix_error(error, _("role “%s”: "), role_name(role));
            return false;
        }
    }
    if (castings[ROLE_IDLE].count == 0) {
        castings[ROLE_IDLE] = cast_alone(pack, 0);
    }
    return true;
}
