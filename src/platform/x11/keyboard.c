#include "platform/x11/keyboard.h"

#include <string.h>

#include "platform/keypad.h"

/* Caps Lock and Num Lock, which must not matter. */
static const uint16_t LOCKS[] = {0, XCB_MOD_MASK_LOCK, XCB_MOD_MASK_2,
                                 XCB_MOD_MASK_LOCK | XCB_MOD_MASK_2};

static uint16_t mask_of(Key key) {
    return (key.modifiers & MODIFIER_CONTROL ? XCB_MOD_MASK_CONTROL : 0) |
           (key.modifiers & MODIFIER_ALT ? XCB_MOD_MASK_1 : 0) |
           (key.modifiers & MODIFIER_SUPER ? XCB_MOD_MASK_4 : 0) |
           (key.modifiers & MODIFIER_SHIFT ? XCB_MOD_MASK_SHIFT : 0);
}

/* At any level and in any layout, since on some a digit is shifted or Latin comes second. A sign
 * that is typed with Shift needs it here too, or it would take the key of the sign below it. */
static void find_key(const xcb_get_keyboard_mapping_reply_t *mapping, int first, Grab *grab) {
    const xcb_keysym_t *symbols = xcb_get_keyboard_mapping_keysyms(mapping);
    int levels = mapping->keysyms_per_keycode;
    bool is_sign = grab->key.symbol < 0x80 && g_ascii_ispunct(grab->key.symbol);
    grab->code = 0;
    for (int i = 0; !grab->code && i < xcb_get_keyboard_mapping_keysyms_length(mapping); i++) {
        if (symbols[i] == grab->key.symbol) {
            grab->code = (xcb_keycode_t)(first + i / levels);
            grab->mask = mask_of(grab->key) | (is_sign && i % levels % 2 ? XCB_MOD_MASK_SHIFT : 0);
        }
    }
}

static bool has_twin_before(const Keyboard *keyboard, const Grab *grab) {
    for (const Grab *other = keyboard->hotkeys; other < grab; other++) {
        if (other->code == grab->code && other->mask == grab->mask) {
            return true;
        }
    }
    return false;
}

static void ungrab_all(const Connection *connection) {
    xcb_ungrab_key(connection->xcb, XCB_GRAB_ANY, connection->screen->root, XCB_MOD_MASK_ANY);
}

static void note_fault(const Keyboard *keyboard, Grab *grab, HotkeyFault fault) {
    grab->fault = fault;
    if (fault) {
        keyboard->listener->desk_changed(keyboard->listener->user_data);
    }
}

/* The old grabs end only here, so that a key which stays wanted is never free in between. */
static void on_mapping(void *owner, uint32_t first, uint32_t detail, const void *reply) {
    (void)detail;
    Keyboard *keyboard = owner;
    const Connection *connection = keyboard->connection;
    ungrab_all(connection);
    for (int i = 0; reply && i < keyboard->hotkey_count; i++) {
        Grab *grab = &keyboard->hotkeys[i];
        find_key(reply, (int)first, grab);
        for (int lock = 0; grab->code && lock < LENGTH_OF(LOCKS); lock++) {
            xcb_void_cookie_t cookie = xcb_grab_key(
                connection->xcb, false, connection->screen->root, grab->mask | LOCKS[lock],
                grab->code, XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC);
            grab->sequence = lock == 0 ? cookie.sequence : grab->sequence;
        }
        note_fault(keyboard, grab,
                   !grab->code                       ? HOTKEY_IS_ABSENT
                   : has_twin_before(keyboard, grab) ? HOTKEY_IS_HELD
                                                     : HOTKEY_WORKS);
    }
}

static void on_refusal(Keyboard *keyboard, const xcb_generic_error_t *error) {
    for (Grab *grab = keyboard->hotkeys; grab < keyboard->hotkeys + keyboard->hotkey_count;
         grab++) {
        if (error->major_code == XCB_GRAB_KEY &&
            error->full_sequence - grab->sequence < LENGTH_OF(LOCKS)) {
            note_fault(keyboard, grab, HOTKEY_IS_HELD);
        }
    }
}

