#include "modules/agent_link/remote.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "agents/event_json.h"
#include "ipc/fields.h"
#include "ipc/text.h"

#define SUFFIX ".events"
#define FOLDER_SUFFIX ".shared"

static void handle(IpcRequest *request, void *user_data) {
    ModuleHost *host = user_data;
    json_object *body = ipc_request_body(request);
    g_autoptr(GError) error = NULL;
    AgentEvent event;
    if (strcmp(ipc_request_command(request), "event") != 0) {
        ipc_request_fail(request, _("this socket takes only events"));
        return;
    }
    if (!agent_event_from_request(body, &event, &error)) {
        ipc_request_fail(request, "%s", error->message);
        return;
    }
    /* Whatever it claims, its processes and files are not this machine's, nor are its sessions. */
    const char *name = *peek_text(body, "host") ? peek_text(body, "host") : "remote";
    g_autofree char *project = g_strconcat(event.project, "@", name, NULL);
    g_autofree char *origin = g_strconcat("@", event.origin, NULL);
    text_fit(event.project, sizeof event.project, event.project[0] ? project : "");
    agent_event_set_id(event.origin, origin);
    event.state_file[0] = '\0';
    char *ids[] = {event.session, event.parent};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        if (ids[i][0] && strcmp(ids[i], EVERY_SESSION_OF_PROCESS) != 0) {
            g_autofree char *id = g_strconcat(ids[i], "@", name, NULL);
            agent_event_set_id(ids[i], id);
        }
    }
    host->send_event(host, &event);
    ipc_request_reply(request, NULL);
}

/* A mount of the socket itself dies with the pet, and one of its folder would give away the control
 * socket. So it has a second name, alone in a folder that stays. */
static void share(const char *control, const char *path) {
    g_autofree char *folder = g_strconcat(control, FOLDER_SUFFIX, NULL);
    g_autofree char *name = g_build_filename(folder, "events", NULL);
    unlink(name);
    if (g_mkdir_with_parents(folder, 0700) != 0 || link(path, name) != 0) {
        g_printerr(_("perch: cannot make %s: %s\n"), name, g_strerror(errno));
    }
}

IpcServer *remote_listen(ModuleHost *host, GError **error) {
    g_autofree char *control = ipc_socket_path(error);
    g_autofree char *path = control ? g_strconcat(control, SUFFIX, NULL) : NULL;
    IpcServer *server = path ? ipc_server_new(path, handle, host, error) : NULL;
    if (server) {
        share(control, path);
    }
    return server;
}
