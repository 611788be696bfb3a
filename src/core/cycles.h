/* The repeating moves that belong to no mood. Each adds one frame, times `strength`, to a pose. */
#pragma once

#include "core/pose.h"

#define BREATH_FRAMES 20
/* Two steps, at an ordinary pace. */
#define GAIT_FRAMES 32
#define WING_BEAT_FRAMES 16

void cycle_add_breath(int frame, float strength, Pose *pose);
/* How many frames until the breath next looks different. */
int cycle_breath_holds_for(int frame);
void cycle_add_gait(int frame, float facing, float strength, Pose *pose);
void cycle_add_wing_beat(int frame, float strength, Pose *pose);
