/* The numbers of a manifest, which are finer than those of ipc/fields.h and often come in lists. */
#pragma once

#include <json.h>

/* It takes anything, NULL too, and gives 0 for what is not there. */
double peek_number_at(json_object *list, size_t index);

/* Such as canvas, anchor or body_box, in the manifest or a clip. */
void put_numbers(json_object *object, const char *name, const float *numbers, int count);
/* To four decimal places. */
void put_precisely(json_object *object, const char *name, double value);
