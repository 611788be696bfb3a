#include "figure/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "figure/flat/flat.h"

typedef struct FlatRenderer {
    Renderer renderer;
    Canvas pixels;
} FlatRenderer;

static Extent grow(Extent extent, int margin) {
    return (Extent){extent.left - margin, extent.right + margin, extent.bottom - margin,
                    extent.top + margin};
}

static FigureFrame draw(Renderer *renderer, const Scene *scene, int size) {
    Plan plan;
    plan_build(&plan, scene, (float)size / POSE_HEIGHT);
    int outline = (int)ceilf(flat_outline_width((float)size));
    FigureFrame frame = canvas_frame(&((FlatRenderer *)renderer)->pixels,
                                     grow(plan.extent, outline), grow(plan.solid, outline));
    memset(frame.pixels, 0, sizeof(uint32_t) * frame.stride * frame.height);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)frame.pixels, CAIRO_FORMAT_ARGB32,
                                            frame.width, frame.height, frame.stride * 4);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, frame.origin_x, frame.origin_y);
    flat_draw(cr, scene, (float)size);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return frame;
}

static void destroy(Renderer *renderer) {
    free(((FlatRenderer *)renderer)->pixels.memory);
    free(renderer);
}

Renderer *flat_renderer_new(void) {
    FlatRenderer *flat = must_have(malloc(sizeof *flat));
    *flat = (FlatRenderer){{"flat", "cairo", draw, destroy}};
    return &flat->renderer;
}
