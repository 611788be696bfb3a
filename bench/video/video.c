/* Prints what each video clip of an installed pack costs, as a line of JSON.
 * Usage: bench-video FOLDER
 *
 * Times are processor time for decoding and conversion together, the best of three plays.
 * "ms_start" opens the clip and reaches its first frame, "ms_frame" is the mean of the others, and
 * "private_mib" is what the open clip adds to the process. */
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "pack/video.h"

enum {
    PLAYS = 3
};

typedef struct Cost {
    double start;
    double frame;
    double mib;
} Cost;

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double private_mib(void) {
    static const char LABEL[] = "RssAnon:";
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, LABEL) : NULL;
    return line ? g_ascii_strtod(line + strlen(LABEL), NULL) / 1024 : 0;
}

static bool play(const Pack *pack, const PackClip *clip, int count, Cost *best, GError **error) {
    malloc_trim(0);
    double before = private_mib();
    double opened = milliseconds();
    double started = opened;
    g_autoptr(Video) video = video_open(pack, &clip->video, error);
    for (int i = 0; i < count; i++) {
        Point at;
        if (!video || !video_frame(video, clip->video.first + i, clip->edges, &at, error)) {
            return false;
        }
        started = i == 0 ? milliseconds() : started;
    }
    best->frame = fmin(best->frame, (milliseconds() - started) / MAX(count - 1, 1));
    best->start = fmin(best->start, started - opened);
    best->mib = fmax(best->mib, private_mib() - before);
    return true;
}

static bool measure(const Pack *pack, GError **error) {
    for (int i = 0; i < pack->character.clip_count; i++) {
        const PackClip *clip = &pack->clips[i];
        Cost best = {INFINITY, INFINITY, 0};
        if (clip->frames) {
            continue;
        }
        for (int run = 0; run < PLAYS; run++) {
            if (!play(pack, clip, pack->character.clips[i].frame_count, &best, error)) {
                return false;
            }
        }
        json_object *name = json_object_new_string(clip->name);
        printf("{\"ms_frame\": %.2f, \"ms_start\": %.1f, \"private_mib\": %.1f, \"clip\": %s}\n",
               best.frame, best.start, best.mib, json_object_to_json_string(name));
        json_object_put(name);
    }
    return true;
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    if (argc != 2) {
        fputs("Usage: bench-video FOLDER\n", stderr);
        return 2;
    }
    g_autoptr(Pack) pack = pack_load(argv[1], &error);
    if (!pack || !measure(pack, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    return 0;
}
