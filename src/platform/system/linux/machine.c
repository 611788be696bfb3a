#include "platform/system/machine.h"

#include <glib.h>
#include <string.h>

/* The columns of /proc/stat and /proc/net/dev. */
enum {
    CPU_IDLE = 3,
    CPU_WAITING = 4,
    CPU_COLUMNS = 8,
    NETWORK_RECEIVED = 0,
    NETWORK_SENT = 8,
    NETWORK_COLUMNS = 9,
};

/* Tests put a /proc and /sys of their own under PERCH_FAKE_ROOT. */
static char *path_in(const char *folder, const char *name, const char *file) {
    const char *root = g_getenv("PERCH_FAKE_ROOT");
    return g_build_filename(root ? root : "/", folder, name, file, NULL);
}

/* Empty if it cannot be read. */
static char *read_text(const char *folder, const char *name, const char *file) {
    g_autofree char *path = path_in(folder, name, file);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static void read_numbers(char *text, uint64_t *numbers, int count) {
    for (int i = 0; i < count; i++) {
        numbers[i] = g_ascii_strtoull(text, &text, 10);
    }
}

static uint64_t number_after(char *text, const char *name) {
    char *at = strstr(text, name);
    return at ? g_ascii_strtoull(at + strlen(name), NULL, 10) : 0;
}

bool machine_cpu_ticks(uint64_t *busy, uint64_t *all) {
    g_autofree char *text = read_text("proc", "stat", NULL);
    uint64_t ticks[CPU_COLUMNS] = {0};
    if (g_str_has_prefix(text, "cpu ")) {
        read_numbers(text + strlen("cpu "), ticks, CPU_COLUMNS);
    }
    *all = 0;
    for (int i = 0; i < CPU_COLUMNS; i++) {
        *all += ticks[i];
    }
    *busy = *all - ticks[CPU_IDLE] - ticks[CPU_WAITING];
    return *all > 0;
}

/* A tunnel or a bridge would count the same bytes again, so those count only with no card. */
bool machine_network_bytes(uint64_t *received, uint64_t *sent) {
    g_autofree char *text = read_text("proc", "net", "dev");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    struct Sum {
        bool has_any;
        uint64_t received;
        uint64_t sent;
    } of_cards = {0}, of_others = {0};
    for (char **line = lines; *line; line++) {
        char *colon = strchr(g_strchug(*line), ':');
        if (!colon || g_str_has_prefix(*line, "lo:")) {
            continue;
        }
        uint64_t bytes[NETWORK_COLUMNS];
        *colon = '\0';
        read_numbers(colon + 1, bytes, NETWORK_COLUMNS);
        g_autofree char *device = path_in("sys/class/net", *line, "device");
        struct Sum *sum = g_file_test(device, G_FILE_TEST_EXISTS) ? &of_cards : &of_others;
        *sum = (struct Sum){true, sum->received + bytes[NETWORK_RECEIVED],
                            sum->sent + bytes[NETWORK_SENT]};
    }
    struct Sum chosen = of_cards.has_any ? of_cards : of_others;
    *received = chosen.received;
    *sent = chosen.sent;
    return chosen.has_any;
}

double machine_memory_used(void) {
    g_autofree char *text = read_text("proc", "meminfo", NULL);
    double total = (double)number_after(text, "MemTotal:");
    double available = (double)number_after(text, "MemAvailable:");
    return total > 0 && available > 0 ? MAX(1 - available / total, 0) : -1;
}

double machine_gpu_busy(bool *is_one_asleep) {
    static const char CARDS[] = "sys/class/drm";
    g_autofree char *path = path_in(CARDS, NULL, NULL);
    g_autoptr(GDir) cards = g_dir_open(path, 0, NULL);
    double most = -1;
    *is_one_asleep = false;
    for (const char *name = NULL; cards && (name = g_dir_read_name(cards));) {
        if (!g_str_has_prefix(name, "card") || strchr(name, '-')) {
            continue;
        }
        g_autofree char *power = read_text(CARDS, name, "device/power/runtime_status");
        if (g_str_has_prefix(power, "suspended")) {
            *is_one_asleep = true;
            continue;
        }
        g_autofree char *busy = read_text(CARDS, name, "device/gpu_busy_percent");
        if (g_ascii_isdigit(*busy)) {
            double share = g_ascii_strtod(busy, NULL) / 100;
            most = MAX(most, share);
        }
    }
    return most;
}
