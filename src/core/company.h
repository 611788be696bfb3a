/* Manners between pets: greeting, making way and napping side by side. */
#pragma once

#include "core/senses.h"
#include "core/terrain.h"

typedef struct Pet Pet;

typedef struct Company {
    Time greets_from;
    Time snuggled_for; /* When the nap began for which it has looked for a neighbour. */
    Perch full_perch;  /* Where it last found no room, */
    Time full_until;   /* and when it may look there again. */
} Company;

/* Greets a neighbour, if both have nothing better to do and neither has greeted lately. */
void company_arrive(Pet *pet, const Senses *senses);
/* `other` bars the walker's way. They greet, or it steps aside, or the walker goes over or stops.
 */
void company_meet(Pet *walker, Pet *other, const Senses *senses);
/* Once a nap, it moves up to the nearest pet on its ledge. */
void company_snuggle(Pet *pet, const Senses *senses);
