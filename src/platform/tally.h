/* The images that have been uploaded and not yet discarded. */
#pragma once

#include <stdint.h>

typedef struct ImageTally {
    int count;
    int64_t bytes;
} ImageTally;

ImageTally image_tally(void);
