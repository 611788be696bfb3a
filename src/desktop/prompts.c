/* Questions with two answers, on a card beside a pet, one at a time. */
#include "desktop/built_in.h"

#include "ipc/fields.h"
#include "ipc/text.h"
#include "ui/panel.h"
#include "ui/question_art.h"

#define TARGET_PROMPT (MODULE_FIRST_TARGET + 200)
/* A click that was meant for what was there before must not answer. */
#define GUARD MILLISECONDS(400)
#define SHORTEST_LINE 16
#define BUBBLE_REACH 148

typedef struct Waiting {
    int id;
    Prompt prompt;
    Question question;
} Waiting;

struct Prompts {
    App *app;
    GQueue waiting;
    int last_id;

    /* Of the first. */
    Panel panel;
    char screen[SCREEN_NAME_BYTES]; /* Empty until it is placed. */
    Point corner;
    Time opened_at;
    Answer pressed;
};

static Waiting *first_of(const Prompts *prompts) {
    return prompts->waiting.head ? prompts->waiting.head->data : NULL;
}

/* NULL while none is shown. */
static const Screen *screen_of(const Prompts *prompts) {
    return desk_screen_named(&prompts->app->world.desk, prompts->screen);
}

static void put_away(Prompts *prompts) {
    prompts->screen[0] = '\0';
    prompts->app->modules.host.shows_prompt = false;
    prompts->pressed = ANSWER_COUNT;
    panel_forget(&prompts->panel);
}

static void copy_lines(char to[QUESTION_LINES_BYTES], const char *from) {
    g_auto(GStrv) lines = g_strsplit(from ? from : "", "\n", -1);
    size_t used = 0;
    for (char **line = lines; *line && used + SHORTEST_LINE < QUESTION_LINES_BYTES; line++) {
        text_fit(to + used, QUESTION_LINES_BYTES - used - 1, *line);
        used = g_strlcat(to, **line ? "\n" : "", QUESTION_LINES_BYTES);
    }
}

int prompts_ask(ModuleHost *host, const Prompt *prompt) {
    Prompts *prompts = app_of(host)->prompts;
    Waiting *waiting = g_new0(Waiting, 1);
    Question *question = &waiting->question;
    waiting->id = ++prompts->last_id;
    waiting->prompt = *prompt;
    question->hovered = ANSWER_COUNT;
    text_fit(question->title, sizeof question->title, prompt->title);
    text_fit(question->detail, sizeof question->detail, prompt->detail);
    copy_lines(question->facts, prompt->facts);
    copy_lines(question->warnings, prompt->warnings);
    text_fit(question->option, sizeof question->option, prompt->option ? prompt->option : "");
    for (Answer answer = 0; answer < ANSWER_COUNT; answer++) {
        text_fit(question->answers[answer], sizeof question->answers[answer],
                 prompt->answers[answer]);
    }
    g_queue_push_tail(&prompts->waiting, waiting);
    loop_changed(prompts->app);
    return waiting->id;
}

void prompts_withdraw(ModuleHost *host, int id) {
    Prompts *prompts = app_of(host)->prompts;
    for (GList *each = prompts->waiting.head; each; each = each->next) {
        if (((Waiting *)each->data)->id == id) {
            if (!each->prev) {
                put_away(prompts);
            }
            g_free(each->data);
            g_queue_delete_link(&prompts->waiting, each);
            loop_changed(prompts->app);
            return;
        }
    }
}

static void conclude(Prompts *prompts, Answer answer) {
    Prompt prompt = first_of(prompts)->prompt;
    if (prompt.option) {
        *prompt.is_ticked = first_of(prompts)->question.is_ticked;
    }
    prompts_withdraw(prompts->panel.host, first_of(prompts)->id);
    prompt.answered(prompt.data, answer);
}

/* Further out, as far as the screen allows, so that it covers no word of the widest bubble. */
static float clear_of_bubble(const Pet *pet, float left, float width) {
    const Screen *screen = &pet->terrain.screen;
    Box work = screen->work;
    float reach = BUBBLE_REACH * screen->scale;
    float middle = clamp(pet->body.feet.x, work.left + reach, work.right - reach);
    float moved =
        left < pet->body.feet.x ? MIN(left, middle - reach - width) : MAX(left, middle + reach);
    return roundf(clamp(moved, work.left, work.right - width));
}

static void open_beside(Prompts *prompts, const Pet *pet) {
    const Screen *screen = &pet->terrain.screen;
    Point size = question_size(&first_of(prompts)->question);
    Tone tone = TONE_QUIET;
    prompts->corner = panel_place_beside(&prompts->app->world, pet, size);
    if (world_bubble(&prompts->app->world, &tone)) {
        prompts->corner.x = clear_of_bubble(pet, prompts->corner.x, size.x * screen->scale);
    }
    g_strlcpy(prompts->screen, screen->name, sizeof prompts->screen);
    prompts->app->modules.host.shows_prompt = true;
    prompts->opened_at = prompts->app->world.senses.now;
}

static Time next_wake(void *state) {
    const Prompts *prompts = state;
    Time patience = screen_of(prompts) ? first_of(prompts)->prompt.patience : TIME_NEVER;
    return patience == TIME_NEVER ? patience
                                  : time_next_multiple(prompts->opened_at + patience, TIME_FRAME);
}

