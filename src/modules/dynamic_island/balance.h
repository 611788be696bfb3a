/* DeepSeek's balance, which perch-talk fetches. Times are by the wall clock, since a figure also
 * grows old while the machine sleeps. */
#pragma once

#include "chat/errand.h"
#include "modules/dynamic_island/gauges.h"
#include "modules/module.h"

#define BALANCE_FAULT_BYTES 256

typedef struct Balance {
    ModuleHost *host;
    int settings_serial;
    ServerSettings server; /* That the rest is about. */
    bool is_checking;      /* Whether chat is on, which only the disk can tell. */
    bool is_chat_on;
    Errand *errand;
    Time asked_at;
    Time due;
    Time wait; /* After the next failure. */
    Reading reading;
    Time fresh_until;                /* 0 if there is no reading. */
    char fault[BALANCE_FAULT_BYTES]; /* Empty unless the last request failed. */
} Balance;

void balance_init(Balance *balance, ModuleHost *host);
/* These two are only for while it is chosen and in sight. */
Reading balance_update(Balance *balance);
Time balance_next_alarm(const Balance *balance);
void balance_stop(Balance *balance);
