/* For the translators: the status's moods, motions, states and results, as `perch status` shows
 * them. */
#pragma once

#include <glib/gi18n.h>

// clang-format off
static const char *const STATUS_WORDS[] = {
    NC_("status", "idle"), NC_("status", "thinking"), NC_("status", "reading"),
    NC_("status", "searching"), NC_("status", "coding"), NC_("status", "talking"),
    NC_("status", "busy"), NC_("status", "planning"), NC_("status", "tidying"),
    NC_("status", "determined"), NC_("status", "asking"), NC_("status", "pleading"),
    NC_("status", "presenting"), NC_("status", "proud"), NC_("status", "relieved"),
    NC_("status", "excited"), NC_("status", "happy"), NC_("status", "content"),
    NC_("status", "sad"), NC_("status", "worried"), NC_("status", "confused"),
    NC_("status", "greeting"), NC_("status", "listening"), NC_("status", "watching"),
    NC_("status", "curious"), NC_("status", "surprised"), NC_("status", "dizzy"),
    NC_("status", "love"), NC_("status", "giggle"), NC_("status", "peeking"),
    NC_("status", "bored"), NC_("status", "yawning"), NC_("status", "sleepy"),
    NC_("status", "asleep"), NC_("status", "resting"), NC_("status", "walking"),
    NC_("status", "skidding"), NC_("status", "hopping"), NC_("status", "flying"),
    NC_("status", "falling"), NC_("status", "dragged"), NC_("status", "napping"),
    NC_("status", "working"), NC_("status", "needs you"), NC_("status", "finished"),
    NC_("status", "error"), NC_("status", "verified"), NC_("status", "failed"),
    NC_("status", "unverified"), NC_("status", "done"), NC_("status", "climbing"),
    NC_("status", "dancing"), NC_("status", "singing"), NC_("status", "shivering"),
    NC_("status", "focused"), NC_("status", "divining"), NC_("status", "speaking"),
};
// clang-format on
