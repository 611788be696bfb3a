/* The request `watch-brief`: the status in words alone, for a bar that watches all day. Unlike
 * `watch`, it hears nothing of what the pets do. */
#include "desktop/built_in.h"

#include "ipc/fields.h"

static json_object *describe(const World *world) {
    json_object *brief = json_object_new_object();
    put_text(brief, "tone", tone_name(world->status.tone));
    put_text(brief, "line", world->status.line);
    json_object *lines = put_array(brief, "sessions");
    for (int i = 0; i < world->sessions.count; i++) {
        Status own = session_status(&world->sessions.list[i], world->senses.now);
        json_object_array_add(lines, json_object_new_string(own.line));
    }
    return brief;
}

void brief_to_watchers(App *app) {
    if (!ipc_server_has_watchers(app->server, IPC_TOPIC_BRIEF)) {
        return;
    }
    json_object *brief = describe(&app->world);
    if (!json_object_equal(brief, app->last_brief)) {
        ipc_server_broadcast(app->server, IPC_TOPIC_BRIEF, "brief", json_object_get(brief));
    }
    json_object_put(app->last_brief);
    app->last_brief = brief;
}

bool brief_request(App *app, IpcRequest *request, GError **error) {
    (void)error;
    brief_to_watchers(app);
    json_object_put(app->last_brief);
    app->last_brief = describe(&app->world);
    ipc_request_watch(request, IPC_TOPIC_BRIEF);
    ipc_request_reply(request, json_object_get(app->last_brief));
    return true;
}
