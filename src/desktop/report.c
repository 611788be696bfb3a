#include "desktop/app.h"

#include <unistd.h>

#include "core/sling.h"
#include "ipc/fields.h"

static void put_screen(json_object *object, const Screen *screen) {
    put_text(object, "name", screen->name);
    put_int(object, "x", (int)screen->bounds.left);
    put_int(object, "y", (int)screen->bounds.top);
    put_int(object, "width", (int)box_width(screen->bounds));
    put_int(object, "height", (int)box_height(screen->bounds));
    put_number(object, "scale", screen->scale);
}

static void put_attention(json_object *ids, const Desk *desk) {
    for (int i = 0; i < desk->window_count; i++) {
        if (desk->windows[i].wants_attention) {
            json_object_array_add(ids, json_object_new_int64(desk->windows[i].id));
        }
    }
}

/* Such as "floor" or "window:4194318"; NULL in the air. */
static char *name_perch(const Body *body) {
    static const char *const KINDS[] = {NULL,   "floor", "window", "panel",
                                        "slot", "air",   "pet",    "island"};
    if (body->motion > MOTION_SKIDDING) {
        return NULL;
    }
    return body->perch.kind <= PERCH_FLOOR || body->perch.kind == PERCH_AIR ||
                   body->perch.kind == PERCH_ISLAND
               ? g_strdup(KINDS[body->perch.kind])
               : g_strdup_printf("%s:%u", KINDS[body->perch.kind], body->perch.id);
}

static void put_pet(json_object *object, const World *world, const Pet *pet) {
    int level = growth_unlocked_level(&world->growth);
    const Session *borrower = world_borrower(world, pet);
    Point feet = {roundf(station_shown_feet(pet).x), roundf(pet->body.feet.y)};
    Box body = terrain_body_box(&pet->terrain, feet);
    g_autofree char *perch = name_perch(&pet->body);
    put_int(object, "slot", pet->slot);
    put_text(object, "name", pet->traits.name);
    const Costume *costume = costume_of(pet->traits.character);
    bool plays = costume && pet->player.serial == costume->character.serial;
    put_text(object, "character", costume ? costume->pack->id : PACK_BIRD);
    put_text(object, "role", plays ? role_name(pet->player.role) : NULL);
    put_text(object, "clip", plays ? costume->pack->clips[pet->player.clip].name : NULL);
    put_text(object, "look", LOOK_NAMES[pet->traits.look]);
    put_bool(object, "lead", pet->is_lead);
    put_text(object, "accessory",
             ACCESSORY_NAMES[unlocked_accessory(pet->traits.accessory, level)]);
    put_text(object, "screen", pet->terrain.screen.name);
    put_text(object, "own_screen", pet->place.screen[0] ? pet->place.screen : NULL);
    put_int(object, "x", (int)feet.x);
    put_int(object, "y", (int)feet.y);
    put_box(object, body);
    put_bool(object, "visible", pet_is_visible(pet));
    put_text(object, "mood", mood_name(pet->mind.mood));
    put_text(object, "perch", perch);
    put_text(object, "motion", pet_motion_name(pet));
    put_text(object, "activity", activity_name(pet->mind.activity));
    put_text(object, "physics", PHYSICS_NAMES[pet->traits.physics]);
    put_text(object, "peeking", peek_side_name(pet->station.side));
    put_bool(object, "aiming", sling_is_aimed(pet));
    put_bool(object, "locked", pet->traits.is_locked);
    put_bool(object, "click_through", pet->traits.lets_clicks_through);
    put_text(object, "session", NULL);
    if (borrower) {
        json_object *session = put_object(object, "session");
        put_text(session, "agent", borrower->agent);
        put_text(session, "id", borrower->id);
    }
}

static void put_session(json_object *object, const Session *session) {
    static const char *const DOINGS[DOING_COUNT] = DOING_NAMES;
    put_text(object, "agent", session->agent);
    put_text(object, "id", session->id);
    put_text(object, "project", session->project);
    put_text(object, "state", session_state_name(session->state));
    put_text(object, "activity", session->state == SESSION_WORKING ? DOINGS[session->doing] : NULL);
    put_int(object, "helpers", session->helpers);
    put_text(object, "plan", NULL);
    if (session->plan_total > 0) {
        json_object *plan = put_object(object, "plan");
        put_int(plan, "done", session->plan_done);
        put_int(plan, "total", session->plan_total);
    }
    put_text(object, "terminal", NULL);
    if (session->window) {
        put_int(object, "terminal", session->window);
    }
    put_bool(object, "unseen", session->is_unseen);
    put_text(object, "result", turn_result_name(session->result));
}