/* The layout is asked for each time, since it may have changed. */
static void ask_for_mapping(Keyboard *keyboard, ReplyHandler handler) {
    Connection *connection = keyboard->connection;
    const xcb_setup_t *setup = xcb_get_setup(connection->xcb);
    xcb_get_keyboard_mapping_cookie_t cookie = xcb_get_keyboard_mapping(
        connection->xcb, setup->min_keycode, setup->max_keycode - setup->min_keycode + 1);
    connection_await(connection, cookie.sequence, handler, keyboard, setup->min_keycode, 0);
}

static Grab grab_of(const Keyboard *keyboard, Key key) {
    for (int i = 0; i < keyboard->hotkey_count; i++) {
        if (hotkeys_equal(keyboard->hotkeys[i].key, key)) {
            return keyboard->hotkeys[i];
        }
    }
    return (Grab){0};
}

void keyboard_want_hotkeys(Keyboard *keyboard, const Key *keys, int count) {
    Grab wanted[PLATFORM_MAX_HOTKEYS] = {0};
    count = MIN(count, PLATFORM_MAX_HOTKEYS);
    for (int i = 0; i < count; i++) {
        wanted[i] = grab_of(keyboard, keys[i]);
        wanted[i].key = keys[i];
    }
    memcpy(keyboard->hotkeys, wanted, sizeof wanted);
    keyboard->hotkey_count = count;
    if (count > 0) {
        ask_for_mapping(keyboard, on_mapping);
    } else {
        ungrab_all(keyboard->connection);
    }
}

HotkeyFault keyboard_check_hotkey(const Keyboard *keyboard, Key key) {
    return grab_of(keyboard, key).fault;
}

static void on_symbols(void *owner, uint32_t first, uint32_t detail, const void *reply) {
    (void)detail;
    Keyboard *keyboard = owner;
    const xcb_get_keyboard_mapping_reply_t *mapping = reply;
    int length = mapping ? xcb_get_keyboard_mapping_keysyms_length(mapping) : 0;
    for (int i = 0; i < length; i += mapping->keysyms_per_keycode) {
        keyboard->symbols[(xcb_keycode_t)(first + i / mapping->keysyms_per_keycode)] =
            off_the_keypad(xcb_get_keyboard_mapping_keysyms(mapping)[i]);
    }
}

void keyboard_capture(Keyboard *keyboard, bool captures) {
    xcb_connection_t *xcb = keyboard->connection->xcb;
    keyboard->is_captured = captures;
    if (!captures) {
        xcb_ungrab_keyboard(xcb, XCB_CURRENT_TIME);
        return;
    }
    ask_for_mapping(keyboard, on_symbols);
    xcb_grab_keyboard_cookie_t cookie =
        xcb_grab_keyboard(xcb, false, keyboard->connection->screen->root, XCB_CURRENT_TIME,
                          XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC);
    xcb_discard_reply(xcb, cookie.sequence);
}

bool keyboard_handle(Keyboard *keyboard, const xcb_generic_event_t *event, Input *input) {
    const xcb_key_press_event_t *press = (const void *)event;
    if (event->response_type == 0) {
        on_refusal(keyboard, (const void *)event);
    } else if (event->response_type == XCB_MAPPING_NOTIFY && keyboard->hotkey_count > 0) {
        ask_for_mapping(keyboard, on_mapping);
    }
    /* One that another program sent has its top bit set, and is no user's. */
    if (event->response_type == XCB_KEY_RELEASE) {
        keyboard->released_at = press->time;
        keyboard->released = press->detail;
    }
    /* A held key repeats as a release and a press at one time. */
    if (event->response_type != XCB_KEY_PRESS ||
        (press->time == keyboard->released_at && press->detail == keyboard->released)) {
        return false;
    }
    uint16_t held = press->state & mask_of((Key){.modifiers = ~0U});
    for (int i = 0; i < keyboard->hotkey_count; i++) {
        Key key = keyboard->hotkeys[i].key;
        if (press->detail == keyboard->hotkeys[i].code && held == keyboard->hotkeys[i].mask) {
            *input = (Input){INPUT_KEY, .target = TAKES_NO_CLICKS, .key = key};
            return true;
        }
    }
    *input = (Input){INPUT_CAPTURED_KEY, .target = TAKES_NO_CLICKS,
                     .key = {keyboard->symbols[press->detail]}};
    return keyboard->is_captured;
}
