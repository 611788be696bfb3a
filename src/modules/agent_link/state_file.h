/* What an agent's own files say that its hooks do not. These formats are the agents' private
 * ones, so whatever is not understood says nothing. */
#pragma once

#include "core/session.h"

typedef enum Verdict {
    VERDICT_NONE,
    VERDICT_IDLE,
    VERDICT_CANCELLED, /* Its helpers too. */
    VERDICT_BUSY,
    VERDICT_API_ERROR,
} Verdict;

/* Reads the disk. */
Verdict state_file_read(const Session *session);
/* Whether the verdict can change though the file does not. */
bool state_file_needs_polling(const Session *session);
