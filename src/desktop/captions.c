#include "desktop/captions.h"

#include "desktop/frame_cache.h"

typedef struct Caption {
    char *text; /* What is wanted. */
    CaptionStyle style;
    Image *image;
    Page page;
    char *words;
    bool is_current;
    bool is_being_set;
} Caption;

struct Captions {
    Platform *platform;
    Worker *worker;
    Typesetter *typesetter;
    void (*on_ready)(void *user_data);
    void *user_data;
    Caption captions[CAPTION_KIND_COUNT];
};

typedef struct Job {
    Captions *captions;
    char *text;
    CaptionStyle style;
    Time read;
    CaptionArt art;
} Job;

Captions *captions_new(Platform *platform, bool is_inline, void (*on_ready)(void *user_data),
                       void *user_data) {
    Captions *captions = g_new(Captions, 1);
    *captions = (Captions){platform, worker_new(is_inline), typesetter_new(), on_ready, user_data};
    return captions;
}

Worker *captions_worker(const Captions *captions) {
    return captions->worker;
}

Typesetter *captions_typesetter(const Captions *captions) {
    return captions->typesetter;
}

void captions_forget(Captions *captions) {
    for (CaptionKind kind = 0; kind < CAPTION_KIND_COUNT; kind++) {
        captions_get(captions, NULL, (CaptionStyle){kind}, 0);
    }
}

void captions_free(Captions *captions) {
    worker_free(captions->worker);
    captions_forget(captions);
    typesetter_free(captions->typesetter);
    g_free(captions);
}

static bool wants(const Caption *caption, const char *text, CaptionStyle style) {
    CaptionStyle own = caption->style;
    return g_strcmp0(caption->text, text) == 0 && own.tone == style.tone &&
           own.scale == style.scale && own.room.x == style.room.x && own.room.y == style.room.y;
}

static void set_text(void *data) {
    Job *job = data;
    job->art = caption_draw(job->captions->typesetter, job->text, job->style, job->read);
}

static void take_text(void *data) {
    g_autofree Job *job = data;
    Captions *captions = job->captions;
    Caption *caption = &captions->captions[job->style.kind];
    caption->is_being_set = false;
    if (wants(caption, job->text, job->style)) {
        image_unref(caption->image);
        caption->image = upload_surface(captions->platform, job->art.surface);
        caption->page = job->art.page;
        g_free(caption->words);
        caption->words = job->art.words;
        caption->is_current = true;
    } else {
        cairo_surface_destroy(job->art.surface);
        g_free(job->art.words);
    }
    g_free(job->text);
    captions->on_ready(captions->user_data);
}

const Page *captions_page(const Captions *captions, const char **words) {
    const Caption *bubble = &captions->captions[CAPTION_BUBBLE];
    *words = bubble->words;
    return bubble->is_current ? &bubble->page : NULL;
}

Image *captions_get(Captions *captions, const char *text, CaptionStyle style, Time read) {
    Caption *caption = &captions->captions[style.kind];
    if (!text || style.tone != caption->style.tone) {
        g_clear_pointer(&caption->image, image_unref);
        g_clear_pointer(&caption->words, g_free);
    }
    if (!wants(caption, text, style)) {
        g_free(caption->text);
        caption->text = g_strdup(text);
        caption->style = style;
        caption->is_current = false;
    }
    caption->is_current &= read >= caption->page.from && read < caption->page.until;
    /* One at a time, so that a flood of texts costs only the latest. */
    if (text && !caption->is_current && !caption->is_being_set) {
        Job job = {captions, g_strdup(text), style, read};
        caption->is_being_set = true;
        worker_run(captions->worker, set_text, take_text, g_memdup2(&job, sizeof job));
    }
    return caption->image;
}
