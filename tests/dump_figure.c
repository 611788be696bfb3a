/* Writes every mood's pixels to standard output, for scripts/check-neon. An argument names the
 * instruction set that must be in use. */
#include <stdio.h>
#include <string.h>

#include "core/mood.h"
#include "figure/figure.h"

int main(int argc, char **argv) {
    Renderer *renderer = renderer_new();
    bool is_right = argc < 2 || strcmp(argv[1], renderer_device(renderer)) == 0;
    for (Mood mood = 0; mood < MOOD_COUNT && is_right; mood++) {
        Pose pose = mood_posture(mood);
        FigureFrame frame =
            figure_draw(renderer, &pose, (FigureStyle){LOOK_SUNNY, 138, STAGE_CHICK});
        fwrite(frame.pixels, sizeof(uint32_t) * frame.stride, frame.height, stdout);
    }
    renderer_free(renderer);
    return is_right ? 0 : 1;
}
