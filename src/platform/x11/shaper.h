/* Fits the shapes of an overlay's window, and of the twin that takes its clicks, to its sprites. */
#pragma once

#include <xcb/xfixes.h>

#include "platform/crowd_shape.h"

typedef struct Shaper {
    xcb_connection_t *xcb;
    xcb_window_t window;
    xcb_window_t twin;
    const GArray *shown; /* The overlay's sprites. */
    GArray *frames;      /* Box: the loose shape. */
    CrowdShape crowd;
    xcb_xfixes_region_t crowd_region;
    xcb_xfixes_region_t sum; /* These two are only for adding up sprites' regions. */
    xcb_xfixes_region_t term;
    bool has_new_targets; /* Other than those of the crowd. The overlay sets it. */
    uint16_t sequence;    /* Of the last change of shape. */
} Shaper;

/* Neither window takes clicks at first. The shaper must stay where it is. */
void shaper_init(Shaper *shaper, xcb_connection_t *xcb, xcb_window_t window, xcb_window_t twin,
                 const GArray *shown);
void shaper_finish(Shaper *shaper);
/* To the solid pixels of the targets, if those have changed. */
void shaper_fit_twin(Shaper *shaper);
/* These two are for the window: to all solid pixels, or to frames that seldom change. */
void shaper_fit_exactly(Shaper *shaper);
void shaper_fit_loosely(Shaper *shaper);
