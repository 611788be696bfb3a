/* The seam to vp9-decoder.so, which alone links libvpx. */
#pragma once

#include "pack/yuv.h"

#define VP9_SYMBOL "PERCH_VP9"
/* A decoder keeps several whole frames, so video has a lower limit than pictures have. */
#define VP9_MAX_SIDE 4096

typedef struct Vp9 Vp9;

typedef enum Vp9Result {
    VP9_DECODED,
    VP9_DAMAGED,
    VP9_TOO_LARGE,
    VP9_OTHER_PROFILE, /* Not 8 bits and 4:2:0. */
} Vp9Result;

typedef struct Vp9Library {
    const char *version;
    Vp9 *(*open)(void);
    void (*close)(Vp9 *decoder);
    /* Fills all of `picture` but its alpha. That lasts until the next call. */
    Vp9Result (*decode)(Vp9 *decoder, const uint8_t *bytes, size_t length, Yuv *picture);
} Vp9Library;

__attribute__((visibility("default"))) extern const Vp9Library PERCH_VP9;
