#include "platform/x11/drops.h"

#include "platform/uri_list.h"

#define XDND_VERSION 5
#define ENTER_HAS_TYPE_LIST 1U
#define STATUS_ACCEPTS 1U
#define STATUS_WANTS_EVERY_MOVE 2U
#define MOST_TYPES 256

void drops_invite(const Connection *connection, xcb_window_t window) {
    xcb_change_property(connection->xcb, XCB_PROP_MODE_REPLACE, window,
                        connection->atoms[ATOM_XDND_AWARE], XCB_ATOM_ATOM, 32, 1,
                        &(uint32_t){XDND_VERSION});
}

static void tell_source(const Drops *drops, AtomId type, xcb_client_message_data_t data) {
    const Connection *connection = drops->connection;
    xcb_client_message_event_t message = {XCB_CLIENT_MESSAGE, 32, .window = drops->drag.source,
                                          .type = connection->atoms[type], .data = data};
    xcb_send_event(connection->xcb, false, message.window, XCB_EVENT_MASK_NO_EVENT,
                   (const char *)&message);
}

/* Whatever the source proposes: after a move it would delete the file. */
static xcb_atom_t action_if(const Drops *drops, bool is_taken) {
    return is_taken ? drops->connection->atoms[ATOM_XDND_ACTION_COPY] : XCB_NONE;
}

static int taker_at(const Drops *drops, Point pointer) {
    int target = overlays_target_at(drops->overlays, pointer);
    return drops->listener->takes_files(drops->listener->user_data, target) ? target
                                                                            : TAKES_NO_CLICKS;
}

static void answer_move(Drops *drops) {
    Drag *drag = &drops->drag;
    drag->target = drag->offers_names ? taker_at(drops, drag->pointer) : TAKES_NO_CLICKS;
    bool accepts = drag->target != TAKES_NO_CLICKS;
    uint32_t flags = STATUS_WANTS_EVERY_MOVE | (accepts ? STATUS_ACCEPTS : 0);
    tell_source(drops, ATOM_XDND_STATUS,
                (xcb_client_message_data_t){
                    .data32 = {drag->window, flags, 0, 0, action_if(drops, accepts)}});
}

static void finish(Drops *drops, bool is_taken) {
    tell_source(drops, ATOM_XDND_FINISHED,
                (xcb_client_message_data_t){
                    .data32 = {drops->drag.window, is_taken, action_if(drops, is_taken)}});
    drops->drag.stage = DRAG_NONE;
}

static void take_types(Drops *drops, const uint32_t *types, int count) {
    Drag *drag = &drops->drag;
    for (int i = 0; i < count; i++) {
        drag->offers_names |= types[i] == drops->connection->atoms[ATOM_TEXT_URI_LIST];
    }
    drag->stage = DRAG_HOVERS;
    if (drag->has_moved) {
        answer_move(drops);
    }
}

static void on_types(void *owner, uint32_t serial, uint32_t detail, const void *reply) {
    (void)detail;
    Drops *drops = owner;
    uint32_t types[MOST_TYPES];
    if (serial == drops->serial && drops->drag.stage == DRAG_AWAITS_TYPES) {
        take_types(drops, types, property_values(reply, types, MOST_TYPES));
    }
}

static GPtrArray *paths_in(const xcb_get_property_reply_t *reply) {
    /* A list that is too long comes cut short, or as a promise of pieces in another format. */
    bool is_whole = reply && reply->format == 8 && reply->bytes_after == 0;
    return is_whole ? uri_list_paths(xcb_get_property_value(reply), reply->value_len)
                    : uri_list_paths(NULL, 0);
}

static void on_names(void *owner, uint32_t serial, uint32_t detail, const void *reply) {
    (void)detail;
    Drops *drops = owner;
    const Drag *drag = &drops->drag;
    if (serial != drops->serial || drag->stage != DRAG_AWAITS_NAMES) {
        return;
    }
    g_autoptr(GPtrArray) paths = paths_in(reply);
    finish(drops, paths->len > 0);
    if (paths->len > 0) {
        Input input = {INPUT_DROP, drag->pointer, drag->target,
                       .paths = (const char *const *)paths->pdata};
        drops->listener->input(drops->listener->user_data, input);
    }
}

