/* One fortune a day: the pet shakes the cup, holds up the slip and takes it to heart. */
#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "ipc/fields.h"
#include "modules/divination/cup.h"
#include "modules/divination/fortunes.h"
#include "modules/divination/slip_art.h"
#include "ui/panel.h"

#define TARGET_SLIP (MODULE_FIRST_TARGET + 480)
#define SHAKES_FOR MILLISECONDS(2400)
#define REACTS_FOR SECONDS(4)
#define SHOWS_FOR SECONDS(25)

typedef enum Phase {
    PHASE_IDLE,
    PHASE_SHAKING,
    PHASE_SHOWING,
} Phase;

typedef struct Divination {
    ModuleHost *host;
    DayClock clock;
    Draw draw;
    Phase phase;
    Time phase_ends;
    Panel panel;
    char screen[SCREEN_NAME_BYTES]; /* Of the slip, while it shows. */
    Box box;
} Divination;

typedef struct Job {
    Divination *self;
    IpcRequest *request; /* NULL from the menu. */
    Draw draw;
    GError *error;
} Job;

static bool has_drawn_today(const Divination *self) {
    char today[DAY_TEXT_BYTES];
    return self->draw.number && strcmp(self->draw.day, day_format(self->clock.day, today)) == 0;
}

static void describe(Draw draw, json_object *data) {
    const Fortune *fortune = &FORTUNES[draw.number - 1];
    put_text(data, "day", draw.day);
    put_int(data, "number", draw.number);
    put_text(data, "tier", TIERS[fortune->tier].id);
    put_text(data, "tier_name", _(TIERS[fortune->tier].name));
    put_text(data, "title", _(fortune->title));
    put_text(data, "verse", _(fortune->verse));
    put_text(data, "reading", _(fortune->reading));
}

static void enter(Divination *self, Phase phase, Time lasts) {
    self->phase = phase;
    self->phase_ends = time_next_multiple(self->host->world->senses.now + lasts, TIME_FRAME);
}

static void put_away(Divination *self) {
    self->phase = PHASE_IDLE;
    self->phase_ends = TIME_NEVER;
    self->screen[0] = '\0';
    panel_forget(&self->panel);
}

static void place_slip(Divination *self, const Pet *pet) {
    const Screen *screen = &pet->terrain.screen;
    Point size = {SLIP_WIDTH, SLIP_HEIGHT};
    Point from = panel_place_beside(self->host->world, pet, size);
    Point to = point_add(from, point_scale(size, screen->scale));
    self->box = (Box){from.x, from.y, to.x, to.y};
    g_strlcpy(self->screen, screen->name, sizeof self->screen);
}

static void reveal(Divination *self) {
    static const Mood REACTIONS[TIER_COUNT] = {
        [TIER_GREAT] = MOOD_EXCITED,
        [TIER_GOOD] = MOOD_HAPPY,
        [TIER_FAIR] = MOOD_CONTENT,
        [TIER_CAREFUL] = MOOD_WORRIED,
    };
    ModuleHost *host = self->host;
    const Fortune *fortune = &FORTUNES[self->draw.number - 1];
    enter(self, PHASE_SHOWING, SHOWS_FOR);
    place_slip(self, world_lead(host->world));
    host->act(host, self,
              (Act){REACTIONS[fortune->tier], .ends = host->world->senses.now + REACTS_FOR});
    if (host->settings->reads_fortune) {
        host->speak(host, _(fortune->verse));
    }
}

static void update(void *state) {
    Divination *self = state;
    ModuleHost *host = self->host;
    const World *world = host->world;
    day_clock_follow(&self->clock, host->wall_clock(host));
    if (self->phase == PHASE_IDLE) {
        return;
    }
    bool is_over = world->senses.now >= self->phase_ends;
    if (!pet_is_visible(world_lead(world)) || (is_over && self->phase == PHASE_SHOWING)) {
        put_away(self);
        return;
    }
    if (is_over) {
        reveal(self);
    }
    /* It is drawn during the shaking, so that it is ready. */
    Slip slip = {panel_style(host, world_lead(world)->terrain.screen.scale), self->draw.number};
    panel_want(&self->panel, &slip);
}

