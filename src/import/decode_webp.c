#include <webp/demux.h>

#include "import/decoders.h"

static void play(const Decoding *decoding, WebPAnimDecoder *decoder) {
    WebPAnimInfo info;
    WebPAnimDecoderGetInfo(decoder, &info);
    Picture picture = {NULL, (int)info.canvas_width, (int)info.canvas_height,
                       (int)info.canvas_width * 4};
    int start = 0;
    do {
        int end = 0;
        if (!WebPAnimDecoderGetNext(decoder, &picture.pixels, &end)) {
            decoding_fail(decoding);
            return;
        }
        if (!decoding_show(decoding, &picture, (double)end - start, (int)info.frame_count)) {
            return;
        }
        start = end;
    } while (WebPAnimDecoderHasMoreFrames(decoder));
}

void decode_webp(const Decoding *decoding) {
    int width = 0;
    int height = 0;
    WebPGetInfo(decoding->bytes, decoding->size, &width, &height);
    if (!decoding_allows(decoding, width, height)) {
        return;
    }
    WebPAnimDecoder *decoder =
        WebPAnimDecoderNew(&(WebPData){decoding->bytes, decoding->size}, NULL);
    if (decoder) {
        play(decoding, decoder);
        WebPAnimDecoderDelete(decoder);
    } else {
        decoding_fail(decoding);
    }
}
