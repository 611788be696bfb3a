#include "core/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static Translator host_translator;

void words_translate_with(Translator translator) {
    host_translator = translator;
}

const char *translate(const char *text) {
    /* To gettext, the empty text means the catalogue's header. */
    return text[0] ? translate_count(text, text, 1) : text;
}

const char *translate_count(const char *one, const char *many, int count) {
    return host_translator ? host_translator(one, many, (unsigned long)count)
           : count == 1    ? one
                           : many;
}

static void drop_unfinished_character(char *text, size_t length) {
    size_t first = length;
    while (first > 0 && ((unsigned char)text[--first] & 0xc0) == 0x80) {
    }
    unsigned char lead = (unsigned char)text[first];
    size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
    if (first + size > length) {
        text[first] = '\0';
    }
}

void words_append(char *text, size_t room, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(text + used, room - used, format, arguments);
    va_end(arguments);
    if (used + (size_t)wanted >= room) {
        drop_unfinished_character(text, room - 1);
    }
}
