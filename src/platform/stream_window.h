/* An ordinary window that holds all sprites, for a recorder to capture. While it is in use it is
 * the desk's only screen, in its own pixels, and while it is closed the desk has none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define STREAM_TITLE "Perch"
#define STREAM_APP_ID "perch-stream"
#define STREAM_SCREEN_NAME "stream-window"

/* In points. The least has room for the round menu. */
#define STREAM_WIDTH 640
#define STREAM_HEIGHT 480
#define STREAM_LEAST_SIDE 280

/* Premultiplied ARGB. */
#define STREAM_CLEAR 0U
#define STREAM_GREEN 0xff00ff00U
#define STREAM_BLUE 0xff0000ffU
#define STREAM_MAGENTA 0xffff00ffU

typedef struct StreamWish {
    bool is_open;
    /* Over a colour nothing blends, so that no pixel is partly of it. Where nothing can blend,
     * clear is shown as green. */
    uint32_t background;
} StreamWish;
