/* A game's frame rate, from the end of the log that MangoHud is writing. */
#include "modules/dynamic_island/gauges.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD_BYTES 4096
/* A second of rows at over 1000 frames a second. */
#define TAIL_BYTES ((off_t)128 * 1024)
#define STALE_AFTER SECONDS(2)
#define SECOND_IN_NANOSECONDS 1e9
#define SUMMARY "_summary.csv"
#define STOPPED ((Reading){.reason = N_("the game is frozen, or its log has ended")})

typedef struct Log {
    char *path;
    Time written_at;
    off_t size;
} Log;

/* The first two columns. */
enum {
    COLUMN_FPS,
    COLUMN_FRAME_TIME,
};

static Log find_newest(const char *folder, GDir *names) {
    Log newest = {0};
    for (const char *name = NULL; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat file;
        if (!g_str_has_suffix(name, ".csv") || g_str_has_suffix(name, SUMMARY) ||
            stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
            continue;
        }
        Time written_at = SECONDS(file.st_mtim.tv_sec) + file.st_mtim.tv_nsec / 1000;
        if (written_at > newest.written_at) {
            g_free(newest.path);
            newest = (Log){g_steal_pointer(&path), written_at, file.st_size};
        }
    }
    return newest;
}

static bool has_summary(const char *path) {
    g_autofree char *summary =
        g_strdup_printf("%.*s" SUMMARY, (int)(strlen(path) - strlen(".csv")), path);
    return g_file_test(summary, G_FILE_TEST_EXISTS);
}

static char *read_part(const char *path, off_t from, off_t length) {
    char *text = g_malloc(length + 1);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = fd < 0 ? 0 : pread(fd, text, length, from);
    text[MAX(count, 0)] = '\0';
    if (fd >= 0) {
        close(fd);
    }
    return text;
}

/* 0 if the log has no such header. */
static int find_elapsed_column(const char *path) {
    g_autofree char *head = read_part(path, 0, HEAD_BYTES);
    char *header = strstr(head, "fps,frametime,");
    if (!header) {
        return 0;
    }
    header[strcspn(header, "\r\n")] = '\0';
    g_auto(GStrv) names = g_strsplit(header, ",", -1);
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], "elapsed") == 0) {
            return i;
        }
    }
    return 0;
}

static double cell_of(const char *row, int column) {
    for (; row && column > 0; column--) {
        row = strchr(row, ',');
        row = row ? row + 1 : NULL;
    }
    return row ? g_ascii_strtod(row, NULL) : 0;
}

/* In milliseconds. MangoHud 0.6 wrote microseconds, which the row's own rate gives away. */
static double frame_time_of(const char *row) {
    double time = cell_of(row, COLUMN_FRAME_TIME);
    return time * cell_of(row, COLUMN_FPS) > 1e5 ? time / 1000 : time;
}

/* Cuts the last line off the text, and returns it. NULL for the first, which may be partial. */
static const char *take_last_line(char *text, size_t *length) {
    char *newline = memrchr(text, '\n', *length);
    if (!newline) {
        return NULL;
    }
    *newline = '\0';
    *length = newline - text;
    return newline + 1;
}

static Reading read_last_second(Log log, int elapsed_column) {
    g_autofree char *tail = read_part(log.path, MAX(log.size - TAIL_BYTES, 0), TAIL_BYTES);
    size_t length = strlen(tail);
    double latest = 0;
    double last_frame_time = 0;
    double sum = 0;
    int count = 0;
    bool varies = false;
    /* What follows the last newline is still being written. */
    take_last_line(tail, &length);
    for (const char *row = NULL; (row = take_last_line(tail, &length)); count++) {
        double frame_time = frame_time_of(row);
        double elapsed = cell_of(row, elapsed_column);
        latest = count == 0 ? elapsed : latest;
        last_frame_time = count == 0 ? frame_time : last_frame_time;
        if (!(frame_time > 0) || latest - elapsed > SECOND_IN_NANOSECONDS) {
            break;
        }
        varies |= frame_time != last_frame_time;
        sum += frame_time;
    }
    if (count == 0) {
        return NO_READING_YET;
    }
    /* With a log_interval, a timer repeats a frozen game's last row. */
    double rate = 1000 * count / sum;
    if ((count > 1 && !varies) || rate < 1) {
        return STOPPED;
    }
    Reading reading = {0};
    g_snprintf(reading.value, READING_BYTES, "%.0f", MIN(rate, 9999));
    return reading;
}

Reading frame_rate_read(Gauges *gauges) {
    const char *given = gauges->fps_folder;
    if (!*given) {
        return (Reading){.reason = N_("MangoHud’s log folder is not set")};
    }
    g_autofree char *folder =
        g_canonicalize_filename(given + (g_str_has_prefix(given, "~/") ? 2 : 0), g_get_home_dir());
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    if (!names) {
        return (Reading){.reason = N_("MangoHud’s log folder cannot be read")};
    }
    Log log = find_newest(folder, names);
    g_autofree char *path = log.path;
    if (!path) {
        return (Reading){.reason = N_("MangoHud has written no log")};
    }
    if (g_get_real_time() - log.written_at > STALE_AFTER || has_summary(path)) {
        return STOPPED;
    }
    int elapsed_column = find_elapsed_column(path);
    return elapsed_column ? read_last_second(log, elapsed_column)
                          : (Reading){.reason = N_("the newest log is not one of MangoHud’s")};
}
