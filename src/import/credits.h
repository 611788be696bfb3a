/* The files that say who made a character, and on what terms. */
#pragma once

#include "import/draft.h"

bool credits_include(const Entry *entry);
/* Copies those of `folder`, and of each folder above it, to the draft's credits folder. */
bool credits_keep(const Entry *folder, const Draft *draft, GError **error);
