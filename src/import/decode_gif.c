#include <gif_lib.h>

#include "import/decoders.h"
#include "pack/pack.h"

typedef struct Gif {
    const Decoding *decoding;
    size_t offset;
    GifFileType *file;
    GraphicsControlBlock control; /* Of the next frame. */
} Gif;

typedef struct Pass {
    int first;
    int step;
} Pass;

static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_input(GifFileType *file, GifByteType *to, int wanted) {
    Gif *gif = file->UserData;
    size_t count = MIN((size_t)wanted, gif->decoding->size - gif->offset);
    memcpy(to, gif->decoding->bytes + gif->offset, count);
    gif->offset += count;
    return (int)count;
}

static bool open_gif(Gif *gif, const Decoding *decoding) {
    *gif = (Gif){decoding, .control = NO_CONTROL};
    gif->file = DGifOpen(gif, read_input, &(int){0});
    return gif->file != NULL;
}

static bool read_extension(Gif *gif) {
    int code = 0;
    GifByteType *block = NULL;
    bool is_read = DGifGetExtension(gif->file, &code, &block);
    if (is_read && block && code == GRAPHICS_EXT_FUNC_CODE) {
        DGifExtensionToGCB(block[0], block + 1, &gif->control);
    }
    while (is_read && block) {
        is_read = DGifGetExtensionNext(gif->file, &block);
    }
    return is_read;
}

static bool reach_frame(Gif *gif) {
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    gif->control = NO_CONTROL;
    while (DGifGetRecordType(gif->file, &type)) {
        if (type == IMAGE_DESC_RECORD_TYPE) {
            return DGifGetImageHeader(gif->file);
        }
        if (type != EXTENSION_RECORD_TYPE || !read_extension(gif)) {
            break;
        }
    }
    return false;
}

static int count_frames(const Decoding *decoding) {
    Gif gif;
    int count = 0;
    if (open_gif(&gif, decoding)) {
        while (reach_frame(&gif)) {
            count++;
            GifByteType *block = NULL;
            while (DGifGetCodeNext(gif.file, &block) && block) {
            }
        }
        DGifCloseFile(gif.file, NULL);
    }
    return count;
}

static bool read_row(const Gif *gif, const Picture *picture, int y) {
    GifPixelType indices[PACK_MAX_SIDE];
    const GifFileType *file = gif->file;
    const ColorMapObject *map = file->Image.ColorMap ? file->Image.ColorMap : file->SColorMap;
    if (!map || !DGifGetLine(gif->file, indices, picture->width)) {
        return false;
    }
    for (int x = 0; x < picture->width; x++) {
        if (indices[x] != gif->control.TransparentColor && indices[x] < map->ColorCount) {
            GifColorType colour = map->Colors[indices[x]];
            uint8_t pixel[] = {colour.Red, colour.Green, colour.Blue, 255};
            memcpy(picture_pixel(picture, x, y), pixel, sizeof pixel);
        }
    }
    return true;
}

static bool read_rows(const Gif *gif, const Picture *picture) {
    static const Pass INTERLACED[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}};
    static const Pass PLAIN[] = {{0, 1}, {0}};
    for (const Pass *pass = gif->file->Image.Interlace ? INTERLACED : PLAIN; pass->step; pass++) {
        for (int y = pass->first; y < picture->height; y += pass->step) {
            if (!read_row(gif, picture, y)) {
                return false;
            }
        }
    }
    return true;
}

static bool show_frame(const Gif *gif, Picture *screen, int count) {
    /* Browsers clear to nothing rather than to the background colour, and take 4 for 3. */
    static const Disposal DISPOSALS[8] = {
        [DISPOSE_BACKGROUND] = DISPOSAL_CLEAR,
        [DISPOSE_PREVIOUS] = DISPOSAL_RESTORE,
        [4] = DISPOSAL_RESTORE,
    };
    const GifImageDesc *image = &gif->file->Image;
    if (!decoding_allows(gif->decoding, image->Width, image->Height)) {
        return false;
    }
    g_autoptr(Picture) picture = picture_new(image->Width, image->Height);
    if (!read_rows(gif, picture)) {
        return decoding_fail(gif->decoding);
    }
    Patch patch = {
        .picture = picture,
        .left = image->Left,
        .top = image->Top,
        .ms = gif->control.DelayTime * 10,
        .blends = true,
        .disposal = DISPOSALS[gif->control.DisposalMode % LENGTH_OF(DISPOSALS)],
    };
    return decoding_show_patch(gif->decoding, screen, &patch, count);
}

static void play(Gif *gif, int count) {
    /* As in browsers, the screen grows to hold the first frame. */
    const GifFileType *file = gif->file;
    int width = MAX(file->SWidth, file->Image.Left + file->Image.Width);
    int height = MAX(file->SHeight, file->Image.Top + file->Image.Height);
    if (decoding_allows(gif->decoding, width, height)) {
        g_autoptr(Picture) screen = picture_new(width, height);
        while (show_frame(gif, screen, count) && reach_frame(gif)) {
        }
    }
}

void decode_gif(const Decoding *decoding) {
    Gif gif;
    if (open_gif(&gif, decoding) && reach_frame(&gif)) {
        play(&gif, count_frames(decoding));
    } else {
        decoding_fail(decoding);
    }
    DGifCloseFile(gif.file, NULL);
}
