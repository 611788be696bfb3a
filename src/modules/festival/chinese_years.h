/* The Chinese calendar, as a table. */
#pragma once

#define CHINESE_YEAR_COUNT 101

typedef struct ChineseYear {
    int year;
    int new_year;       /* As a day of the solar year, from 1. */
    int leap_month;     /* The month that comes twice, or 0. */
    const char *months; /* A digit for each: its days beyond 29. */
    /* A digit for each solar term, two a month from January: its day, less 15 for the second. */
    const char *terms;
} ChineseYear;

extern const ChineseYear CHINESE_YEARS[CHINESE_YEAR_COUNT];
