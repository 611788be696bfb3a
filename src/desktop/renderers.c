#include "desktop/renderers.h"

#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "figure/flat/flat.h"
#include "figure/gpu/gpu.h"
#include "ipc/fields.h"

/* After each failure in a row. They set no timer: a retry comes with a frame that is due anyway. */
static const Time RETRY_DELAYS[] = {SECONDS(1), SECONDS(4), SECONDS(15), SECONDS(60), SECONDS(240)};
/* A gpu that has worked for this long has its earlier failures forgotten. */
#define PROBATION SECONDS(600)

typedef struct Renderers {
    Renderer front; /* What the view holds. It passes each frame on. */
    App *app;
    RendererChoice choice;
    Renderer *software; /* The chosen one, or the stand-in. */
    bool has_changed;   /* So the frames that the view keeps are another renderer's. */

    GpuRenderer *gpu;
    Worker *worker; /* Opens and closes it. */
    bool is_opening;
    Time opened_at;
    Time retry_at;
    int failures;
    char *failure;
} Renderers;

typedef struct Opening {
    Renderers *renderers;
    GpuRenderer *gpu;
    GError *error;
} Opening;

static void note_change(Renderers *renderers) {
    const Renderer *drawing = renderers->gpu ? &renderers->gpu->renderer : renderers->software;
    renderers->front.name = drawing->name;
    renderers->front.device = drawing->device;
    renderers->has_changed = true;
}

static void free_gpu(void *gpu) {
    renderer_free(gpu);
}

static void close_gpu(Renderers *renderers) {
    if (renderers->gpu) {
        worker_run(renderers->worker, free_gpu, NULL, g_steal_pointer(&renderers->gpu));
        note_change(renderers);
    }
}

/* Takes `failure`. */
static void note_failure(Renderers *renderers, char *failure) {
    int earlier = renderers->failures++;
    g_free(renderers->failure);
    renderers->failure = failure;
    renderers->retry_at = earlier < LENGTH_OF(RETRY_DELAYS)
                              ? loop_now(renderers->app) + RETRY_DELAYS[earlier]
                              : TIME_NEVER;
}

static FigureFrame draw(Renderer *front, const Scene *scene, int size) {
    Renderers *renderers = (Renderers *)front;
    if (renderers->gpu) {
        renderers->gpu->pixel_ratio = world_lead(&renderers->app->world)->terrain.screen.scale;
        FigureFrame frame = renderer_draw(&renderers->gpu->renderer, scene, size);
        if (frame.pixels) {
            return frame;
        }
        if (loop_now(renderers->app) - renderers->opened_at > PROBATION) {
            renderers->failures = 0;
        }
        note_failure(renderers, g_strdup(_("the gpu renderer lost its context")));
        close_gpu(renderers);
    }
    return renderer_draw(renderers->software, scene, size);
}

static void open_gpu(void *job) {
    Opening *opening = job;
    opening->gpu = gpu_renderer_open(&opening->error);
}

static void adopt_gpu(void *job) {
    g_autofree Opening *opening = job;
    g_autoptr(GError) error = opening->error;
    Renderers *renderers = opening->renderers;
    renderers->is_opening = false;
    renderers->gpu = opening->gpu;
    renderers->opened_at = loop_now(renderers->app);
    if (renderers->choice != RENDERER_CHOICE_GPU) {
        close_gpu(renderers);
    } else if (renderers->gpu) {
        note_change(renderers);
    } else {
        g_autofree char *cause = g_utf8_make_valid(error->message, -1);
        note_failure(renderers, g_strdup_printf(_("the gpu renderer cannot start: %s"), cause));
    }
    loop_changed(renderers->app);
}

static void choose(Renderers *renderers, RendererChoice choice) {
    close_gpu(renderers);
    renderer_free(renderers->software);
    renderers->choice = choice;
    renderers->software = choice == RENDERER_CHOICE_FLAT ? flat_renderer_new() : renderer_new();
    renderers->failures = 0;
    renderers->retry_at = TIME_LONG_AGO;
    note_change(renderers);
}

static void update(void *state) {
    Renderers *renderers = state;
    App *app = renderers->app;
    RendererChoice choice = (RendererChoice)app->profile.global.renderer;
    if (choice != renderers->choice) {
        choose(renderers, choice);
    }
    if (choice == RENDERER_CHOICE_GPU && !renderers->gpu && !renderers->is_opening &&
        loop_now(app) >= renderers->retry_at) {
        renderers->is_opening = true;
        worker_run(renderers->worker, open_gpu, adopt_gpu,
                   g_memdup2(&(Opening){renderers}, sizeof(Opening)));
    }
    if (renderers->has_changed) {
        renderers->has_changed = false;
        view_forget_frames(&app->view);
    }
}

/* Why the chosen renderer is not the one that draws, or NULL. */
static char *explain(const Renderers *renderers) {
    if (renderers->choice != RENDERER_CHOICE_GPU || renderers->gpu) {
        return NULL;
    }
    if (renderers->failures == 0) {
        return g_strdup(_("the gpu renderer is loading"));
    }
    return g_strdup_printf(renderers->retry_at == TIME_NEVER
                               ? _("%s; `perch restart` tries it again")
                               : _("%s; it will be tried again"),
                           renderers->failure);
}

static void report(void *state, json_object *status) {
    const Renderers *renderers = state;
    g_autofree char *note = explain(renderers);
    put_text(status, "renderer_device", renderers->front.device);
    put_text(status, "renderer_note", note);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    App *app = app_of(host);
    Renderers *renderers = g_new(Renderers, 1);
    *renderers = (Renderers){{.draw = draw}, app, .worker = worker_new(app->has_fake_clock)};
    choose(renderers, (RendererChoice)app->profile.global.renderer);
    app->view.renderer = &renderers->front;
    return renderers;
}

static void stop(void *state) {
    Renderers *renderers = state;
    worker_drain(renderers->worker);
    close_gpu(renderers);
    worker_free(renderers->worker);
    renderers->app->view.renderer = NULL;
    renderer_free(renderers->software);
    g_free(renderers->failure);
    g_free(renderers);
}

const Module RENDERERS_PART = {.start = start, .stop = stop, .update = update, .report = report};

bool renderers_lose_context(App *app, IpcRequest *request, GError **error) {
    GpuRenderer *gpu = ((Renderers *)app->view.renderer)->gpu;
    if (!gpu) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("the gpu renderer is not drawing"));
        return false;
    }
    gpu->lose_context(gpu);
    ipc_request_reply(request, NULL);
    return true;
}
