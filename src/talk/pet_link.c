#include "talk/pet_link.h"

#include "ipc/client.h"
#include "ipc/fields.h"

#define TIMEOUT_MS 2000

static json_object *request_for(const char *action, const char *phase) {
    json_object *request = ipc_command_new("chat");
    put_text(request, "action", action);
    put_text(request, "phase", phase);
    return request;
}

/* The pet acts it out for as long as the connection lasts, so even a kill ends it. */
void pet_link_act(const char *phase) {
    static IpcClient *held;
    g_autoptr(IpcClient) before = held;
    g_autofree char *path = ipc_socket_path(NULL);
    held = path ? ipc_client_connect(path, ipc_deadline(TIMEOUT_MS), NULL) : NULL;
    if (held) {
        ipc_client_send(held, request_for("act", phase), ipc_deadline(TIMEOUT_MS), NULL);
    }
}

void pet_link_say(const char *phase, const char *text) {
    json_object *request = request_for("say", phase);
    put_text(request, "text", text);
    json_object_put(ipc_call(request, TIMEOUT_MS, NULL));
}

json_object *pet_link_news(void) {
    return ipc_call(request_for("news", NULL), TIMEOUT_MS, NULL);
}
