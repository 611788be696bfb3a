/* The part of the view that shows words beside a pet: its bubble and its label. */
#include "desktop/view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/seat.h"
#include "ipc/fields.h"

#define BUBBLE_RISE_TIME (9 * TIME_FRAME)
#define BUBBLE_RISE 7
#define HEADROOM 0.1F
/* As reading time: the 36 letters that the island's line is sure to have room for. */
#define ISLAND_HOLDS MILLISECONDS(1800)

static void add_sprite(const Sitting *sitting, Image *image, Point corner) {
    sprites_add(sitting->view->sprites,
                (Sprite){image, sitting->screen, (int)corner.x, (int)corner.y, TAKES_NO_CLICKS});
}

static CaptionStyle style_of(const Sitting *sitting, CaptionKind kind, Tone tone) {
    return (CaptionStyle){kind,
                          tone,
                          sitting->pet->terrain.screen.scale,
                          {box_width(sitting->bounds), box_height(sitting->bounds)}};
}

/* The desk knows the island's card as a menu. */
static Box with_open_card(const Desk *desk, Box body) {
    for (const DeskWindow *each = desk->windows; each < desk->windows + desk->window_count;
         each++) {
        if (each->kind == WINDOW_MENU &&
            box_overlaps(each->frame, box_grow(body, box_height(body)))) {
            body.top = fminf(body.top, each->frame.top);
            body.bottom = fmaxf(body.bottom, each->frame.bottom);
        }
    }
    return body;
}

static CaptionPlace place_of(const Sitting *sitting, const Image *image, float sunk,
                             bool prefers_below) {
    const Pet *pet = sitting->pet;
    Point feet = {roundf(station_shown_feet(pet).x), roundf(pet->body.feet.y)};
    Box body = box_grow(terrain_body_box(&pet->terrain, feet), -sunk);
    /* A crest or a hat overhangs the body's box. */
    const Senses *senses = &sitting->world->senses;
    bool is_tall = senses->level >= ACCESSORY_LEVELS[ACCESSORY_SPROUT] || senses->act.gear;
    body.top -= is_tall ? roundf(pet->terrain.size * HEADROOM) : 0;
    if (seat_holds(pet)) {
        body = with_open_card(&sitting->world->desk, body);
    }
    return caption_place((Point){image->width, image->height}, body, sitting->bounds,
                         pet->terrain.screen.scale, prefers_below);
}

static void add_tail(const Sitting *sitting, CaptionPlace place, CaptionStyle style) {
    View *view = sitting->view;
    FrameKey key = {FRAME_TAIL, .size = (int16_t)(style.scale * 100), (int16_t)style.tone,
                    place.is_below};
    const Frame *frame = frame_cache_find(view->frames, &key);
    if (!frame) {
        cairo_surface_t *art = bubble_draw_tail(style.tone, style.scale, place.is_below);
        frame = frame_cache_add(view->frames, &key, (Frame){upload_surface(view->platform, art)});
    }
    add_sprite(sitting, frame->image, place.tail_corner);
}

/* From its seat the island speaks for it, but for words that one line cannot hold. An agent's
 * result is on the card, and a request must never be covered. */
static bool is_left_to_island(const World *world, const Pet *pet) {
    const Speech *speech = &world->speech;
    bool overflows = world->senses.now < speech->ends && !speech->session[0] &&
                     !world->senses.agent_needs_you &&
                     reading_time(speech->text, strlen(speech->text)) > ISLAND_HOLDS;
    return (seat_holds(pet) || pet->mind.is_seat_bound) && !overflows;
}

static Time page_turn(const View *view, const Bubble *bubble) {
    const char *words = NULL;
    const Page *page = captions_page(view->captions, &words);
    if (!page || page->count == 1) {
        return TIME_NEVER;
    }
    Time turn = page->until == TIME_NEVER ? bubble->ends : bubble->reading_begins + page->until;
    return time_step_reaching(turn);
}

