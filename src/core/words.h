/* The core's way to the user's language. It is English until the host hands in a translator. */
#pragma once

#include <stddef.h>

/* Marks a text in a table, which is translated where it is used. The same as GLib's. */
#define N_(String) (String)

/* As ngettext(). What it returns must live for good. */
typedef char *(*Translator)(const char *one, const char *many, unsigned long count);

void words_translate_with(Translator translator);

const char *translate(const char *text) __attribute__((format_arg(1)));
const char *translate_count(const char *one, const char *many, int count)
    __attribute__((format_arg(1), format_arg(2)));

/* Adds to the text. What does not fit in `room` bytes is cut off between characters. */
void words_append(char *text, size_t room, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
