/* Moves discs about an X11 screen at 60 frames a second, in one of the ways that the back end
 * could. bench/layouts runs each way and reports what it costs. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xcb/render.h>
#include <xcb/shape.h>
#include <xcb/xcb.h>
#include <xcb/xfixes.h>

enum {
    SIDE = 96,
    MAX_SPRITES = 256,
    TILE = 64,
    FRAME_NS = 16666667,
};

typedef struct Sprite {
    int x, y, old_x;
    float phase;
    xcb_window_t window;
} Sprite;

typedef struct Scene {
    xcb_connection_t *xcb;
    xcb_screen_t *screen;
    xcb_visualid_t visual;
    xcb_colormap_t colormap;
    xcb_render_pictformat_t format;
    xcb_pixmap_t disc;
    xcb_render_picture_t disc_picture, overlay_picture;
    xcb_xfixes_region_t disc_region, moved_region, all_regions;
    xcb_window_t overlay, catcher;
    Sprite sprites[MAX_SPRITES];
    xcb_rectangle_t tiles[MAX_SPRITES];
    int count;
} Scene;

static void find_argb_visual(Scene *scene) {
    xcb_render_query_pict_formats_reply_t *formats = xcb_render_query_pict_formats_reply(
        scene->xcb, xcb_render_query_pict_formats(scene->xcb), NULL);
    xcb_render_pictscreen_t *screen = xcb_render_query_pict_formats_screens_iterator(formats).data;
    for (xcb_render_pictdepth_iterator_t depth = xcb_render_pictscreen_depths_iterator(screen);
         depth.rem > 0; xcb_render_pictdepth_next(&depth)) {
        if (depth.data->depth == 32 && depth.data->num_visuals > 0) {
            scene->visual = xcb_render_pictdepth_visuals(depth.data)->visual;
            scene->format = xcb_render_pictdepth_visuals(depth.data)->format;
        }
    }
    free(formats);
    scene->colormap = xcb_generate_id(scene->xcb);
    xcb_create_colormap(scene->xcb, XCB_COLORMAP_ALLOC_NONE, scene->colormap, scene->screen->root,
                        scene->visual);
}

static xcb_xfixes_region_t new_region(Scene *scene, int count, const xcb_rectangle_t *rectangles) {
    xcb_xfixes_region_t region = xcb_generate_id(scene->xcb);
    xcb_xfixes_create_region(scene->xcb, region, count, rectangles);
    return region;
}

static xcb_render_picture_t new_picture(Scene *scene, xcb_drawable_t drawable) {
    xcb_render_picture_t picture = xcb_generate_id(scene->xcb);
    xcb_render_create_picture(scene->xcb, picture, drawable, scene->format, 0, NULL);
    return picture;
}

static void make_disc(Scene *scene) {
    static uint32_t pixels[SIDE][SIDE];
    xcb_rectangle_t rows[SIDE];
    for (int y = 0; y < SIDE; y++) {
        double radius = SIDE / 2.0;
        int half = (int)sqrt(radius * radius - pow(y + 0.5 - radius, 2));
        rows[y] = (xcb_rectangle_t){SIDE / 2 - half, y, 2 * half, 1};
        for (int x = rows[y].x; x < rows[y].x + rows[y].width; x++) {
            pixels[y][x] = 0xffffcc40;
        }
    }
    scene->disc = xcb_generate_id(scene->xcb);
    xcb_create_pixmap(scene->xcb, 32, scene->disc, scene->screen->root, SIDE, SIDE);
    xcb_gcontext_t gc = xcb_generate_id(scene->xcb);
    xcb_create_gc(scene->xcb, gc, scene->disc, 0, NULL);
    xcb_put_image(scene->xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, scene->disc, gc, SIDE, SIDE, 0, 0, 0, 32,
                  sizeof pixels, (const uint8_t *)pixels);
    scene->disc_picture = new_picture(scene, scene->disc);
    scene->disc_region = new_region(scene, SIDE, rows);
    scene->moved_region = new_region(scene, 0, NULL);
    scene->all_regions = new_region(scene, 0, NULL);
}

static xcb_window_t new_window(Scene *scene, int width, int height, xcb_pixmap_t background) {
    xcb_window_t window = xcb_generate_id(scene->xcb);
    uint32_t values[] = {background, 0, true, scene->colormap};
    xcb_create_window(scene->xcb, 32, window, scene->screen->root, 0, 0, width, height, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, scene->visual,
                      XCB_CW_BACK_PIXMAP | XCB_CW_BORDER_PIXEL | XCB_CW_OVERRIDE_REDIRECT |
                          XCB_CW_COLORMAP,
                      values);
    return window;
}

static void set_shape(Scene *scene, xcb_window_t window, int kind, xcb_xfixes_region_t region) {
    xcb_xfixes_set_window_shape_region(scene->xcb, window, kind, 0, 0, region);
}

static void open_windows(Scene *scene) {
    for (int i = 0; i < scene->count; i++) {
        xcb_window_t window = new_window(scene, SIDE, SIDE, scene->disc);
        set_shape(scene, window, XCB_SHAPE_SK_BOUNDING, scene->disc_region);
        xcb_map_window(scene->xcb, window);
        scene->sprites[i].window = window;
    }
}

static void move_windows(Scene *scene) {
    for (int i = 0; i < scene->count; i++) {
        uint32_t position[] = {scene->sprites[i].x, scene->sprites[i].y};
        xcb_configure_window(scene->xcb, scene->sprites[i].window,
                             XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y, position);
    }
}

static void open_overlay(Scene *scene) {
    int width = scene->screen->width_in_pixels;
    int height = scene->screen->height_in_pixels - 1;
    scene->overlay = new_window(scene, width, height, XCB_NONE);
    scene->overlay_picture = new_picture(scene, scene->overlay);
    set_shape(scene, scene->overlay, XCB_SHAPE_SK_BOUNDING, scene->all_regions);
    set_shape(scene, scene->overlay, XCB_SHAPE_SK_INPUT, scene->all_regions);
    xcb_map_window(scene->xcb, scene->overlay);

    uint32_t unmanaged = true;
    scene->catcher = xcb_generate_id(scene->xcb);
    xcb_create_window(scene->xcb, 0, scene->catcher, scene->screen->root, 0, 0, width, height, 0,
                      XCB_WINDOW_CLASS_INPUT_ONLY, 0, XCB_CW_OVERRIDE_REDIRECT, &unmanaged);
    set_shape(scene, scene->catcher, XCB_SHAPE_SK_INPUT, scene->all_regions);
    xcb_map_window(scene->xcb, scene->catcher);
}

static void paint_overlay(Scene *scene) {
    xcb_rectangle_t old[MAX_SPRITES];
    for (int i = 0; i < scene->count; i++) {
        old[i] = (xcb_rectangle_t){scene->sprites[i].old_x, scene->sprites[i].y, SIDE, SIDE};
    }
    xcb_render_fill_rectangles(scene->xcb, XCB_RENDER_PICT_OP_SRC, scene->overlay_picture,
                               (xcb_render_color_t){0}, scene->count, old);
    for (int i = 0; i < scene->count; i++) {
        xcb_render_composite(scene->xcb, XCB_RENDER_PICT_OP_OVER, scene->disc_picture, XCB_NONE,
                             scene->overlay_picture, 0, 0, 0, 0, scene->sprites[i].x,
                             scene->sprites[i].y, SIDE, SIDE);
    }
}

static void unite_discs(Scene *scene) {
    xcb_xfixes_set_region(scene->xcb, scene->all_regions, 0, NULL);
    for (int i = 0; i < scene->count; i++) {
        xcb_xfixes_copy_region(scene->xcb, scene->disc_region, scene->moved_region);
        xcb_xfixes_translate_region(scene->xcb, scene->moved_region, scene->sprites[i].x,
                                    scene->sprites[i].y);
        xcb_xfixes_union_region(scene->xcb, scene->all_regions, scene->moved_region,
                                scene->all_regions);
    }
}

static void move_in_exact_overlay(Scene *scene) {
    unite_discs(scene);
    set_shape(scene, scene->overlay, XCB_SHAPE_SK_BOUNDING, scene->all_regions);
    paint_overlay(scene);
}

static bool holds(xcb_rectangle_t tile, const Sprite *sprite) {
    return tile.x <= sprite->x && sprite->x + SIDE <= tile.x + tile.width;
}

/* The overlay's shape has slack, so it changes only when a disc outruns it. */
static void move_in_loose_overlay(Scene *scene) {
    bool outrun = false;
    for (int i = 0; i < scene->count; i++) {
        outrun |= !holds(scene->tiles[i], &scene->sprites[i]);
    }
    if (outrun) {
        for (int i = 0; i < scene->count; i++) {
            const Sprite *sprite = &scene->sprites[i];
            scene->tiles[i] = (xcb_rectangle_t){sprite->x - TILE, sprite->y, SIDE + 2 * TILE, SIDE};
        }
        xcb_shape_rectangles(scene->xcb, XCB_SHAPE_SO_SET, XCB_SHAPE_SK_BOUNDING, 0, scene->overlay,
                             0, 0, scene->count, scene->tiles);
    }
    unite_discs(scene);
    set_shape(scene, scene->catcher, XCB_SHAPE_SK_INPUT, scene->all_regions);
    paint_overlay(scene);
}

