/* The Wayland back end's state, and what its parts ask of each other. */
#pragma once

#include <wayland-client.h>

#include "core/time.h"
#include "platform/wayland/buffers.h"
#include "platform/wayland/cursor_theme.h"

/* A listener has to take every argument of every event. */
#define UNUSED G_GNUC_UNUSED

/* Fractional scales are counted in these parts. */
#define SCALE_PARTS 120

typedef struct Client Client;
typedef struct Layer Layer;

/* Each is NULL if the compositor lacks it. */
typedef struct Globals {
    struct wl_compositor *compositor;
    struct wl_subcompositor *subcompositor;
    struct wl_shm *shm;
    struct wl_seat *seat;
    struct wl_data_device_manager *data_devices;
    struct wp_viewporter *viewporter;
    struct zwlr_layer_shell_v1 *layer_shell;
    struct zxdg_output_manager_v1 *xdg_outputs;
    struct wp_fractional_scale_manager_v1 *fractional_scales;
    struct wp_cursor_shape_manager_v1 *cursor_shapes;
    struct xdg_wm_base *shell;
    struct zxdg_decoration_manager_v1 *decorations;
} Globals;

typedef struct Output {
    Client *client;
    uint32_t global;
    struct wl_output *proxy;
    struct zxdg_output_v1 *xdg;
    /* Never shown: the size that it is offered is what panels leave. */
    struct wl_surface *probe;
    struct zwlr_layer_surface_v1 *probe_role;
    float free_height;
    Point origin;
    Point size; /* Logical, and 0 unless xdg-output has told. */
    Point mode;
    bool is_turned;
    int whole_scale;
    float preferred_scale; /* 0 unless a surface has been told. */
    bool was_asked;
    bool is_described;
    bool is_gone;
    Screen screen;
    Layer *layer;
} Output;

typedef enum CursorShape {
    CURSOR_UNSET,
    CURSOR_ARROW,
    CURSOR_HAND,
    CURSOR_GRABBING,
    CURSOR_SHAPE_COUNT,
} CursorShape;

typedef struct Cursor {
    CursorShape shape;
    struct wp_cursor_shape_device_v1 *device;
    struct wl_surface *surface;
    Image *images[CURSOR_SHAPE_COUNT];
    CursorPicture pictures[CURSOR_SHAPE_COUNT]; /* The loader's while it runs. */
    GThread *loader;
    int scale;
} Cursor;

typedef struct Pointer {
    struct wl_pointer *proxy;
    Output *over; /* Whose layer has it, or NULL. */
    uint32_t enter_serial;
    Point position;
    bool was_seen;
    bool is_held;
    int hovered;
    double scrolled;
} Pointer;

typedef struct Keyboard {
    struct wl_keyboard *proxy;
    struct xkb_keymap *keymap;
} Keyboard;

typedef struct Drops {
    struct wl_data_device *device;
    struct wl_data_offer *with_names; /* The latest offer, if it has a list of URIs. */
    struct wl_data_offer *hovering;
    uint32_t serial;
    bool offers_names;
    bool is_copy;
    Box surface; /* The logical box of the output that it entered. */
    Input input; /* Where it hovers. */
    struct wl_data_offer *dropped;
    Input dropped_input;
    GString *names;
    int fd;
    guint source;
} Drops;

typedef struct UserActivity {
    struct wl_display *display;
    struct wl_registry *registry;
    struct wl_callback *sync;
    struct wl_seat *seat;
    struct ext_idle_notifier_v1 *notifier;
    struct org_kde_kwin_idle *kde_idle;
    guint source;
    struct ext_idle_notification_v1 *notification;
    struct org_kde_kwin_idle_timeout *kde_timeout;
    guint reminder; /* Runs while the user is at work. */
} UserActivity;