static void add_problem(void *problem, void *problems) {
    if (problem) {
        g_autofree char *valid = g_utf8_make_valid(problem, -1);
        json_object_array_add(problems, json_object_new_string(valid));
    }
}

static void put_health(json_object *data, const App *app) {
    const Abilities *can = &app->platform->abilities;
    json_object *abilities = put_object(data, "abilities");
    put_bool(abilities, "windows", can->sees_windows);
    put_bool(abilities, "pointer", can->sees_pointer);
    put_bool(abilities, "typing", can->sees_typing);
    put_bool(abilities, "blending", can->blends);
    put_bool(abilities, "hotkeys", can->takes_hotkeys);
    put_text(abilities, "provider", can->provider);
    put_text(abilities, "window_fault", can->window_fault[0] ? can->window_fault : NULL);
    json_object *problems = put_array(data, "problems");
    g_ptr_array_foreach(app->profile.problems, add_problem, problems);
    g_ptr_array_foreach(app->lasting_problems, add_problem, problems);
    g_ptr_array_foreach(app->flock.problems, add_problem, problems);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (app->flock.roosts[slot]) {
            g_ptr_array_foreach(app->flock.roosts[slot]->problems, add_problem, problems);
        }
    }
    add_problem(app->flock.save_problem, problems);
    add_problem(app->progress.problem, problems);
    g_autoptr(GPtrArray) of_modules = modules_list_problems(app);
    g_ptr_array_foreach(of_modules, add_problem, problems);
}

void report_world(json_object *data, const World *world, int today) {
    json_object *screens = put_array(data, "screens");
    for (int i = 0; i < world->desk.screen_count; i++) {
        put_screen(append_object(screens), &world->desk.screens[i]);
    }
    put_attention(put_array(data, "attention"), &world->desk);
    json_object *pets = put_array(data, "pets");
    for (int i = 0; i < world->pet_count; i++) {
        put_pet(append_object(pets), world, &world->pets[i]);
    }

    json_object *growth = put_object(data, "growth");
    put_int(growth, "xp", world->growth.xp);
    put_int(growth, "level", growth_level(world->growth.xp));
    put_text(growth, "stage", STAGE_NAMES[unlocked_stage(growth_unlocked_level(&world->growth))]);
    put_int(growth, "streak", growth_streak(&world->growth, today));

    json_object *status = put_object(data, "status");
    put_text(status, "tone", tone_name(world->status.tone));
    put_text(status, "line", world->status.line);
    json_object *sessions = put_array(data, "sessions");
    for (int i = 0; i < world->sessions.count; i++) {
        put_session(append_object(sessions), &world->sessions.list[i]);
    }
    Tone tone = TONE_QUIET;
    put_text(data, "bubble", world_bubble(world, &tone));
}

/* All but frame counts and elapsed times, which are no change to watch. */
static json_object *report_state(const App *app) {
    const World *world = &app->world;
    json_object *data = json_object_new_object();
    put_text(data, "version", PERCH_VERSION);
    put_int(data, "pid", getpid());
    put_text(data, "backend", app->platform->ops->name);
    put_text(data, "renderer", renderer_name(app->view.renderer));
    put_bool(data, "reduced_motion", world->reduces_motion);
    modules_report(app, data);
    stream_report(app, data);
    recorder_report(app, data);
    report_world(data, world, progress_today(app));
    put_health(data, app);
    return data;
}

json_object *report_status(const App *app) {
    json_object *data = report_state(app);
    const World *world = &app->world;
    for (int i = 0; i < world->sessions.count; i++) {
        const Session *session = &world->sessions.list[i];
        Time end = session_is_busy(session) ? world->senses.now : session->since;
        put_int(json_object_array_get_idx(peek(data, "sessions"), i), "elapsed",
                session->state == SESSION_IDLE ? 0 : (end - session->turn_began) / SECONDS(1));
    }
    view_report_page(&app->view, world, data);
    json_object *frames = put_object(data, "frames");
    put_int(frames, "rendered", app->view.rendered);
    put_int(frames, "presented", app->view.presented);
    return data;
}

bool report_remember(App *app) {
    g_autoptr(json_object) state = report_state(app);
    g_autofree char *known = app->last_broadcast;
    app->last_broadcast = g_strdup(ipc_format(state));
    return g_strcmp0(known, app->last_broadcast) != 0;
}

void report_to_watchers(App *app) {
    brief_to_watchers(app);
    if (ipc_server_has_watchers(app->server, IPC_TOPIC_STATE) && report_remember(app)) {
        ipc_server_broadcast(app->server, IPC_TOPIC_STATE, "status", report_status(app));
    }
}