static void await(Drops *drops, xcb_window_t window, xcb_atom_t property, uint32_t words,
                  ReplyHandler handler) {
    xcb_get_property_cookie_t cookie =
        xcb_get_property(drops->connection->xcb, false, window, property, XCB_ATOM_ANY, 0, words);
    connection_await(drops->connection, cookie.sequence, handler, drops, drops->serial, 0);
}

static void on_enter(Drops *drops, const xcb_client_message_event_t *message) {
    const uint32_t *data = message->data.data32;
    /* As a destination, 0 and 1 mean whichever window has the pointer or the keyboard. */
    if (data[0] <= XCB_SEND_EVENT_DEST_ITEM_FOCUS || data[1] >> 24 > XDND_VERSION) {
        return;
    }
    drops->serial++;
    drops->drag = (Drag){DRAG_AWAITS_TYPES, data[0], message->window, .target = TAKES_NO_CLICKS};
    if (data[1] & ENTER_HAS_TYPE_LIST) {
        await(drops, data[0], drops->connection->atoms[ATOM_XDND_TYPE_LIST], MOST_TYPES, on_types);
    } else {
        take_types(drops, &data[2], 3);
    }
}

static void on_drop(Drops *drops, xcb_timestamp_t time) {
    const xcb_atom_t *atoms = drops->connection->atoms;
    Drag *drag = &drops->drag;
    if (drag->target == TAKES_NO_CLICKS) {
        finish(drops, false);
        return;
    }
    drag->stage = DRAG_AWAITS_NAMES;
    drag->dropped_at = time;
    xcb_delete_property(drops->connection->xcb, drag->window, atoms[ATOM_XDND_SELECTION]);
    xcb_convert_selection(drops->connection->xcb, drag->window, atoms[ATOM_XDND_SELECTION],
                          atoms[ATOM_TEXT_URI_LIST], atoms[ATOM_XDND_SELECTION], time);
}

static void on_message(Drops *drops, const xcb_client_message_event_t *message) {
    const xcb_atom_t *atoms = drops->connection->atoms;
    const uint32_t *data = message->data.data32;
    Drag *drag = &drops->drag;
    bool is_of_drag =
        data[0] == drag->source && (drag->stage == DRAG_AWAITS_TYPES || drag->stage == DRAG_HOVERS);
    if (message->type == atoms[ATOM_XDND_ENTER]) {
        on_enter(drops, message);
    } else if (is_of_drag && message->type == atoms[ATOM_XDND_POSITION]) {
        drag->pointer =
            connection_point(drops->connection, (int16_t)(data[2] >> 16), (int16_t)data[2]);
        drag->has_moved = true;
        if (drag->stage == DRAG_HOVERS) {
            answer_move(drops);
        }
    } else if (is_of_drag && message->type == atoms[ATOM_XDND_LEAVE]) {
        drag->stage = DRAG_NONE;
    } else if (is_of_drag && message->type == atoms[ATOM_XDND_DROP]) {
        on_drop(drops, data[2]);
    }
}

static void on_selection(Drops *drops, const xcb_selection_notify_event_t *notice) {
    const Drag *drag = &drops->drag;
    if (drag->stage != DRAG_AWAITS_NAMES || notice->requestor != drag->window ||
        (notice->time != drag->dropped_at && notice->time != XCB_CURRENT_TIME)) {
        return;
    }
    if (notice->property == XCB_NONE) {
        finish(drops, false);
    } else {
        await(drops, drag->window, notice->property, URI_LIST_LONGEST_BYTES / 4, on_names);
    }
}

void drops_handle(Drops *drops, const xcb_generic_event_t *event) {
    int type = event->response_type & ~SENT_BY_A_CLIENT;
    if (type == XCB_CLIENT_MESSAGE && ((const xcb_client_message_event_t *)event)->format == 32) {
        on_message(drops, (const void *)event);
    } else if (type == XCB_SELECTION_NOTIFY) {
        on_selection(drops, (const void *)event);
    }
}
