/* perch-look takes one picture of the screen, and touches no network: see docs/vision.md. */
#pragma once

#define ERRAND_LOOK "look"

/* The longest side of a picture that is sent. */
#define LOOK_MAX_SIDE 768
/* Of the grey thumbnail that tells whether a picture has changed. */
#define LOOK_FINGERPRINT_SIDE 16
