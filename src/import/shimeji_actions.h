/* What a Shimeji can do: the poses of its actions, from its XML or from the standard table. */
#pragma once

#include "core/geometry.h"
#include "import/entry.h"

#define SHIMEJI_TICK_MS 40
/* The side of the frames that the standard table was made for. */
#define SHIMEJI_SIDE 128

typedef struct ShimejiPose {
    const char *image;
    const char *right_image; /* NULL unless facing right has art of its own. */
    Point anchor;
    bool is_anchor_standard; /* Then it is for a frame of SHIMEJI_SIDE, whatever this one's size. */
    Point velocity;          /* Pixels a tick. */
    int ticks;
    int animation; /* Of its action's, from 0. A script chooses among them. */
} ShimejiPose;

typedef struct ShimejiAction {
    const char *name;   /* These three are in English if they are standard. */
    const char *kind;   /* The last part of its class, or else its type. */
    const char *border; /* "" if it has none. */
    GArray *poses;      /* ShimejiPose */
} ShimejiAction;

/* Each returns a list of ShimejiAction, whose texts are interned. */
GPtrArray *shimeji_standard_actions(void);
/* English or Japanese. One that declares an entity is refused. */
GPtrArray *shimeji_read_actions(const Entry *file, GError **error);
