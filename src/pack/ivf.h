/* Reads an IVF file of VP9 a frame at a time. It is never mapped, so it may change or be cut while
 * it is open. Errors name the file. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "pack/pack.h"

#define IVF_HEADER_BYTES 32
#define IVF_FRAME_HEADER_BYTES 12
#define IVF_MAX_FRAME_BYTES (16 * 1024 * 1024)

typedef struct Ivf {
    char *path;
    int file;
    int next;     /* The frame that ivf_read() gives. */
    off_t offset; /* Of that frame. */
    GByteArray *frame;
} Ivf;

/* Whether a frame's first byte says VP9, profile 0, not a repeat of an earlier one, and key. */
static inline bool ivf_starts_key_frame(uint8_t byte) {
    return (byte & 0xFC) == 0x80;
}

Ivf *ivf_open(const char *path, GError **error);
void ivf_close(Ivf *ivf);

void ivf_rewind(Ivf *ivf);
/* Goes to where decoding must go on from, to reach `index` soonest: the last key frame up to it,
 * unless the present place is nearer. */
bool ivf_approach(Ivf *ivf, int index, GError **error);
/* Into `frame`. */
bool ivf_read(Ivf *ivf, GError **error);
