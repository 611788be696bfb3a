/* perch render: checks the options and hands over to perch-render. */
#include <string.h>

#include "cli/cli.h"
#include "core/look.h"
#include "core/mood.h"
#include "core/unlocks.h"

#define MAX_STILL_SIZE 2048
#define MAX_SHEET_SIZE 640

int command_render(int argc, char **argv) {
    const char *out = NULL;
    const char *size_text = "192";
    const char *mood_text = "idle";
    const char *stage = STAGE_NAMES[STAGE_CHICK];
    const char *look = LOOK_NAMES[LOOK_SUNNY];
    const char *renderer = "cpu";
    bool sheet = false;
    CliOption options[] = {
        {"--out", &out},           {"--size", &size_text},
        {"--mood", &mood_text},    {"--stage", &stage},
        {"--look", &look},         {"--renderer", &renderer},
        {"--sheet", NULL, &sheet}, {0},
    };
    if (!cli_parse(&argc, argv, options, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    const char *looks[LOOK_COUNT + 1] = {0};
    const char *moods[MOOD_COUNT + 1] = {0};
    const char *stages[STAGE_COUNT + 1] = {0};
    memcpy(stages, STAGE_NAMES, sizeof STAGE_NAMES);
    memcpy(looks, LOOK_NAMES, sizeof LOOK_NAMES);
    for (int i = 0; i < MOOD_COUNT; i++) {
        moods[i] = mood_name((Mood)i);
    }
    int size = 0;
    Mood mood = MOOD_IDLE;
    if (!cli_parse_int("--size", size_text, 16, sheet ? MAX_SHEET_SIZE : MAX_STILL_SIZE, &size) ||
        !(mood_from_name(mood_text, &mood) || cli_check_choice("--mood", mood_text, moods)) ||
        !cli_check_choice("--stage", stage, stages) || !cli_check_choice("--look", look, looks) ||
        !cli_check_choice("--renderer", renderer, (const char *[]){"cpu", "gpu", "flat", NULL})) {
        return CLI_WRONG_USAGE;
    }
    if (!out) {
        return cli_wrong_usage(_("--out is missing"));
    }
    return cli_become((const char *[]){"perch-render", out, size_text, look,
                                       sheet ? "sheet" : mood_name(mood), stage, renderer, NULL});
}
