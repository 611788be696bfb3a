/* The painted layer: belly, cheeks, brows and drawn eyes. */
#pragma once

#include "figure/scene.h"

void face_paint(Scene *scene, const Pose *pose, FigureStyle style);
