#include "desktop/census.h"

#include "ipc/fields.h"
#include "platform/system/self.h"
#include "platform/tally.h"

bool census_request(App *app, IpcRequest *request, GError **error) {
    (void)error;
    json_object *data = json_object_new_object();
    put_int(data, "heap_bytes", (int64_t)self_heap_bytes());
    put_int(data, "images", image_tally().count);
    put_int(data, "image_bytes", image_tally().bytes);
    put_int(data, "kept_frames", frame_cache_count(app->view.frames));
    ipc_request_reply(request, data);
    return true;
}
