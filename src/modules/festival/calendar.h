/* The day on which something yearly falls. */
#pragma once

#include "modules/day_clock.h"

typedef enum RuleKind {
    RULE_SOLAR,   /* 29 February is kept on the 28th in other years. */
    RULE_LUNAR,   /* Never in a leap month. The 30th of a short month is kept on the 29th. */
    RULE_WEEKDAY, /* The first `weekday` on or after the date. */
    RULE_EASTER,
    RULE_TERM, /* The month's first or second solar term, by `day`. */
} RuleKind;

typedef struct Rule {
    RuleKind kind;
    int month;
    int day;
    int weekday; /* A GDateWeekday. */
} Rule;

/* A lunar year is the one that begins in `year`. 0 for one that the Chinese table lacks. */
Day rule_day_in(Rule rule, int year);
/* The first time on or after `from`, or 0. */
Day rule_next(Rule rule, Day from);
