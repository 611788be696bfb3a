/* How each stimulus is spelt in a recording. What is not listed is never written. */
#pragma once

#include <stddef.h>

#include "core/stimulus.h"

typedef enum FieldType {
    FIELD_BOOL,
    FIELD_INT, /* Or an enumeration, which is written by name if it has names. */
    FIELD_UNSIGNED,
    FIELD_WIDE,
    FIELD_FLOATS, /* One, or a struct of them. */

    /* These are the user's, and are masked. */
    FIELD_ID,      /* An array of char that the core only compares. */
    FIELD_ID_HASH, /* The id_hash() of one. */
    FIELD_PID,
    FIELD_AGENT,   /* An array of char. */
    FIELD_WORDS,   /* An array of char that may be shown. */
    FIELD_TEXT,    /* A pointer to the same. */
    FIELD_SESSION, /* A session_key(). */

    FIELD_STRUCT,
    FIELD_POINTER, /* To a struct. It is never NULL. */
    FIELD_ARRAY,
    FIELD_SLICE, /* A pointer to an array. */
    /* These two pointers are written in full once, and then by number. */
    FIELD_CHARACTER,
    FIELD_PHRASES,
} FieldType;

#define NO_COUNT SIZE_MAX

typedef struct Field Field;
struct Field {
    const char *name; /* NULL ends a list. */
    size_t offset;
    size_t size;
    FieldType type;
    double least;
    double most; /* Of an array or a slice, in items. */
    const char *const *names;
    const Field *inner;  /* A struct's fields, or the one that describes each item. */
    size_t extent;       /* The size of what a FIELD_POINTER points to. */
    size_t count_offset; /* Of the int that counts the items, or NO_COUNT if all are used. */
    /* In place of `names`, where the core keeps them in the rows of a table. */
    const char *(*name_of)(int number);
};

/* NULL if the field goes by number. */
const char *field_name_of(const Field *field, int number);

typedef struct Spelling {
    const char *name;
    const Field *fields;
} Spelling;

extern const Spelling SPELLINGS[STIMULUS_COUNT];
/* All of a character but its roles, which go by name, each as a CASTING. */
extern const Field CHARACTER_FIELDS[];
extern const Field CASTING;
