#include "import/codex_sheet.h"

const CodexState CODEX_STATES[] = {
    {"idle", "idle", 6, {280, 110, 110, 140, 140, 320}},
    {"running-right", "move_right", 8, {120, 120, 120, 120, 120, 120, 120, 220}},
    {"running-left", "move_left", 8, {120, 120, 120, 120, 120, 120, 120, 220}},
    {"waving", "wave", 4, {140, 140, 140, 280}},
    {"jumping", "bounce", 5, {140, 140, 140, 140, 280}},
    {"failed", "sad", 8, {140, 140, 140, 140, 140, 140, 140, 240}},
    {"waiting", "waiting", 6, {150, 150, 150, 150, 150, 260}},
    {"running", "running", 6, {120, 120, 120, 120, 120, 220}},
    {"review", "review", 6, {150, 150, 150, 150, 150, 280}},
    {"look", "look", CODEX_LOOKS, {100, 100, 100, 100, 100, 100, 100, 100}},
};
