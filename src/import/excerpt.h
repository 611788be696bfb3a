/* Finds the telling part of a converted clip by looking at it, and cuts the clip down to that. A
 * clip is its object in the draft, with its `size`. */
#pragma once

#include "import/draft.h"

typedef struct Excerpt {
    int first;
    int count;
} Excerpt;

int excerpt_frames(json_object *clip);
double excerpt_seconds(json_object *clip);

/* These two give all of a clip that is short, or that does not end in the pose it starts in. */

/* From where it has left that pose, two seconds in at the latest, to its end. */
Excerpt excerpt_action(const Draft *draft, json_object *clip);
/* A loop of the time that it is away from that pose. */
Excerpt excerpt_held(const Draft *draft, json_object *clip);
/* The smoothest loop of a few seconds, early in `within`. */
Excerpt excerpt_cycle(const Draft *draft, json_object *clip, Excerpt within);

void excerpt_cut(json_object *clip, Excerpt excerpt);
/* Adds a copy of a clip, named for the role that it is to play, which shares its files. Returns
 * the name, which the caller frees. */
char *excerpt_copy(Draft *draft, const char *name, Role role, json_object **copy);
