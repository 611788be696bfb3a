/* A bird that one agent session has borrowed: it knows of no other, and leaves with it. */
#pragma once

#include "core/senses.h"

typedef struct Pet Pet;

typedef struct Loan {
    uint64_t session; /* Its session_key(), or 0 for a pet of the user's own. */
    Senses told;      /* Only what is about the agent counts. */
    uint32_t sought_window;
    bool is_over;
    bool is_leaving;
} Loan;

/* `session` is NULL once it has ended. */
void loan_read_session(Loan *loan, const Session *session, Time now);
/* `shared` itself for a pet of the user's own; otherwise `room`, filled in. */
const Senses *loan_senses(const Loan *loan, const Senses *shared, Senses *room);

/* Goes to its terminal, or flies off. Returns whether that decides where the pet is. */
bool loan_errand(Pet *pet, const Senses *senses);
/* In place of the body's own step, while it is leaving. */
void loan_step_away(Pet *pet);
bool loan_has_left(const Pet *pet);
