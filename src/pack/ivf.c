#include "pack/ivf.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

typedef struct FrameHeader {
    uint32_t length;
    bool is_key;
} FrameHeader;

static bool read_at(const Ivf *ivf, off_t offset, void *bytes, size_t length, GError **error) {
    ssize_t got = TEMP_FAILURE_RETRY(pread(ivf->file, bytes, length, offset));
    if (got < 0) {
        g_set_error(error, PACK_ERROR, 0, "%s: %s", ivf->path, g_strerror(errno));
    } else if ((size_t)got < length) {
        g_set_error(error, PACK_ERROR, 0, _("%s is cut short"), ivf->path);
    }
    return got == (ssize_t)length;
}

static bool read_frame_header(const Ivf *ivf, off_t offset, FrameHeader *header, GError **error) {
    uint8_t bytes[IVF_FRAME_HEADER_BYTES + 1];
    uint32_t length = 0;
    if (!read_at(ivf, offset, bytes, sizeof(bytes), error)) {
        return false;
    }
    memcpy(&length, bytes, sizeof(length));
    header->length = GUINT32_FROM_LE(length);
    header->is_key = ivf_starts_key_frame(bytes[IVF_FRAME_HEADER_BYTES]);
    if (header->length == 0 || header->length > IVF_MAX_FRAME_BYTES) {
        g_set_error(error, PACK_ERROR, 0, _("%s has a frame that is empty or over 16 MiB"),
                    ivf->path);
        return false;
    }
    return true;
}

static bool check_header(const Ivf *ivf, GError **error) {
    uint8_t header[IVF_HEADER_BYTES];
    if (!read_at(ivf, 0, header, sizeof(header), error)) {
        return false;
    }
    if (memcmp(header, "DKIF", 4) != 0 || memcmp(header + 8, "VP90", 4) != 0) {
        g_set_error(error, PACK_ERROR, 0, _("%s is not an IVF file of VP9"), ivf->path);
        return false;
    }
    return true;
}

Ivf *ivf_open(const char *path, GError **error) {
    /* Not blocking, or a pipe in the file's place would hang it. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        g_set_error(error, PACK_ERROR, 0, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    Ivf *ivf = g_new(Ivf, 1);
    *ivf = (Ivf){g_strdup(path), file, 0, IVF_HEADER_BYTES, g_byte_array_new()};
    if (!check_header(ivf, error)) {
        ivf_close(ivf);
        return NULL;
    }
    return ivf;
}

void ivf_close(Ivf *ivf) {
    close(ivf->file);
    g_byte_array_unref(ivf->frame);
    g_free(ivf->path);
    g_free(ivf);
}

void ivf_rewind(Ivf *ivf) {
    ivf->next = 0;
    ivf->offset = IVF_HEADER_BYTES;
}

bool ivf_approach(Ivf *ivf, int index, GError **error) {
    if (index < ivf->next) {
        ivf_rewind(ivf);
    }
    off_t offset = ivf->offset;
    for (int i = ivf->next; i <= index && ivf->next < index; i++) {
        FrameHeader header;
        if (!read_frame_header(ivf, offset, &header, error)) {
            return false;
        }
        if (header.is_key) {
            ivf->next = i;
            ivf->offset = offset;
        }
        offset += IVF_FRAME_HEADER_BYTES + header.length;
    }
    return true;
}

bool ivf_read(Ivf *ivf, GError **error) {
    FrameHeader header;
    if (!read_frame_header(ivf, ivf->offset, &header, error)) {
        return false;
    }
    off_t start = ivf->offset + IVF_FRAME_HEADER_BYTES;
    g_byte_array_set_size(ivf->frame, header.length);
    if (!read_at(ivf, start, ivf->frame->data, header.length, error)) {
        return false;
    }
    ivf->next++;
    ivf->offset = start + header.length;
    return true;
}
