/* Prints the milliseconds that one frame takes, from pose to pixels in memory, as JSON.
 * Usage: bench-frame [cpu|gpu|flat]..., one line for each; by default, cpu.
 *
 * A 192 px frame is the square that holds a figure of size 138 with room for its moves. A figure is
 * the mean over every mood, turning, of the best of five runs. "ms" is processor time on all
 * threads, and "wall" is how long the frame loop would wait. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/mood.h"
#include "figure/flat/flat.h"
#include "figure/gpu/gpu.h"

enum {
    RUNS = 5,
    FRAMES = 450
};

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void time_frame(Renderer *renderer, const char *label, int size) {
    double processor = INFINITY;
    double wall = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double processor_start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        double wall_start = milliseconds(CLOCK_MONOTONIC);
        for (int i = 0; i < FRAMES; i++) {
            Mood mood = (Mood)(i % MOOD_COUNT);
            Pose pose = mood_posture(mood);
            mood_add_loop(mood, i, 1, &pose);
            pose.channel[POSE_YAW] = (float)i / FRAMES - 0.5F;
            figure_draw(renderer, &pose, (FigureStyle){LOOK_SUNNY, size, STAGE_CHICK});
        }
        processor = fmin(processor, milliseconds(CLOCK_PROCESS_CPUTIME_ID) - processor_start);
        wall = fmin(wall, milliseconds(CLOCK_MONOTONIC) - wall_start);
    }
    printf(", \"ms_%s\": %.3f, \"wall_%s\": %.3f", label, processor / FRAMES, label, wall / FRAMES);
}

static Renderer *open_renderer(const char *name, GError **error) {
    if (strcmp(name, "gpu") == 0) {
        return (Renderer *)PERCH_GPU.open(error);
    }
    return strcmp(name, "flat") == 0  ? flat_renderer_new()
           : strcmp(name, "cpu") == 0 ? renderer_new()
                                      : NULL;
}

static bool time_renderer(const char *name) {
    g_autoptr(GError) error = NULL;
    double start = milliseconds(CLOCK_MONOTONIC);
    Renderer *renderer = open_renderer(name, &error);
    if (!renderer) {
        fprintf(stderr, "%s: %s\n", name, error ? error->message : "no such renderer");
        return false;
    }
    printf("{\"renderer\": \"%s\", \"device\": \"%s\", \"wall_start\": %.0f", name,
           renderer_device(renderer), milliseconds(CLOCK_MONOTONIC) - start);
    time_frame(renderer, "default", 96);
    time_frame(renderer, "192", 138);
    time_frame(renderer, "384", 276);
    puts("}");
    renderer_free(renderer);
    return true;
}

int main(int argc, char **argv) {
    bool is_timed = argc > 1 || time_renderer("cpu");
    for (int i = 1; i < argc; i++) {
        is_timed = time_renderer(argv[i]) && is_timed;
    }
    return !is_timed;
}
