#include "desktop/census.h"

#include <malloc.h>

#include "ipc/fields.h"
#include "platform/tally.h"

#ifdef __SANITIZE_ADDRESS__
/* GCC has it in its library, but ships no header for it. */
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static size_t heap_in_use(void) {
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

bool census_request(App *app, IpcRequest *request, GError **error) {
    (void)error;
    json_object *data = json_object_new_object();
    put_int(data, "heap_bytes", (int64_t)heap_in_use());
    put_int(data, "images", image_tally().count);
    put_int(data, "image_bytes", image_tally().bytes);
    put_int(data, "kept_frames", frame_cache_count(app->view.frames));
    ipc_request_reply(request, data);
    return true;
}
