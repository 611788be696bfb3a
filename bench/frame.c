/* Prints the milliseconds that one 3D frame takes, from pose to pixels, as JSON.
 *
 * A 192 px frame is the square that holds a figure of size 138 with room for its moves. The figure
 * is the mean over every mood, turning, of the best of five runs. */
#include <stdio.h>
#include <time.h>

#include "core/mood.h"
#include "figure/figure.h"

enum {
    RUNS = 5,
    FRAMES = 450
};

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_frame(Renderer *renderer, int size) {
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_milliseconds();
        for (int i = 0; i < FRAMES; i++) {
            Mood mood = (Mood)(i % MOOD_COUNT);
            Pose pose = mood_posture(mood);
            mood_add_loop(mood, i, 1, &pose);
            pose.channel[POSE_YAW] = (float)i / FRAMES - 0.5F;
            figure_draw(renderer, &pose, (FigureStyle){LOOK_SUNNY, size, STAGE_CHICK});
        }
        double each = (cpu_milliseconds() - start) / FRAMES;
        best = run == 0 || each < best ? each : best;
    }
    return best;
}

int main(void) {
    Renderer *renderer = renderer_new();
    printf("{\"instruction_set\": \"%s\", ", renderer_instruction_set(renderer));
    printf("\"ms_default\": %.3f, ", time_frame(renderer, 96));
    printf("\"ms_192\": %.3f, ", time_frame(renderer, 138));
    printf("\"ms_384\": %.3f}\n", time_frame(renderer, 276));
    renderer_free(renderer);
    return 0;
}
