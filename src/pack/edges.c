#include "pack/edges.h"

static uint32_t unblend(uint32_t pixel) {
    uint32_t alpha = pixel >> 24;
    uint32_t cleaned = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t straight = ((pixel >> shift & 0xFF) * 255 + alpha / 2) / alpha;
        cleaned |= (uint32_t)edges_unblend(MIN(straight, 255), alpha) << shift;
    }
    return cleaned;
}

void edges_clean(uint32_t *pixels, size_t count, Edges edges) {
    if (!edges.floors_alpha && !edges.unblends) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = pixels[i] >> 24;
        if (alpha < edges_least_alpha(edges)) {
            pixels[i] = 0;
        } else if (edges.unblends && edges_is_soft(alpha)) {
            pixels[i] = unblend(pixels[i]);
        }
    }
}
