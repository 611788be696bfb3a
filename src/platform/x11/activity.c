#include "platform/x11/activity.h"

#include <stdlib.h>
#include <string.h>

/* Both are on the grid of the pet's breath, so that they share its wake-ups. */
#define SAMPLE_PERIOD TIME_BREATH_FRAME
#define TYPING_PERIOD (6 * TIME_BREATH_FRAME)
#define STILL_AFTER MILLISECONDS(700)

/* The core pointer and keyboard are always devices 2 and 3. */
#define POINTER_COUNTER "DEVICEIDLETIME 2"
#define KEYBOARD_COUNTER "DEVICEIDLETIME 3"
#define ANY_COUNTER "IDLETIME"

/* By hand, because xcb's accessor for the name is off by the struct's padding. */
static xcb_sync_counter_t find_counter(const xcb_sync_list_system_counters_reply_t *reply,
                                       const char *name) {
    enum {
        NAME_OFFSET = 14
    };
    const char *at = (const char *)(reply + 1);
    for (uint32_t i = 0; i < reply->counters_len; i++) {
        const xcb_sync_systemcounter_t *counter = (const void *)at;
        if (counter->name_len == strlen(name) && !memcmp(at + NAME_OFFSET, name, strlen(name))) {
            return counter->counter;
        }
        at += (NAME_OFFSET + counter->name_len + 3) & ~3;
    }
    return XCB_NONE;
}

/* It rings once, as soon as the device has been used within `recent`. */
static void set_alarm(UserActivity *activity, IdleWatch *watch, Time recent) {
    xcb_connection_t *xcb = activity->connection->xcb;
    uint32_t mask = XCB_SYNC_CA_COUNTER | XCB_SYNC_CA_VALUE_TYPE | XCB_SYNC_CA_VALUE |
                    XCB_SYNC_CA_TEST_TYPE | XCB_SYNC_CA_DELTA;
    uint32_t values[] = {watch->counter,
                         XCB_SYNC_VALUETYPE_ABSOLUTE,
                         0,
                         recent / 1000,
                         XCB_SYNC_TESTTYPE_NEGATIVE_COMPARISON,
                         0,
                         0};
    watch->due = TIME_NEVER;
    if (watch->alarm) {
        xcb_sync_change_alarm(xcb, watch->alarm, mask, values);
    } else if (watch->counter) {
        watch->alarm = xcb_generate_id(xcb);
        xcb_sync_create_alarm(xcb, watch->alarm, mask, values);
    }
}

void activity_init(UserActivity *activity, Connection *connection,
                   const PlatformListener *listener) {
    xcb_connection_t *xcb = connection->xcb;
    const xcb_query_extension_reply_t *sync = xcb_get_extension_data(xcb, &xcb_sync_id);
    *activity = (UserActivity){connection, listener, .is_following = true};
    if (!sync || !sync->present) {
        return;
    }
    activity->alarm_event = sync->first_event + XCB_SYNC_ALARM_NOTIFY;
    xcb_discard_reply(xcb, xcb_sync_initialize(xcb, 3, 1).sequence);
    xcb_sync_list_system_counters_reply_t *reply =
        xcb_sync_list_system_counters_reply(xcb, xcb_sync_list_system_counters(xcb), NULL);
    if (reply) {
        xcb_sync_counter_t pointer = find_counter(reply, POINTER_COUNTER);
        activity->pointer.counter = pointer ? pointer : find_counter(reply, ANY_COUNTER);
        activity->keyboard.counter = find_counter(reply, KEYBOARD_COUNTER);
    }
    free(reply);
    /* The keys that started the program are not typing to watch. */
    set_alarm(activity, &activity->keyboard, MILLISECONDS(10));
    set_alarm(activity, &activity->pointer, MILLISECONDS(10));
}

void activity_follow(UserActivity *activity, bool follows) {
    activity->is_following = follows;
}

static void report(const UserActivity *activity, InputKind kind) {
    activity->listener->input(activity->listener->user_data, (Input){kind, activity->position});
}

static void on_sample(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    UserActivity *activity = owner;
    const xcb_query_pointer_reply_t *sample = reply;
    activity->is_sampling = false;
    Point position = sample ? connection_point(activity->connection, sample->root_x, sample->root_y)
                            : activity->position;
    if (!activity->is_held && point_distance(position, activity->position) > 0) {
        activity->position = position;
        activity->moved_at = g_get_monotonic_time();
        report(activity, INPUT_POINTER);
    }
}

typedef struct Search {
    PointerFound found;
    void *user_data;
} Search;

static void on_located(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    g_autofree Search *search = owner;
    const xcb_query_pointer_reply_t *at = reply;
    search->found(search->user_data, at ? (Point){at->root_x, at->root_y} : (Point){0, 0});
}

void activity_locate_pointer(const UserActivity *activity, PointerFound found, void *user_data) {
    Connection *connection = activity->connection;
    connection_await(connection,
                     xcb_query_pointer(connection->xcb, connection->screen->root).sequence,
                     on_located, g_memdup2(&(Search){found, user_data}, sizeof(Search)), 0, 0);
}

void activity_handle(UserActivity *activity, const xcb_generic_event_t *event) {
    const xcb_sync_alarm_notify_event_t *ring = (const void *)event;
    if (!activity->alarm_event || event->response_type != activity->alarm_event) {
        return;
    }
    Time now = g_get_monotonic_time();
    if (ring->alarm == activity->keyboard.alarm && activity->keyboard.due == TIME_NEVER) {
        activity->keyboard.due =
            time_next_multiple(now + TYPING_PERIOD - SAMPLE_PERIOD, SAMPLE_PERIOD);
        activity->typed_at = now;
        report(activity, INPUT_TYPING);
    } else if (ring->alarm == activity->pointer.alarm && activity->pointer.due == TIME_NEVER) {
        activity->pointer.due = activity->moved_at = now;
        report(activity, INPUT_ACTIVITY);
    }
}

Time activity_next_due(const UserActivity *activity) {
    bool works = activity->is_following && activity->alarm_event;
    return works ? time_min(activity->keyboard.due, activity->pointer.due) : TIME_NEVER;
}

void activity_run(UserActivity *activity, Time now) {
    Connection *connection = activity->connection;
    if (now < activity_next_due(activity)) {
        return;
    }
    if (now >= activity->keyboard.due) {
        /* Short of the key that rang last time. */
        Time since = time_min(now - activity->typed_at, TYPING_PERIOD) - MILLISECONDS(50);
        set_alarm(activity, &activity->keyboard, since);
    }
    if (now < activity->pointer.due) {
        return;
    }
    if (now > activity->moved_at + STILL_AFTER) {
        set_alarm(activity, &activity->pointer, SAMPLE_PERIOD);
        return;
    }
    activity->pointer.due = time_next_multiple(now, SAMPLE_PERIOD);
    if (!activity->is_sampling) {
        activity->is_sampling = true;
        connection_await(connection,
                         xcb_query_pointer(connection->xcb, connection->screen->root).sequence,
                         on_sample, activity, 0, 0);
    }
}
