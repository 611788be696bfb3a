/* Pose in, pixels out. */
#pragma once

#include <stdint.h>

#include "core/geometry.h"
#include "figure/scene.h"

/* Premultiplied ARGB, cropped to the figure. It lives until the renderer draws again. */
typedef struct FigureFrame {
    uint32_t *pixels;
    int width;
    int height;
    int stride;   /* In pixels. Those past the width are clear. */
    int origin_x; /* The ground between the feet, from the top left corner. */
    int origin_y;
    Box solid; /* The solids, without shadow or aura: from the origin, y down. */
} FigureFrame;

typedef struct Renderer Renderer;

/* The ray caster, which is the reference for flat/flat.h and gpu/gpu.h. It uses the widest vectors
 * that the processor has, unless PERCH_NO_AVX2 is set. */
Renderer *renderer_new(void);
void renderer_free(Renderer *renderer);
/* The name in settings and status: "cpu", "gpu" or "flat". */
const char *renderer_name(const Renderer *renderer);
/* What does the work, such as "avx2" or the name of a graphics card. */
const char *renderer_device(const Renderer *renderer);

/* `size` is POSE_HEIGHT in pixels. Only the gpu renderer can fail: it then gives no pixels, and is
 * of no more use. */
FigureFrame renderer_draw(Renderer *renderer, const Scene *scene, int size);
FigureFrame figure_draw(Renderer *renderer, const Pose *pose, FigureStyle style);
