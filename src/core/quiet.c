#include "core/quiet.h"

#include <stdio.h>
#include <string.h>

#include "core/words.h"

const char *result_words(Topic topic) {
    static const char *const WORDS[TOPIC_COUNT] = {
        [TOPIC_FINISHED] = N_("finished"),
        [TOPIC_VERIFIED] = N_("checks passed"),
        [TOPIC_UNVERIFIED] = N_("changes not checked"),
        [TOPIC_APPLIED] = N_("applied its work"),
        [TOPIC_CHECK_FAILED] = N_("a check failed"),
        [TOPIC_ERROR] = N_("failed"),
    };
    return translate(WORDS[topic]);
}

static bool is_failure(Topic topic) {
    return topic == TOPIC_CHECK_FAILED || topic == TOPIC_ERROR;
}

int quiet_minutes_left(const Quiet *quiet, Time now) {
    return now < quiet->ends ? (int)((quiet->ends - now + MINUTE - 1) / MINUTE) : 0;
}

static HeldResult take_out(Quiet *quiet, int index) {
    HeldResult taken = quiet->named[index];
    quiet->named_count--;
    memmove(quiet->named + index, quiet->named + index + 1,
            sizeof taken * (quiet->named_count - index));
    return taken;
}

/* The oldest goes, and a failure only if all are. */
static void make_room(Quiet *quiet) {
    int index = 0;
    while (index < QUIET_MAX_NAMED && is_failure(quiet->named[index].topic)) {
        index++;
    }
    HeldResult dropped = take_out(quiet, index % QUIET_MAX_NAMED);
    quiet->unnamed += dropped.times;
    quiet->unnamed_failures += is_failure(dropped.topic) ? dropped.times : 0;
}

void quiet_hold_result(Quiet *quiet, const char *who, Topic topic) {
    HeldResult result = {.topic = topic, .times = 1};
    snprintf(result.who, sizeof result.who, "%s", who);
    for (int i = quiet->named_count - 1; i >= 0; i--) {
        const HeldResult *held = &quiet->named[i];
        if (held->topic == topic && !held->is_sealed && strcmp(held->who, who) == 0) {
            result.times += take_out(quiet, i).times;
        }
    }
    if (quiet->named_count == QUIET_MAX_NAMED) {
        make_room(quiet);
    }
    quiet->named[quiet->named_count++] = result;
    quiet->held++;
}

void quiet_hold_level(Quiet *quiet, int level_before) {
    if (!quiet->level_before) {
        quiet->level_before = level_before;
        quiet->held++;
    }
}

Tone quiet_sum_up(const Quiet *quiet, char text[PHRASED_BYTES]) {
    bool has_failure = quiet->unnamed_failures > 0;
    text[0] = '\0';
    for (const HeldResult *each = quiet->named; each < quiet->named + quiet->named_count; each++) {
        words_append(text, PHRASED_BYTES, "%s", text[0] ? "\n" : "");
        words_append(text, PHRASED_BYTES, translate("%s: %s"), each->who,
                     result_words(each->topic));
        if (each->times > 1) {
            words_append(text, PHRASED_BYTES, " ×%d", each->times);
        }
        has_failure |= is_failure(each->topic);
    }
    if (quiet->unnamed > 0) {
        words_append(text, PHRASED_BYTES, "\n");
        words_append(text, PHRASED_BYTES, translate("%d earlier, of which %d failed"),
                     quiet->unnamed, quiet->unnamed_failures);
    }
    return has_failure ? TONE_DANGER : text[0] ? TONE_OK : TONE_QUIET;
}