typedef struct Toplevel {
    Output *output;             /* NULL unless streaming. */
    struct wl_surface *surface; /* NULL while it is closed. */
    struct wp_viewport *viewport;
    struct xdg_surface *xdg;
    struct xdg_toplevel *role;
    struct zxdg_toplevel_decoration_v1 *decoration;
    Image *background;
    Point next_size;
    bool is_configured;
    uint32_t lies_on; /* The global of the real output that it entered last. */
    float scale_beneath;
} Toplevel;

struct Client {
    Platform platform;
    struct wl_display *display;
    struct wl_registry *registry;
    GSource *source;
    Time deaf_until;
    Globals globals;
    uint32_t seat_global;
    uint32_t seat_capabilities;
    Buffers buffers;

    GPtrArray *outputs;
    Output *screens[DESK_MAX_SCREENS]; /* In the desk's order. */
    bool outputs_have_changed;
    bool was_dark;
    guint reopener; /* Runs after the compositor has closed a layer. */

    Toplevel toplevel;
    bool is_captured;
    Pointer pointer;
    Cursor cursor;
    Keyboard keyboard;
    Drops drops;
    UserActivity activity;
};

static inline void client_tell(const Client *client, Input input) {
    client->platform.listener.input(client->platform.listener.user_data, input);
}

/* wayland.c */

/* Acts on what a batch of events has changed. */
void client_settle(Client *client);

/* display.c: the socket, the globals and the loop. */

bool display_open(Client *client, GError **error);
void display_close(Client *client);
/* Takes in what has come, without blocking. False once the display is lost. */
bool display_read(Client *client);

/* outputs.c: outputs as screens. */

void outputs_add(Client *client, uint32_t global, uint32_t version);
void outputs_remove(Client *client, uint32_t global);
void output_free(void *data);
float output_scale(const Output *output);
/* Asks about those that are new. */
void outputs_inquire(Client *client);
/* Fills in the desk's screens. Returns whether any has come, gone, moved or changed its scale. */
bool outputs_describe(Client *client);
Point outputs_to_desktop(const Client *client, Point logical);

/* layer.c: the surface that holds an output's sprites. */

Layer *layer_new(Output *output);
void layer_free(Layer *layer);
/* NULL unless the surface is a layer's. */
Output *layer_output_of(struct wl_surface *surface);
/* Notes those of the sprites that are on this screen, for layer_update(). */
void layer_set_sprites(Layer *layer, int screen, const Sprite *sprites, int count);
void layer_update(Layer *layer, bool takes_all_clicks, bool takes_keys);
bool layer_is_empty(const Layer *layer);
bool layer_is_closed(const Layer *layer);
bool layer_is_mapped(const Layer *layer);
/* Whether the compositor has stopped asking for frames. */
bool layer_is_dark(const Layer *layer);
/* Stops waiting for a frame callback, which a compositor may have lost over a suspend. */
void layer_nudge(Layer *layer);
/* The target that is solid there, or else the nearest whose box is within `slack`. */
int layer_target_at(const Layer *layer, Point point, float slack);

/* toplevel.c: the stream window. */

/* Opens, closes or repaints it. It must hold no layer. */
void toplevel_update(Client *client, StreamWish wish);
void toplevel_close(Client *client);
/* Takes the scale of the output that it lies on. */
void toplevel_follow_scale(Client *client);

/* pointer.c */

void pointer_follow_seat(Client *client);
/* Ends the press and the hover of a pointer that has left, and entered no other layer. */
void pointer_settle(Client *client);
int pointer_target_at(const Client *client, Point point);

/* cursor.c */

/* For a pointer that is over a layer. */
void cursor_show(Client *client, CursorShape shape);
void cursor_finish(Client *client);

/* keyboard.c */

/* Has a keyboard while input is captured, and at no other time. */
void keyboard_follow_capture(Client *client);

/* drops.c */

void drops_start(Client *client);
void drops_stop(Client *client);

/* idle.c */

void idle_follow(Client *client, bool follows);
/* False also where the compositor does not say. */
bool idle_has_begun(const Client *client);
