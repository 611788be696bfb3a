/* Whether the screen is locked. It is asked each time, so nothing is watched in between. */
#pragma once

#include "modules/module.h"

typedef struct LockQuestion LockQuestion;

/* `answered` runs once, never before this returns, and then the question is gone. */
LockQuestion *lock_ask(ModuleHost *host, void (*answered)(bool is_locked, void *data), void *data);
/* It gets no answer. */
void lock_withdraw(LockQuestion *question);
