#include "core/presence.h"

#define AWAY_AFTER SECONDS(60)
/* A return counts once input has gone on for so long, with no longer pause than this. */
#define RETURN_TAKES SECONDS(6)
#define LONGEST_PAUSE SECONDS(4)

bool presence_holds(Presence presence, Time now) {
    return now - presence.acted_at < AWAY_AFTER &&
           presence.acted_at - presence.returned_at >= RETURN_TAKES;
}

void presence_note_input(Presence *presence, Time now) {
    if (!presence_holds(*presence, now) && now - presence->acted_at > LONGEST_PAUSE) {
        presence->returned_at = now;
    }
    presence->acted_at = now;
}
