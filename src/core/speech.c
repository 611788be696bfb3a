#include "core/speech.h"

#include <string.h>

#define TIME_TO_NOTICE MILLISECONDS(1000)
#define TIME_TO_FINISH MILLISECONDS(1500)
#define PER_LETTER MILLISECONDS(50)
#define PER_SYLLABLE MILLISECONDS(200)
#define PER_LINE_BREAK MILLISECONDS(400)

/* By its first byte: from U+3000 on come kana, ideographs, hangul, wide punctuation and emoji. */
static Time character_time(unsigned char first) {
    if (first >= 0xe3) {
        return PER_SYLLABLE;
    }
    bool continues_one = (first & 0xc0) == 0x80;
    return continues_one ? 0 : first == '\n' ? PER_LINE_BREAK : PER_LETTER;
}

Time reading_time(const char *text, size_t length) {
    Time time = 0;
    for (size_t i = 0; i < length; i++) {
        time += character_time((unsigned char)text[i]);
    }
    return time;
}

Time speech_duration(const char *text) {
    return TIME_TO_NOTICE + reading_time(text, strlen(text)) + TIME_TO_FINISH;
}

const char *speech_words(const Speech *speech) {
    return speech->phrased[0] ? speech->phrased : speech->text;
}

Bubble bubble_of(const char *text, Tone tone, Time began, Time ends) {
    return (Bubble){text, tone, began + TIME_TO_NOTICE, ends};
}
