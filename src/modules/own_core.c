/* Linked into every module, since each has its own copy of the core. */
#include <libintl.h>

#include "core/words.h"

__attribute__((constructor)) static void hand_in_translator(void) {
    words_translate_with(ngettext);
}
