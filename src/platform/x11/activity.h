/* That the user types or moves the pointer, told by the server's idle counters. No key event is
 * ever selected, and a user who does nothing costs no wake-up. */
#pragma once

#include <xcb/sync.h>

#include "core/time.h"
#include "platform/x11/connection.h"

typedef struct IdleWatch {
    xcb_sync_counter_t counter;
    xcb_sync_alarm_t alarm;
    Time due; /* When to look again. TIME_NEVER while the alarm is set. */
} IdleWatch;

typedef struct UserActivity {
    Connection *connection;
    const PlatformListener *listener;
    uint8_t alarm_event;
    IdleWatch keyboard;
    IdleWatch pointer;
    Point position;
    Time moved_at;
    Time typed_at;
    bool is_following;
    bool is_held;     /* A drag reports the pointer in full. */
    bool is_sampling; /* A sample is on its way. */
} UserActivity;

void activity_init(UserActivity *activity, Connection *connection,
                   const PlatformListener *listener);
void activity_follow(UserActivity *activity, bool follows);
void activity_locate_pointer(const UserActivity *activity, PointerFound found, void *user_data);
void activity_handle(UserActivity *activity, const xcb_generic_event_t *event);
Time activity_next_due(const UserActivity *activity);
void activity_run(UserActivity *activity, Time now);
