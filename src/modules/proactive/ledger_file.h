/* $XDG_DATA_HOME/perch/proactive.json. Both functions touch the disk. */
#pragma once

#include <glib.h>

#include "modules/proactive/rule.h"

/* Nobody knows what a damaged one had counted, so it gives false and a ledger that has stopped for
 * today. */
bool ledger_load(Ledger *ledger, Day today);
/* A damaged one is moved aside. */
bool ledger_save(const Ledger *ledger, GError **error);
