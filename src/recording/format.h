/* What all who handle a recording agree on. See docs/replays.md. */
#pragma once

/* It rises when a field, a unit or the numbering of an enumeration changes. */
#define RECORDING_VERSION 1
#define RECORDING_VERSION_KEY "perch_recording"
#define RECORDING_LEAST_KIB 64
#define RECORDING_MOST_KIB 16384
