#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

#include "platform/keypad.h"
#include "platform/wayland/client.h"

/* XKB numbers keys this much higher than the kernel does. */
#define XKB_CODE_OFFSET 8

static void on_keymap(void *data, UNUSED struct wl_keyboard *proxy, uint32_t format, int32_t fd,
                      uint32_t size) {
    Keyboard *keyboard = &((Client *)data)->keyboard;
    char *text = format == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1
                     ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0)
                     : MAP_FAILED;
    close(fd);
    g_clear_pointer(&keyboard->keymap, xkb_keymap_unref);
    if (text == MAP_FAILED) {
        return;
    }
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    keyboard->keymap = xkb_keymap_new_from_buffer(
        context, text, strnlen(text, size), XKB_KEYMAP_FORMAT_TEXT_V1, XKB_KEYMAP_COMPILE_NO_FLAGS);
    xkb_context_unref(context);
    munmap(text, size);
}

static void on_key(void *data, UNUSED struct wl_keyboard *proxy, UNUSED uint32_t serial,
                   UNUSED uint32_t time, uint32_t code, uint32_t state) {
    Client *client = data;
    const xkb_keysym_t *symbols = NULL;
    if (state == WL_KEYBOARD_KEY_STATE_PRESSED && client->keyboard.keymap &&
        xkb_keymap_key_get_syms_by_level(client->keyboard.keymap, code + XKB_CODE_OFFSET, 0, 0,
                                         &symbols) > 0) {
        client_tell(client, (Input){INPUT_CAPTURED_KEY, .target = TAKES_NO_CLICKS,
                                    .key = {off_the_keypad(symbols[0])}});
    }
}

static void on_enter(UNUSED void *data, UNUSED struct wl_keyboard *proxy, UNUSED uint32_t serial,
                     UNUSED struct wl_surface *surface, UNUSED struct wl_array *keys) {
}

static void on_leave(UNUSED void *data, UNUSED struct wl_keyboard *proxy, UNUSED uint32_t serial,
                     UNUSED struct wl_surface *surface) {
}

static void on_modifiers(UNUSED void *data, UNUSED struct wl_keyboard *proxy,
                         UNUSED uint32_t serial, UNUSED uint32_t depressed, UNUSED uint32_t latched,
                         UNUSED uint32_t locked, UNUSED uint32_t group) {
}

static void on_repeat_info(UNUSED void *data, UNUSED struct wl_keyboard *proxy, UNUSED int32_t rate,
                           UNUSED int32_t delay) {
}

void keyboard_follow_capture(Client *client) {
    static const struct wl_keyboard_listener LISTENER = {on_keymap, on_enter,     on_leave,
                                                         on_key,    on_modifiers, on_repeat_info};
    Keyboard *keyboard = &client->keyboard;
    if (!client->is_captured || !(client->seat_capabilities & WL_SEAT_CAPABILITY_KEYBOARD)) {
        g_clear_pointer(&keyboard->proxy, wl_keyboard_release);
        g_clear_pointer(&keyboard->keymap, xkb_keymap_unref);
    } else if (!keyboard->proxy) {
        keyboard->proxy = wl_seat_get_keyboard(client->globals.seat);
        wl_keyboard_add_listener(keyboard->proxy, &LISTENER, client);
    }
}
