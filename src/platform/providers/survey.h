/* What a provider has reported: checked, compared, and turned into desktop pixels. */
#pragma once

#include "platform/providers/provider.h"

/* Leaves out what is absurdly far, and what has no size, as a window that is yet to be drawn. */
void survey_keep_sane(const Survey *survey, Survey *kept);
bool surveys_equal(const Survey *a, const Survey *b);
/* Whether any window in view has changed its place or size. */
bool survey_has_moves(const Survey *before, const Survey *after);
/* NULL if there is none. */
const ProvidedWindow *survey_window(const Survey *survey, uint32_t id);

/* By the scale of the screen that is nearest to `near`. */
Point survey_point_to_desktop(const Desk *desk, Point point, Point near);
/* Replaces the desk's windows, and its screens' work areas where they are known. */
void survey_fill_desk(const Survey *survey, Desk *desk);
/* Sets each screen's `logical` for Xwayland, which may be scaled as a whole. */
void survey_scale_screens(const Survey *survey, Desk *desk);
