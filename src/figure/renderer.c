#include "figure/renderer.h"

#include <stdlib.h>

#include "figure/cpu/raycast.h"

void *must_have(void *allocated) {
    if (!allocated) {
        abort();
    }
    return allocated;
}

void *canvas_reserve(Canvas *canvas, size_t bytes) {
    if (bytes > canvas->capacity) {
        free(canvas->memory);
        canvas->memory = must_have(aligned_alloc(RAYCAST_PADDING * sizeof(uint32_t), bytes));
        canvas->capacity = bytes;
    }
    return canvas->memory;
}

FigureFrame canvas_frame(Canvas *canvas, Extent extent, Extent solid) {
    FigureFrame frame = {
        .width = extent.right - extent.left,
        .height = extent.top - extent.bottom,
        .origin_x = -extent.left,
        .origin_y = extent.top,
        .solid = {solid.left, -solid.top, solid.right, -solid.bottom},
    };
    frame.stride = (frame.width + RAYCAST_PADDING - 1) / RAYCAST_PADDING * RAYCAST_PADDING;
    frame.pixels = canvas_reserve(canvas, sizeof(uint32_t) * frame.stride * frame.height);
    return frame;
}

void renderer_free(Renderer *renderer) {
    if (renderer) {
        renderer->destroy(renderer);
    }
}

const char *renderer_name(const Renderer *renderer) {
    return renderer->name;
}

const char *renderer_device(const Renderer *renderer) {
    return renderer->device;
}

FigureFrame renderer_draw(Renderer *renderer, const Scene *scene, int size) {
    return renderer->draw(renderer, scene, size);
}

FigureFrame figure_draw(Renderer *renderer, const Pose *pose, FigureStyle style) {
    Scene scene;
    scene_build(&scene, pose, style);
    return renderer_draw(renderer, &scene, style.size);
}
