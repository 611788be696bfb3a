#include "platform/system/wall_alarm.h"

#include <glib.h>
#include <sys/timerfd.h>
#include <unistd.h>

int wall_alarm_open(void) {
    return timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK);
}

void wall_alarm_set(int alarm, Time at) {
    at = at == TIME_NEVER ? 0 : at;
    struct itimerspec when = {.it_value = {at / SECONDS(1), at % SECONDS(1) * 1000}};
    timerfd_settime(alarm, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &when, NULL);
}

void wall_alarm_silence(int alarm) {
    uint64_t count = 0;
    /* It fails if the clock was set, which is a ring too. */
    G_GNUC_UNUSED ssize_t length = read(alarm, &count, sizeof count);
}
