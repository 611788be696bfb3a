/* The perches that programs offer over the socket. See docs/perches.md. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"

#define MOST_OFFERS 32
#define MOST_FROM_ONE_CLIENT 8
#define NAME_CHARACTERS 64
#define FARTHEST 32767
/* Of a program's windows, so many are considered. */
#define MOST_WINDOWS 64
/* Clear of the ids that a headless script gives its slots. */
#define FIRST_ID 1000000U

typedef enum Corner {
    CORNER_TOP_LEFT,
    CORNER_TOP_RIGHT,
    CORNER_BOTTOM_LEFT,
    CORNER_BOTTOM_RIGHT,
    CORNER_COUNT,
} Corner;

/* Its distances run inward from the corner. */
typedef struct Offer {
    uint32_t id;
    unsigned client;
    char name[NAME_CHARACTERS * 4 + 1];
    uint32_t window;
    Corner corner;
    int x;
    int y;
    int length;
} Offer;

struct Perches {
    GArray *offers; /* Offer */
    uint32_t next_id;
};

static Offer *offer_at(const Perches *perches, guint index) {
    return &g_array_index(perches->offers, Offer, index);
}

/* False if the window is too small to hold any of it. */
static bool lay_out(const Offer *offer, const DeskWindow *window, DeskSlot *slot) {
    Box frame = window->frame;
    Box inside = {frame.left + window->trim.left, frame.top + window->trim.top,
                  frame.right - window->trim.right, frame.bottom - window->trim.bottom};
    bool is_from_right = offer->corner == CORNER_TOP_RIGHT || offer->corner == CORNER_BOTTOM_RIGHT;
    Point inward = {(float)offer->x, (float)offer->y};
    float length = fminf((float)offer->length, box_width(inside) - inward.x);
    Point seat = {is_from_right ? inside.right - inward.x - length : inside.left + inward.x,
                  offer->corner >= CORNER_BOTTOM_LEFT ? inside.bottom - inward.y
                                                      : inside.top + inward.y};
    *slot = (DeskSlot){offer->id, seat, length, window->id};
    return length >= 0 && inward.y <= box_height(inside);
}

void perches_add_slots(const App *app, Desk *desk) {
    for (guint i = 0; app->perches && i < app->perches->offers->len; i++) {
        const Offer *offer = offer_at(app->perches, i);
        const DeskWindow *window = desk_window(desk, offer->window);
        if (window && desk->slot_count < DESK_MAX_SLOTS) {
            desk->slot_count += lay_out(offer, window, &desk->slots[desk->slot_count]);
        }
    }
}

static bool is_usable(const World *world, uint32_t id) {
    for (const Pet *pet = world->pets; pet < world->pets + world->pet_count; pet++) {
        for (int i = 0; i < pet->terrain.ledge_count; i++) {
            if (perch_equals(pet->terrain.ledges[i].perch, (Perch){PERCH_SLOT, id})) {
                return true;
            }
        }
    }
    return false;
}

static json_object *describe(const World *world, const Offer *offer) {
    json_object *object = json_object_new_object();
    g_autofree char *perch = g_strdup_printf("slot:%u", offer->id);
    put_text(object, "name", offer->name);
    put_text(object, "perch", perch);
    put_int(object, "window", offer->window);
    put_bool(object, "usable", is_usable(world, offer->id));
    return object;
}

/* The index of the client's offer of that name, or -1. */
static int find(const Perches *perches, unsigned client, const char *name) {
    for (guint i = 0; i < perches->offers->len; i++) {
        if (offer_at(perches, i)->client == client &&
            strcmp(offer_at(perches, i)->name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static int count_from(const Perches *perches, unsigned client) {
    int count = 0;
    for (guint i = 0; i < perches->offers->len; i++) {
        count += offer_at(perches, i)->client == client;
    }
    return count;
}

static void on_client_gone(unsigned client, void *user_data) {
    App *app = user_data;
    /* The last clients go with the server, after everything else has stopped. */
    if (!app->perches) {
        return;
    }
    for (guint i = app->perches->offers->len; i-- > 0;) {
        if (offer_at(app->perches, i)->client == client) {
            g_array_remove_index(app->perches->offers, i);
        }
    }
    input_desk_changed(app);
}

static bool has_room(const Perches *perches, unsigned client, GError **error) {
    if (count_from(perches, client) >= MOST_FROM_ONE_CLIENT) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("a connection may offer %d perches; withdraw one first"),
                    MOST_FROM_ONE_CLIENT);
        return false;
    }
    if (perches->offers->len >= MOST_OFFERS) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("%d perches are on offer already, which is the limit; try again later"),
                    MOST_OFFERS);
        return false;
    }
    return true;
}

