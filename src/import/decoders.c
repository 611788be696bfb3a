#include "import/decoders.h"

#include <glib/gi18n.h>

#include "import/error.h"
#include "pack/pack.h"

/* Browsers show a frame that asks for this or less for a tenth of a second. */
#define TOO_SHORT_MS 10
#define FALLBACK_MS 100

static const struct {
    const char *magic;
    void (*decode)(const Decoding *decoding);
} DECODERS[] = {
    {"\x89PNG\r\n\x1a\n", decode_png},
    {"GIF8", decode_gif},
    {"RIFF", decode_webp},
    {"\xff\xd8\xff", decode_jpeg},
};

bool decoding_fail(const Decoding *decoding) {
    g_set_error(decoding->error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                _("the picture “%s” is damaged or cut short"), decoding->file->relative);
    return false;
}

bool decoding_allows(const Decoding *decoding, int64_t width, int64_t height) {
    if (width > PACK_MAX_SIDE || height > PACK_MAX_SIDE) {
        g_set_error(decoding->error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("the picture “%s” is %ld by %ld pixels, and the limit is %d a side"),
                    decoding->file->relative, (long)width, (long)height, PACK_MAX_SIDE);
        return false;
    }
    return (width > 0 && height > 0) || decoding_fail(decoding);
}

bool decoding_show(const Decoding *decoding, const Picture *picture, double ms, int count) {
    double shown_ms = ms <= TOO_SHORT_MS ? FALLBACK_MS : ms;
    return decoding->take(picture, count > 1 ? shown_ms : 0, decoding->data, decoding->error);
}

static void blend_pixel(uint8_t *under, const uint8_t *over) {
    int own = over[3] * 255;
    int rest = under[3] * (255 - over[3]);
    int both = own + rest;
    if (own > 0) {
        for (int i = 0; i < 3; i++) {
            under[i] = (over[i] * own + under[i] * rest + both / 2) / both;
        }
        under[3] = (both + 127) / 255;
    }
}

static void blend(const Picture *under, const Picture *over) {
    for (int y = 0; y < under->height; y++) {
        for (int x = 0; x < under->width; x++) {
            blend_pixel(picture_pixel(under, x, y), picture_pixel(over, x, y));
        }
    }
}

bool decoding_show_patch(const Decoding *decoding, Picture *screen, const Patch *patch, int count) {
    Picture under = picture_part(screen, patch->left, patch->top, patch->picture->width,
                                 patch->picture->height);
    g_autoptr(Picture) after = NULL;
    if (patch->disposal != DISPOSAL_KEEP) {
        after = patch->disposal == DISPOSAL_RESTORE ? picture_copy(&under)
                                                    : picture_new(under.width, under.height);
    }
    if (patch->blends) {
        blend(&under, patch->picture);
    } else {
        picture_put(&under, patch->picture);
    }
    bool goes_on = decoding_show(decoding, screen, patch->ms, count);
    if (after) {
        picture_put(&under, after);
    }
    return goes_on;
}

static void decode(const Decoding *decoding) {
    for (int i = 0; i < LENGTH_OF(DECODERS); i++) {
        size_t length = strlen(DECODERS[i].magic);
        if (decoding->size >= length && memcmp(decoding->bytes, DECODERS[i].magic, length) == 0) {
            DECODERS[i].decode(decoding);
            return;
        }
    }
    g_set_error(decoding->error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                _("“%s” is not a PNG, APNG, GIF, WebP or JPEG picture"), decoding->file->relative);
}

bool pictures_read(const Entry *file, TakePicture take, void *data, GError **error) {
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file->path, false, NULL);
    if (!mapped) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("the picture “%s” cannot be read"),
                    file->relative);
        return false;
    }
    GError *fault = NULL;
    decode(&(Decoding){file, (const uint8_t *)g_mapped_file_get_contents(mapped),
                       g_mapped_file_get_length(mapped), take, data, &fault});
    if (fault) {
        g_propagate_error(error, fault);
        return false;
    }
    return true;
}

static bool keep_first(const Picture *picture, double ms G_GNUC_UNUSED, void *data,
                       GError **error G_GNUC_UNUSED) {
    *(Picture **)data = picture_copy(picture);
    return false;
}

Picture *picture_read(const Entry *file, GError **error) {
    Picture *first = NULL;
    pictures_read(file, keep_first, &first, error);
    return first;
}
