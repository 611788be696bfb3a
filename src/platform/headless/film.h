/* An animated PNG, each frame of which holds only the rectangle that changed. */
#pragma once

#include <cairo.h>

#include "core/time.h"
#include "platform/platform.h"

#define FILM_MAX_BYTES (64 * 1024 * 1024)

typedef struct Film Film;

Film *film_new(void);
void film_free(Film *film);
/* Takes `picture`, an RGB24 surface of the same size as the first. */
void film_add(Film *film, cairo_surface_t *picture, Time time);
bool film_save(const Film *film, const char *path, GError **error);