typedef struct Layout {
    const char *name;
    void (*open)(Scene *scene);
    void (*move)(Scene *scene);
} Layout;

static const Layout LAYOUTS[] = {
    {"windows", open_windows, move_windows},
    {"exact-overlay", open_overlay, move_in_exact_overlay},
    {"loose-overlay", open_overlay, move_in_loose_overlay},
};

static void walk(Scene *scene, long frame) {
    int span = scene->screen->width_in_pixels - SIDE;
    int rows = scene->screen->height_in_pixels / 200;
    for (int i = 0; i < scene->count; i++) {
        Sprite *sprite = &scene->sprites[i];
        int travelled = (int)((i * 7919L + frame * 7 / 6) % (2L * span));
        sprite->old_x = sprite->x;
        sprite->x = abs(travelled - span);
        sprite->y = 100 + i % rows * 200;
    }
}

/* Runs until it is ended, and prints the frame rate reached each second. */
static void play(Scene *scene, const Layout *layout) {
    struct timespec now;
    long frames = 0;
    time_t second = 0;
    for (long frame = 0; !xcb_connection_has_error(scene->xcb); frame++) {
        walk(scene, frame);
        layout->move(scene);
        free(xcb_get_input_focus_reply(scene->xcb, xcb_get_input_focus(scene->xcb), NULL));
        clock_gettime(CLOCK_MONOTONIC, &now);
        if (now.tv_sec != second) {
            printf("%ld\n", frames);
            fflush(stdout);
            second = now.tv_sec;
            frames = 0;
        }
        frames++;
        nanosleep(&(struct timespec){.tv_nsec = FRAME_NS - now.tv_nsec % FRAME_NS}, NULL);
    }
}

int main(int argc, char **argv) {
    static Scene scene;
    const Layout *layout = NULL;
    for (size_t i = 0; argc == 3 && i < sizeof LAYOUTS / sizeof *LAYOUTS; i++) {
        if (strcmp(argv[1], LAYOUTS[i].name) == 0) {
            layout = &LAYOUTS[i];
            scene.count = (int)strtol(argv[2], NULL, 10);
        }
    }
    if (layout == NULL || scene.count < 1 || scene.count > MAX_SPRITES) {
        fputs("usage: sprites windows|exact-overlay|loose-overlay COUNT\n", stderr);
        return 2;
    }
    scene.xcb = xcb_connect(NULL, NULL);
    if (xcb_connection_has_error(scene.xcb)) {
        fputs("sprites: cannot open the display\n", stderr);
        return 1;
    }
    scene.screen = xcb_setup_roots_iterator(xcb_get_setup(scene.xcb)).data;
    xcb_xfixes_query_version(scene.xcb, 5, 0);
    find_argb_visual(&scene);
    make_disc(&scene);
    layout->open(&scene);
    play(&scene, layout);
    return 0;
}
