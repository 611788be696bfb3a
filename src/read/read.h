/* perch-read turns files into attachments. It is an errand: see docs/file-interpret.md. */
#pragma once

#define ERRAND_READ "read"

#define READ_MAX_FILES 16
#define READ_MAX_CHARACTERS 200000
