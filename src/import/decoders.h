/* The readers behind pictures_read(), one for each kind of file, and what they share. */
#pragma once

#include "import/pictures.h"

typedef struct Decoding {
    const Entry *file;
    const uint8_t *bytes;
    size_t size;
    TakePicture take;
    void *data;
    GError **error; /* Never NULL. */
} Decoding;

/* Each ends at the last frame, when `take` says so, or with the error set. */
void decode_gif(const Decoding *decoding);
void decode_jpeg(const Decoding *decoding);
void decode_png(const Decoding *decoding);
void decode_webp(const Decoding *decoding);

/* Sets the error for a damaged file, and returns false. */
bool decoding_fail(const Decoding *decoding);
/* Sets the error if a picture cannot have that size. */
bool decoding_allows(const Decoding *decoding, int64_t width, int64_t height);
/* Hands over a frame of `count`, for as long as a browser would show it. */
bool decoding_show(const Decoding *decoding, const Picture *picture, double ms, int count);

typedef enum Disposal {
    DISPOSAL_KEEP,
    DISPOSAL_CLEAR,
    DISPOSAL_RESTORE,
} Disposal;

/* A frame of a GIF or APNG, which changes a part of the picture before it. */
typedef struct Patch {
    const Picture *picture;
    int left;
    int top;
    double ms;
    bool blends; /* Else it replaces what is under it. */
    Disposal disposal;
} Patch;

/* Lays it on `screen`, shows that, and disposes of it. */
bool decoding_show_patch(const Decoding *decoding, Picture *screen, const Patch *patch, int count);