static void update(void *state) {
    Prompts *prompts = state;
    const World *world = &prompts->app->world;
    if (world->senses.now >= next_wake(prompts)) {
        conclude(prompts, ANSWER_COUNT);
    }
    Waiting *first = first_of(prompts);
    const Pet *pet = first && first->prompt.pet_slot != NO_SLOT
                         ? world_pet(world, first->prompt.pet_slot)
                         : NULL;
    pet = pet ? pet : world_lead(world);
    if (!first || !pet_is_visible(pet)) {
        put_away(prompts);
        return;
    }
    if (!screen_of(prompts)) {
        open_beside(prompts, pet);
    }
    first->question.style = panel_style(prompts->panel.host, pet->terrain.screen.scale);
    panel_want(&prompts->panel, &first->question);
}

static Box on_screen(const Prompts *prompts, Box box) {
    const Screen *screen = screen_of(prompts);
    Point from = point_add(prompts->corner, point_scale((Point){box.left, box.top}, screen->scale));
    Point to =
        point_add(prompts->corner, point_scale((Point){box.right, box.bottom}, screen->scale));
    return (Box){from.x, from.y, to.x, to.y};
}

static Box button_box(const Prompts *prompts, Answer answer) {
    return on_screen(prompts, question_button(&first_of(prompts)->question, answer));
}

static Box option_box(const Prompts *prompts) {
    return on_screen(prompts, question_option(&first_of(prompts)->question));
}

static Answer answer_at(const Prompts *prompts, Point pointer) {
    Answer answer = 0;
    while (answer < ANSWER_COUNT && !box_contains(button_box(prompts, answer), pointer)) {
        answer++;
    }
    return answer;
}

static bool is_armed(const Prompts *prompts) {
    return screen_of(prompts) && prompts->panel.image &&
           prompts->app->world.senses.now >= prompts->opened_at + GUARD;
}

static void take_input(void *state, Input input) {
    Prompts *prompts = state;
    if (!screen_of(prompts)) {
        return;
    }
    Answer under = answer_at(prompts, input.pointer);
    if (input.kind == INPUT_POINTER || input.kind == INPUT_LEAVE) {
        first_of(prompts)->question.hovered = input.kind == INPUT_POINTER ? under : ANSWER_COUNT;
    } else if (input.kind == INPUT_PRESS) {
        bool counts = input.target == TARGET_PROMPT && is_armed(prompts);
        prompts->pressed = counts ? under : ANSWER_COUNT;
        first_of(prompts)->question.is_ticked ^=
            counts && box_contains(option_box(prompts), input.pointer);
    } else if (input.kind == INPUT_RELEASE && under != ANSWER_COUNT && prompts->pressed == under) {
        conclude(prompts, under);
    }
}

static void show(void *state, GArray *sprites) {
    const Prompts *prompts = state;
    const Screen *screen = screen_of(prompts);
    if (screen) {
        panel_show(&prompts->panel, sprites, (int)(screen - prompts->app->world.desk.screens),
                   prompts->corner, screen->scale, TARGET_PROMPT);
    }
}

bool prompts_find_buttons(const App *app, int id, Box buttons[ANSWER_COUNT]) {
    const Prompts *prompts = app->prompts;
    bool is_up = is_armed(prompts) && first_of(prompts)->id == id;
    for (Answer answer = 0; is_up && answer < ANSWER_COUNT; answer++) {
        buttons[answer] = button_box(prompts, answer);
    }
    return is_up;
}

static void report(void *state, json_object *status) {
    const Prompts *prompts = state;
    const Waiting *first = first_of(prompts);
    Box boxes[ANSWER_COUNT];
    put_text(status, "prompt", NULL);
    if (first && prompts_find_buttons(prompts->app, first->id, boxes)) {
        json_object *data = put_object(status, "prompt");
        put_text(data, "title", first->question.title);
        put_text(data, "detail", first->question.detail);
        put_text(data, "facts", first->question.facts);
        put_text(data, "warnings", first->question.warnings);
        json_object *buttons = put_array(data, "buttons");
        for (Answer answer = 0; answer < ANSWER_COUNT; answer++) {
            json_object *button = append_object(buttons);
            put_text(button, "label", first->question.answers[answer]);
            put_box(button, boxes[answer]);
        }
        if (*first->question.option) {
            json_object *option = put_object(data, "option");
            put_text(option, "label", first->question.option);
            put_bool(option, "ticked", first->question.is_ticked);
            put_box(option, option_box(prompts));
        }
    }
}

static void forget_images(void *state) {
    panel_forget(&((Prompts *)state)->panel);
}

Prompts *prompts_new(App *app) {
    Prompts prompts = {app, .panel = {&app->modules.host, question_draw, sizeof(Question)},
                       .pressed = ANSWER_COUNT};
    return g_memdup2(&prompts, sizeof prompts);
}

void prompts_free(Prompts *prompts) {
    g_queue_clear_full(&prompts->waiting, g_free);
    g_free(prompts);
}

/* The queue is there before any module starts, and until all have stopped. */
static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return app_of(host)->prompts;
}

const Module PROMPTS = {
    .start = start,
    .stop = forget_images,
    .update = update,
    .show_above = show,
    .next_wake = next_wake,
    .input = take_input,
    .forget_images = forget_images,
    .report = report,
};
