/* The keypad steers a menu as the main keys do. */
#pragma once

#include "platform/platform.h"

#define KEYPAD_ENTER 0xff8d
#define KEYPAD_LEFT 0xff96

static inline uint32_t off_the_keypad(uint32_t symbol) {
    bool is_arrow = symbol >= KEYPAD_LEFT && symbol <= KEYPAD_LEFT + KEY_DOWN - KEY_LEFT;
    return symbol == KEYPAD_ENTER ? KEY_ENTER : is_arrow ? symbol - KEYPAD_LEFT + KEY_LEFT : symbol;
}
