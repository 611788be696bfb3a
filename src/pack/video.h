/* Decodes a video clip while it plays. libvpx is loaded when the first is opened. One thread at a
 * time may use a Video. */
#pragma once

#include <cairo.h>

#include "pack/pack.h"

typedef struct Video Video;

/* Holds on to nothing of `pack`. */
Video *video_open(const Pack *pack, const PackVideo *streams, GError **error);
/* NULL is fine. */
void video_close(Video *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Video, video_close)

/* Frame `index` of the streams as ARGB32, cut to what is drawn, with its corner in `at`. The next
 * frame is quick, and any other is reached from the key frame before it. The surface lives until
 * the next call. */
cairo_surface_t *video_frame(Video *video, int index, Edges edges, Point *at, GError **error);
