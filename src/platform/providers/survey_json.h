/* Reads what the GNOME extension and the KWin script send. data/reporter.d.ts has its shape. */
#pragma once

#include "platform/providers/provider.h"

/* Each is false for nonsense. */
bool survey_from_json(const char *text, Survey *survey);
bool pointer_from_json(const char *text, Point *pointer);
