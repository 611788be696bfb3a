/* What a fuzz target has to give, and what it may use. See docs/fuzzing.md. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The target: it aborts if a property does not hold. The bytes have no terminator. */
void fuzz_one(const char *bytes, size_t length);

/* Paths are from the scratch home, which has config/ and data/. The caller frees the whole one. */
char *fuzz_path(const char *path);
void fuzz_write(const char *path, const char *bytes, size_t length);
void fuzz_remove(const char *path);

/* Each ends at its newline, which is left out. They may hold zero bytes. */
GPtrArray *fuzz_lines(const char *bytes, size_t length); /* GString */

/* Several files in one input, each under a line "==> PATH <==". Paths stay within their folder. */
typedef void (*TakeFile)(const char *path, const char *bytes, size_t length);
void fuzz_files(const char *bytes, size_t length, TakeFile take);

#define assert_utf8(text) g_assert_true(g_utf8_validate(text, -1, NULL))
/* Either there is a result, or an error that says something. */
#define assert_explained(result, error)                                                            \
    g_assert_true((result) ? !(error) : (error) && *(error)->message)

/* libFuzzer's interface. Without libFuzzer, driver.c calls it and supplies the last. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
