/* An installed character pack, as docs/pack-format.md describes it. Once loaded it never changes,
 * so any thread may read it. */
#pragma once

#include <glib.h>
#include <json.h>

#include "core/character.h"

#define PACK_ERROR (pack_error_quark())
GQuark pack_error_quark(void);

#define PACK_MANIFEST "perch.json"
#define PACK_VERSION 1
/* The value of pet.character that names no pack. */
#define PACK_BIRD "bird"

#define PACK_MAX_SIDE 8192
#define PACK_MAX_CLIPS 1000
#define PACK_MAX_FRAMES 10000 /* In a clip. */
#define PACK_MAX_MANIFEST_BYTES ((size_t)16 * 1024 * 1024)

/* What is done to the edges of a cut-out as it is shown. */
typedef struct Edges {
    bool floors_alpha;
    bool unblends;
} Edges;

typedef struct PackVideo {
    const char *colour; /* These two are IVF files of VP9. */
    const char *alpha;  /* NULL if it is opaque. */
    int first;          /* The frame of the streams at which the clip starts. */
    bool is_bt601;      /* Else BT.709. */
    bool is_full_range;
} PackVideo;

typedef struct PackFrame {
    const char *file; /* A PNG. */
    Point at;         /* Its top left corner, in its own pixels. */
} PackFrame;

/* Paths are relative to the pack's folder. */
typedef struct PackClip {
    const char *name;
    Point anchor;            /* On the canvas. */
    float scale;             /* The canvas's pixels to one of its own. */
    const PackFrame *frames; /* NULL if it is a video. */
    PackVideo video;
    Edges edges;
} PackClip;

typedef struct Pack {
    const char *id;
    const char *folder;
    const char *name;
    const char *format; /* That it was made from. This and the next are "" if not given. */
    const char *author;
    const char *licence;
    Character character;
    const PackClip *clips; /* In the order of the character's. */
    Box head;              /* From the anchor. */
    GPtrArray *memory;
} Pack;

/* Reads the manifest, and sees that the files it names are there. The id is the folder's name. */
Pack *pack_load(const char *folder, GError **error);
Pack *pack_ref(Pack *pack);
/* NULL is fine. */
void pack_unref(Pack *pack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pack, pack_unref)

/* The manifest as people save it, which the caller puts. The error names the file and the line. */
json_object *pack_read_manifest(const char *path, GError **error);
/* Whether it is relative and stays within its folder. */
bool pack_path_is_inside(const char *path);
