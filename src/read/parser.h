/* PDFs and pictures go through large libraries. So each is parsed by another run of this program,
 * under limits, and however that ends the rest are still read. */
#pragma once

#include <stdbool.h>

#define PARSER_OPTION "--parse"
#define PARSER_PDF "pdf"

/* A parser's exit status. */
typedef enum Parsed {
    PARSED_WELL,
    PARSED_DAMAGED,
    PARSED_LOCKED,
    PARSED_UNKNOWN_FORMAT,
    PARSED_TOO_COSTLY,
    PARSED_COUNT,
} Parsed;

/* `format` is PARSER_PDF or a loader of gdk-pixbuf. `output` gets what was printed, even after a
 * failure, and the caller frees it. */
Parsed parser_run(const char *format, int file, char **output);
/* The other run, which has the file as its input. */
Parsed parser_main(const char *format);

/* Prints its text, and stops soon after READ_MAX_CHARACTERS. */
Parsed pdf_print(int file);
/* Prints a media type, a space, and the picture in base64. */
Parsed picture_print(int file, const char *format);