/* Returns whether there is one. */
static bool add_bubble(const Sitting *sitting) {
    View *view = sitting->view;
    Time now = sitting->world->senses.now;
    Bubble bubble = voice_bubble(sitting->world);
    /* The menu and the card lie where the bubble would. */
    bool is_mute = sitting->pet->is_waiting || is_left_to_island(sitting->world, sitting->pet);
    const char *text = is_mute ? NULL : bubble.text;
    CaptionStyle style = style_of(sitting, CAPTION_BUBBLE, bubble.tone);
    Image *image = captions_get(view->captions, text, style, now - bubble.reading_begins);
    view->page_turns_at = page_turn(view, &bubble);
    view->bubble_since = image ? time_min(view->bubble_since, now) : TIME_NEVER;
    if (!image) {
        return false;
    }
    if (sitting->pet->traits.reduces_motion) {
        view->bubble_since = TIME_LONG_AGO;
    }
    float left = fmaxf(1 - (float)(now - view->bubble_since) / BUBBLE_RISE_TIME, 0);
    CaptionPlace place = place_of(sitting, image, left * left * BUBBLE_RISE * style.scale, false);
    add_sprite(sitting, image, place.corner);
    if (place.has_tail) {
        add_tail(sitting, place, style);
    }
    return true;
}

static char *label_text(const Sitting *sitting, bool has_bubble) {
    const World *world = sitting->world;
    GString *text = g_string_new(sitting->pet->traits.name);
    const Session *borrower = world_borrower(world, sitting->pet);
    Status status = borrower ? session_status(borrower, world->senses.now) : world->status;
    if ((borrower || status.tone != TONE_QUIET) && !has_bubble) {
        g_string_append_printf(text, "\n%s", status.line);
    }
    if (voice_is_quiet(world)) {
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("Quiet for %d min"),
                               quiet_minutes_left(&world->quiet, world->senses.now));
    }
    return g_string_free(text, false);
}

static void add_label(const Sitting *sitting, bool has_bubble) {
    g_autofree char *text = label_text(sitting, has_bubble);
    Image *image = captions_get(sitting->view->captions, text,
                                style_of(sitting, CAPTION_LABEL, TONE_QUIET), 0);
    if (image) {
        float sunk = BUBBLE_RISE * sitting->pet->terrain.screen.scale;
        add_sprite(sitting, image, place_of(sitting, image, sunk, has_bubble).corner);
    }
}

void view_add_captions(View *view, const World *world) {
    Sitting speaker = view_sitting(view, world, voice_speaker(world));
    bool has_bubble = speaker.pet && add_bubble(&speaker);
    FOR_EACH_PET (pet, world) {
        if (world_shows_label(world, pet) && !seat_holds(pet)) {
            Sitting hovered = view_sitting(view, world, pet);
            if (hovered.pet) {
                add_label(&hovered, has_bubble && pet == speaker.pet);
                return;
            }
        }
    }
    captions_get(view->captions, NULL, (CaptionStyle){CAPTION_LABEL}, 0);
}

void view_report_page(const View *view, const World *world, json_object *status) {
    const char *words = NULL;
    const Page *page = captions_page(view->captions, &words);
    put_text(status, "bubble_page", NULL);
    if (page && voice_bubble(world).text && pet_is_visible(voice_speaker(world))) {
        json_object *object = put_object(status, "bubble_page");
        put_int(object, "number", page->index + 1);
        put_int(object, "count", page->count);
        put_text(object, "text", words);
    }
}

Time view_next_wake(const View *view, Time now) {
    bool is_rising =
        view->bubble_since != TIME_NEVER && now < view->bubble_since + BUBBLE_RISE_TIME;
    Time turn = view->page_turns_at > now ? view->page_turns_at : TIME_NEVER;
    return is_rising || view->is_behind ? time_next_multiple(now, TIME_FRAME) : turn;
}
