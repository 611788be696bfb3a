/* A back end with no display: a script sets the windows and plays the user, and frames go to PNG.
 */
#pragma once

#include "core/time.h"
#include "platform/platform.h"

extern const PlatformOps HEADLESS_PLATFORM;

/* The rest take only a platform that HEADLESS_PLATFORM opened. */

void headless_set_desk(Platform *platform, const Desk *desk);
/* Moves the pointer and sets its button. Like a display, it finds what is under the pointer. */
void headless_point(Platform *platform, Point pointer, bool is_down);
void headless_right_click(Platform *platform);
/* Like a display, it tells which key only while input is captured. */
void headless_type(Platform *platform, Key key);
/* Returns whether what is at the point took them. */
bool headless_drop(Platform *platform, Point point, const char *const *paths);

/* Does what a display does by itself after a frame: tells of a sprite that has come under the
 * pointer or left it, and adds to the film. */
void headless_end_frame(Platform *platform, Time now);

/* Pictures are of the primary screen. */
bool headless_snapshot(Platform *platform, const char *path, GError **error);
void headless_start_recording(Platform *platform);
bool headless_finish_recording(Platform *platform, const char *path, Time now, GError **error);
