/* Stands in for libFuzzer in an ordinary build: it runs each file, then seeded changes to them.
 * Usage: TARGET RUNS LAST FILE... Each input is first written to LAST, where a failure leaves it.
 */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "fuzz.h"

#define SEED 1
#define ROOM_TO_GROW 4096
#define MOST_CHANGES 3
#define LONGEST_RUN_SECONDS 60

static GRand *chance;

/* Overwrites a byte, or cuts some out. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) {
    (void)max_size;
    if (size == 0) {
        return 0;
    }
    size_t at = g_rand_int(chance) % size;
    if (g_rand_boolean(chance)) {
        data[at] = (uint8_t)g_rand_int(chance);
        return size;
    }
    size_t cut = 1 + g_rand_int(chance) % MIN(size - at, 16);
    memmove(data + at, data + at + cut, size - at - cut);
    return size - cut;
}

static void run(const char *path, int changes, const char *last) {
    char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    size_t room = size + ROOM_TO_GROW;
    g_autofree uint8_t *data = g_realloc(bytes, room);
    for (int i = 0; i < changes; i++) {
        size = LLVMFuzzerCustomMutator(data, size, room, g_rand_int(chance));
    }
    g_file_set_contents_full(last, (char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0644,
                             NULL);
    /* With no room to spare, so that a read past its end is seen. */
    data = g_realloc(data, MAX(size, 1));
    alarm(LONGEST_RUN_SECONDS);
    LLVMFuzzerTestOneInput(data, size);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fprintf(stderr, "Usage: %s RUNS LAST FILE...\n", argv[0]);
        return 2;
    }
    char **files = argv + 3;
    int count = argc - 3;
    gint64 runs = g_ascii_strtoll(argv[1], NULL, 10);
    chance = g_rand_new_with_seed(SEED);
    LLVMFuzzerInitialize(&argc, &argv);
    for (gint64 i = 0; i < count + runs; i++) {
        run(files[i % count], i < count ? 0 : g_rand_int_range(chance, 0, MOST_CHANGES) + 1,
            argv[2]);
    }
    return 0;
}
