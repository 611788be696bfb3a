#include "read/reading.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ipc/text.h"
#include "read/encoding.h"
#include "read/parser.h"
#include "read/read.h"

/* Four bytes a character, and a mark. */
#define HEAD_BYTES ((size_t)4 * (READ_MAX_CHARACTERS + 2))
/* Readers allow this much before a PDF's signature. */
#define PDF_PREAMBLE 1024

/* Patterns for a file's first bytes, in hexadecimal. */
static const struct {
    const char *format;
    const char *signature;
} PICTURES[] = {
    {"png", "89504e47*"},
    {"jpeg", "ffd8ff*"},
    {"gif", "474946383?61*"},
    {"webp", "52494646????????57454250*"},
    {"bmp", "424d????????00000000*"},
    {"tiff", "49492a00*"},
    {"tiff", "4d4d002a*"},
};

static const char *picture_format(const GString *head) {
    g_autoptr(GString) digits = g_string_new(NULL);
    for (size_t i = 0; i < MIN(head->len, 12); i++) {
        g_string_append_printf(digits, "%02x", (guchar)head->str[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(PICTURES); i++) {
        if (g_pattern_match_simple(PICTURES[i].signature, digits->str)) {
            return PICTURES[i].format;
        }
    }
    return NULL;
}

static bool is_pdf(const char *path, const GString *head) {
    const char *signature = memmem(head->str, MIN(head->len, PDF_PREAMBLE), "%PDF-", 5);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return signature == head->str || (signature && g_str_has_suffix(lower, ".pdf"));
}

static bool is_blank(const char *text) {
    return !text[strspn(text, " \t\n\v\f")];
}

static char *explain(Parsed parsed, const char *name) {
    return g_strdup_printf(
        parsed == PARSED_LOCKED           ? _("Skipped %s: it needs a password.")
        : parsed == PARSED_UNKNOWN_FORMAT ? _("Skipped %s: save it as PNG or JPEG first.")
        : parsed == PARSED_TOO_COSTLY     ? _("Skipped %s: it takes too much time or memory.")
                                          : _("Skipped %s: it is damaged."),
        name);
}

static void take_pdf(Reading *reading, int file) {
    g_autofree char *output = NULL;
    Parsed parsed = parser_run(PARSER_PDF, file, &output);
    if (*output) {
        reading->text = g_utf8_make_valid(output, -1);
        reading->goes_on = parsed != PARSED_WELL;
    } else if (parsed == PARSED_WELL) {
        reading->notice =
            g_strdup_printf(_("Skipped %s: it has no text, and may be a scan."), reading->name);
    } else {
        reading->notice = explain(parsed, reading->name);
    }
}

static void take_picture(Reading *reading, int file, const char *format) {
    g_autofree char *output = NULL;
    Parsed parsed = parser_run(format, file, &output);
    if (parsed == PARSED_WELL) {
        reading->picture = g_steal_pointer(&output);
    } else {
        reading->notice = explain(parsed, reading->name);
    }
}

static void take_text(Reading *reading, const GString *head) {
    reading->goes_on = head->len == HEAD_BYTES;
    Decoded decoded = encoding_decode(head->str, head->len, reading->goes_on);
    g_autofree char *text = decoded.text;
    if (!text || is_blank(text)) {
        reading->notice = g_strdup_printf(text ? _("Skipped %s: it is empty.")
                                               : _("Skipped %s: it is neither text nor a PDF."),
                                          reading->name);
        return;
    }
    reading->text = g_steal_pointer(&text);
    if (decoded.faults > 0) {
        reading->notice = g_strdup_printf(ngettext("%s has %d damaged character.",
                                                   "%s has %d damaged characters.", decoded.faults),
                                          reading->name, decoded.faults);
    }
}

static bool read_head(int file, GString *head) {
    g_string_set_size(head, HEAD_BYTES);
    size_t length = 0;
    ssize_t count = 0;
    while (length < HEAD_BYTES &&
           (count = TEMP_FAILURE_RETRY(read(file, head->str + length, HEAD_BYTES - length))) > 0) {
        length += count;
    }
    g_string_truncate(head, length);
    return count >= 0;
}

static void take_file(Reading *reading, const char *path, bool takes_pictures) {
    g_autoptr(GString) head = g_string_new(NULL);
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    const char *format = NULL;
    if (file < 0 || !read_head(file, head)) {
        reading->notice = g_strdup_printf(_("Skipped %s: it cannot be read (%s)."), reading->name,
                                          g_strerror(errno));
    } else if (is_pdf(path, head)) {
        take_pdf(reading, file);
    } else if (!(format = picture_format(head))) {
        take_text(reading, head);
    } else if (takes_pictures) {
        take_picture(reading, file, format);
    } else {
        reading->notice = g_strdup_printf(_("Skipped %s: it is a picture."), reading->name);
    }
    if (file >= 0) {
        close(file);
    }
}

Reading reading_of(const char *place, bool takes_pictures) {
    Reading reading = {0};
    g_autofree char *of_uri = g_filename_from_uri(place, NULL, NULL);
    const char *path = of_uri ? of_uri : place;
    g_autofree char *name = g_filename_display_basename(path);
    text_fit(reading.name, sizeof reading.name, name);
    /* Merely opening a device or a pipe can set something off. */
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        reading.notice =
            g_strdup_printf(S_ISDIR(about.st_mode) ? _("Skipped %s: it is a folder.")
                                                   : _("Skipped %s: it is a pipe or a device."),
                            reading.name);
    } else {
        take_file(&reading, path, takes_pictures);
    }
    return reading;
}

void reading_clear(Reading *reading) {
    g_free(reading->text);
    g_free(reading->picture);
    g_free(reading->notice);
}