static void draw_from_cup(void *data) {
    Job *job = data;
    cup_draw(&job->draw, &job->error);
}

/* One that was drawn before needs no shaking. */
static void perform(Divination *self, Draw draw) {
    ModuleHost *host = self->host;
    if (draw.number != self->draw.number || strcmp(draw.day, self->draw.day) != 0) {
        self->draw = draw;
        put_away(self);
        enter(self, PHASE_SHAKING, SHAKES_FOR);
        host->act(host, self, (Act){MOOD_DIVINING, .ends = self->phase_ends});
    } else if (self->phase != PHASE_SHAKING && pet_is_visible(world_lead(host->world))) {
        reveal(self);
    }
    host->redraw(host);
}

static void take_draw(void *data) {
    g_autofree Job *job = data;
    g_autoptr(GError) error = job->error;
    if (!error) {
        perform(job->self, job->draw);
    }
    if (error && job->request) {
        ipc_request_fail(job->request, "%s", error->message);
    } else if (error) {
        job->self->host->say(job->self->host, error->message);
    } else if (job->request) {
        json_object *reply = json_object_new_object();
        describe(job->draw, reply);
        ipc_request_reply(job->request, reply);
    }
}

static void draw_today(Divination *self, IpcRequest *request) {
    Job job = {self, request};
    day_clock_follow(&self->clock, self->host->wall_clock(self->host));
    day_format(self->clock.day, job.draw.day);
    self->host->run_job(self->host, draw_from_cup, take_draw, g_memdup2(&job, sizeof job));
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    int action = 0;
    if (!ipc_field_choice(ipc_request_body(request), "action", IPC_OPTIONAL,
                          (const char *[]){"draw"}, 1, &action, error)) {
        return false;
    }
    draw_today(state, request);
    return true;
}

static void draw_from_menu(void *state, int value G_GNUC_UNUSED) {
    draw_today(state, NULL);
}

static void show(void *state, GArray *sprites) {
    const Divination *self = state;
    const Desk *desk = &self->host->world->desk;
    const Screen *screen =
        self->phase == PHASE_SHOWING ? desk_screen_named(desk, self->screen) : NULL;
    if (screen) {
        panel_show(&self->panel, sprites, (int)(screen - desk->screens),
                   (Point){self->box.left, self->box.top}, screen->scale, TARGET_SLIP);
    }
}

static void take_input(void *state, Input input) {
    Divination *self = state;
    if (input.kind == INPUT_PRESS && input.target == TARGET_SLIP) {
        put_away(self);
        self->host->redraw(self->host);
    }
}

static Time next_wake(void *state) {
    return ((Divination *)state)->phase_ends;
}

static void report(void *state, json_object *status) {
    const Divination *self = state;
    json_object *data = put_object(status, "divination");
    put_text(data, "today", NULL);
    put_text(data, "slip", NULL);
    if (has_drawn_today(self)) {
        describe(self->draw, put_object(data, "today"));
    }
    if (self->phase == PHASE_SHOWING && self->panel.image) {
        put_box(put_object(data, "slip"), self->box);
    }
}

static void forget_images(void *state) {
    panel_forget(&((Divination *)state)->panel);
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Divination self = {host, .draw = cup_last_draw(), .phase_ends = TIME_NEVER,
                       .panel = {host, slip_draw, sizeof(Slip)}};
    day_clock_follow(&self.clock, host->wall_clock(host));
    return g_memdup2(&self, sizeof self);
}

static void stop(void *state) {
    forget_images(state);
    g_free(state);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"divination", "everyday", N_("Fortune"), "divination", .run = draw_from_menu},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .update = update,
    .show = show,
    .next_wake = next_wake,
    .request = take_request,
    .input = take_input,
    .forget_images = forget_images,
    .report = report,
    .menu = MENU,
};
