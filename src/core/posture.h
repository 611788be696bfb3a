/* The pose that the springs aim for: the mood's, changed by what the body is doing. */
#pragma once

#include "core/animator.h"

Pose posture_for(const Cues *cues);