static bool find_own_window(Platform *platform, int pid, uint32_t *window, GError **error) {
    uint32_t ids[MOST_WINDOWS];
    int count = pid > 0 ? platform->ops->list_windows_of(platform, pid, ids, MOST_WINDOWS) : 0;
    if (count == 0) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("process %d has no window; show one first, or give an id as \"window\""),
                    pid);
        return false;
    }
    *window = ids[count - 1];
    return true;
}

/* A change may leave out any field. */
static bool read_place(json_object *body, IpcNeed need, Offer *offer, GError **error) {
    static const char *const CORNERS[CORNER_COUNT] = {"top-left", "top-right", "bottom-left",
                                                      "bottom-right"};
    return ipc_field_int(body, "window", IPC_OPTIONAL, 1, G_MAXINT, (int *)&offer->window, error) &&
           ipc_field_choice(body, "corner", IPC_OPTIONAL, CORNERS, CORNER_COUNT,
                            (int *)&offer->corner, error) &&
           ipc_field_int(body, "x", need, 0, FARTHEST, &offer->x, error) &&
           ipc_field_int(body, "y", need, 0, FARTHEST, &offer->y, error) &&
           ipc_field_int(body, "length", IPC_OPTIONAL, 0, FARTHEST, &offer->length, error);
}

bool perches_offer(App *app, IpcRequest *request, GError **error) {
    Perches *perches = app->perches;
    json_object *body = ipc_request_body(request);
    unsigned client = ipc_request_client(request);
    const char *name = NULL;
    if (!ipc_field_text(body, "name", IPC_REQUIRED, NAME_CHARACTERS, &name, error)) {
        return false;
    }
    int index = find(perches, client, name);
    bool is_new = index < 0;
    Offer offer = is_new ? (Offer){perches->next_id, client} : *offer_at(perches, index);
    g_strlcpy(offer.name, name, sizeof offer.name);
    if (!read_place(body, is_new ? IPC_REQUIRED : IPC_OPTIONAL, &offer, error) ||
        (is_new && !has_room(perches, client, error)) ||
        (!offer.window &&
         !find_own_window(app->platform, ipc_request_pid(request), &offer.window, error))) {
        return false;
    }
    if (is_new) {
        perches->next_id++;
        g_array_append_val(perches->offers, offer);
    } else {
        *offer_at(perches, index) = offer;
    }
    ipc_request_keep_client(request, on_client_gone, app);
    input_desk_changed(app);
    ipc_request_reply(request, describe(&app->world, &offer));
    return true;
}

bool perches_withdraw(App *app, IpcRequest *request, GError **error) {
    unsigned client = ipc_request_client(request);
    const char *name = NULL;
    if (!ipc_field_text(ipc_request_body(request), "name", IPC_REQUIRED, NAME_CHARACTERS, &name,
                        error)) {
        return false;
    }
    int index = find(app->perches, client, name);
    if (index < 0) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("this connection offers no perch named \"%s\""), name);
        return false;
    }
    g_array_remove_index(app->perches->offers, index);
    if (count_from(app->perches, client) == 0) {
        ipc_request_keep_client(request, NULL, NULL);
    }
    input_desk_changed(app);
    ipc_request_reply(request, NULL);
    return true;
}

static void report(void *state, json_object *status) {
    const App *app = state;
    json_object *list = put_array(status, "perches");
    for (guint i = 0; i < app->perches->offers->len; i++) {
        json_object_array_add(list, describe(&app->world, offer_at(app->perches, i)));
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    App *app = app_of(host);
    app->perches = g_new(Perches, 1);
    *app->perches = (Perches){g_array_new(false, false, sizeof(Offer)), FIRST_ID};
    return app;
}

static void stop(void *state) {
    App *app = state;
    g_array_unref(app->perches->offers);
    g_clear_pointer(&app->perches, g_free);
}

const Module PERCHES = {.start = start, .stop = stop, .report = report};
