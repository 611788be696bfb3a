/* A descriptor that can be read at a time of day, also after a suspend, and when the clock is set.
 */
#pragma once

#include "core/time.h"

int wall_alarm_open(void);
/* In microseconds since 1970. TIME_NEVER switches it off. */
void wall_alarm_set(int alarm, Time at);
void wall_alarm_silence(int alarm);
