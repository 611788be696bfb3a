/* Which pixels of a surface take input, from its next commit. */
#pragma once

#include "platform/crowd_shape.h"
#include "platform/wayland/client.h"

/* Stands for a set of targets at their places. */
typedef uint64_t ShapeKey;
#define SHAPE_UNKNOWN 0

void shape_nothing(const Globals *globals, struct wl_surface *surface);
/* The solid pixels of the targets among `sprites`, unless `current` says that it has them. */
void shape_targets(const Output *output, struct wl_surface *surface, const GArray *sprites,
                   const CrowdShape *crowd, ShapeKey *current);
