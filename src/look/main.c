/* perch-look: one picture of the screen, a part of it, or a window. */
#include <glib/gi18n.h>
#include <unistd.h>

#include "chat/errand_program.h"
#include "ipc/fields.h"
#include "look/look.h"
#include "look/picture.h"
#include "platform/capture/sources.h"
#include "platform/session.h"

#define MAX_SIDE 32767
/* Time for a user to read the desktop's own question. */
#define PATIENCE_SECONDS 60
#define UNATTENDED_PATIENCE_SECONDS 10
/* A picture whose proportions differ more than this from the outputs' is of something else. */
#define PROPORTION_SLACK 0.01F

typedef struct Wish {
    int window;
    bool has_box;
    Box box;
    int max_side;
    bool is_lossless;
    bool is_unattended;
    int patience_seconds;
} Wish;

static bool read_box(json_object *sides, Wish *wish, GError **error) {
    wish->has_box = picture_read_box(sides, &wish->box);
    if (sides && !wish->has_box) {
        look_fail(error, _("That part of the screen is not in view."));
        return false;
    }
    return true;
}

static bool read_wish(json_object *request, Wish *wish, GError **error) {
    static const char *const ACTIONS[] = {"capture"};
    int action = 0;
    return ipc_field_choice(request, "action", IPC_REQUIRED, ACTIONS, 1, &action, error) &&
           ipc_field_int(request, "window", IPC_OPTIONAL, 1, G_MAXINT, &wish->window, error) &&
           ipc_field_int(request, "max_side", IPC_OPTIONAL, 0, MAX_SIDE, &wish->max_side, error) &&
           ipc_field_int(request, "patience", IPC_OPTIONAL, 1, PATIENCE_SECONDS,
                         &wish->patience_seconds, error) &&
           ipc_field_bool(request, "lossless", IPC_OPTIONAL, &wish->is_lossless, error) &&
           ipc_field_bool(request, "unattended", IPC_OPTIONAL, &wish->is_unattended, error) &&
           read_box(peek(request, "box"), wish, error);
}

static GdkPixbuf *wayland_capture(const Wish *wish, Box *shown, GError **error) {
    if (wish->window && !wish->has_box) {
        return look_fail(error, _("This desktop cannot give a picture of one window."));
    }
    int usual = wish->is_unattended ? UNATTENDED_PATIENCE_SECONDS : PATIENCE_SECONDS;
    g_autoptr(GdkPixbuf) picture = portal_capture(
        wish->is_unattended, wish->patience_seconds ? wish->patience_seconds : usual, error);
    if (!picture) {
        return NULL;
    }
    *shown = wayland_extent();
    float across = box_width(*shown) / (float)gdk_pixbuf_get_width(picture);
    float down = box_height(*shown) / (float)gdk_pixbuf_get_height(picture);
    if (fabsf(across - down) >= across * PROPORTION_SLACK) {
        return look_fail(error, _("The desktop’s screenshot does not match its screens."));
    }
    return g_steal_pointer(&picture);
}

static json_object *look(const Wish *wish, GError **error) {
    Box shown = {0};
    g_autoptr(GdkPixbuf) whole = session_has("WAYLAND_DISPLAY")
                                     ? wayland_capture(wish, &shown, error)
                                     : x11_capture(wish->window, &shown, error);
    if (!whole) {
        return NULL;
    }
    g_autoptr(GdkPixbuf) part = picture_crop(whole, shown, wish->has_box ? wish->box : shown);
    if (!part) {
        return look_fail(error, _("That part of the screen is not in view."));
    }
    g_autoptr(GdkPixbuf) picture = picture_shrink(part, wish->max_side);
    json_object *attachment = picture_attachment(picture, wish->is_lossless, error);
    if (!attachment) {
        return NULL;
    }
    g_autofree char *fingerprint = picture_fingerprint(picture);
    json_object *result = json_object_new_object();
    json_object_object_add(result, "attachment", attachment);
    put_int(result, "width", gdk_pixbuf_get_width(picture));
    put_int(result, "height", gdk_pixbuf_get_height(picture));
    put_text(result, "fingerprint", fingerprint);
    put_box(result, shown);
    return result;
}

/* The portal gets time to hand over its file. A display that hangs does not keep us for ever. */
static void on_stop(void) {
    portal_stop();
    sleep(2 * PORTAL_GRACE_SECONDS);
    _exit(1);
}

int main(void) {
    g_autoptr(json_object) request = errand_program_start(on_stop);
    g_autoptr(GError) error = NULL;
    Wish wish = {.max_side = LOOK_MAX_SIDE};
    json_object *result = read_wish(request, &wish, &error) ? look(&wish, &error) : NULL;
    return errand_finish(result, error ? error->message : NULL);
}
