/* One look, step by step. Every step is taken in attempt_follow(), after the bars have been
 * checked; what it waits for only makes the next one due. */
#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "look/look.h"
#include "modules/proactive/ledger_file.h"
#include "modules/proactive/proactive.h"
#include "modules/proactive/remark.h"

/* For the cue's bubble to leave the screen. */
#define BUBBLE_GOES MILLISECONDS(300)
/* For a compositor to tell of what moved during the screenshot. */
#define DESK_SETTLES SECONDS(2)

typedef struct Entry {
    Proactive *self;
    Ledger ledger;
    int attempt;     /* By attempts_ended. */
    bool is_allowed; /* Still, by the file. */
    uint32_t key;
    GError *error;
} Entry;

static Time now_of(const Proactive *self) {
    return self->host->world->senses.now;
}

static void act(Proactive *self, Mood mood, Time ends) {
    self->host->act(self->host, self, (Act){mood, .ends = ends});
}

static void save(void *job) {
    Entry *entry = job;
    ledger_save(&entry->ledger, &entry->error);
}

static void note_problem(Proactive *self, const GError *error) {
    g_free(self->ledger_problem);
    self->ledger_problem = error ? g_strdup(error->message) : NULL;
}

/* Only the status tells of a fault, since the next count is saved too, and stops the look. */
static void note_save(void *job) {
    g_autofree Entry *entry = job;
    g_autoptr(GError) error = entry->error;
    note_problem(entry->self, error);
}

void attempt_save_ledger(Proactive *self) {
    self->host->run_job(self->host, save, note_save,
                        g_memdup2(&(Entry){self, self->ledger}, sizeof(Entry)));
}

void attempt_clear(Attempt *attempt) {
    g_clear_pointer(&attempt->question, lock_withdraw);
    errand_abandon(attempt->errand);
    json_object_put(attempt->capture);
    g_free(attempt->words);
    *attempt = (Attempt){.due = TIME_NEVER};
}

static void end(Proactive *self, const char *outcome) {
    attempt_clear(&self->attempt);
    self->outcome = outcome;
    self->attempts_ended++;
    self->stays_in = 0;
    self->host->act(self->host, self, (Act){0});
    self->host->redraw(self->host);
}

static void end_and_rest(Proactive *self, const char *outcome) {
    self->rests_until = now_of(self) + preset_of(self).cooldown;
    end(self, outcome);
}

static void fail(Proactive *self, const char *cause) {
    Ledger *ledger = &self->ledger;
    text_fit(ledger->cause, sizeof ledger->cause, cause);
    ledger->tried_at = self->host->wall_clock(self->host);
    self->owes_notice = ++ledger->failures == FAILURES_THAT_STOP;
    attempt_save_ledger(self);
    end(self, "failed");
}

static void plan(Proactive *self, Step next, Time due) {
    self->attempt.next = next;
    self->attempt.due = due;
    self->host->redraw(self->host);
}

static void on_lock_known(bool is_locked, void *data) {
    Proactive *self = data;
    self->attempt.question = NULL;
    if (is_locked) {
        self->locked_until = self->host->steady_clock(self->host) + preset_of(self).dwell;
        end(self, "locked");
    } else {
        plan(self, self->attempt.next, TIME_LONG_AGO);
    }
}

static void if_unlocked(Proactive *self, Step next) {
    self->attempt.next = next;
    self->attempt.question = lock_ask(self->host, on_lock_known, self);
}

/* The steps, from the last to the first. */

static void speak(Proactive *self) {
    g_autofree char *words = g_steal_pointer(&self->attempt.words);
    bool is_notice = !self->attempt.window;
    self->owes_notice &= !is_notice;
    end(self, is_notice ? "stopped" : self->attempt.is_dry_run ? "dry_run" : "remarked");
    self->host->say(self->host, words);
    act(self, is_notice ? MOOD_WORRIED : MOOD_SPEAKING, now_of(self) + speech_duration(words));
}

static void wait_for_silence(Proactive *self) {
    Time silent_at = self->host->world->senses.speech_ends;
    if (now_of(self) < silent_at) {
        plan(self, wait_for_silence, silent_at);
    } else {
        if_unlocked(self, speak);
    }
}

/* Takes the words. */
static void tell(Proactive *self, char *words) {
    self->attempt.phase = PHASE_TELLING;
    self->attempt.words = words;
    plan(self, wait_for_silence, TIME_LONG_AGO);
}

static void remember_picture(Proactive *self) {
    g_hash_table_insert(self->last_seen, GUINT_TO_POINTER(self->attempt.application.keys[0]),
                        g_memdup2(self->attempt.fingerprint, FINGERPRINT_BYTES));
}

static void on_reply(json_object *result, const char *error, void *data) {
    Proactive *self = data;
    self->attempt.errand = NULL;
    if (error) {
        fail(self, error);
        return;
    }
    if (self->ledger.failures > 0) {
        self->ledger.failures = 0;
        self->ledger.cause[0] = '\0';
        attempt_save_ledger(self);
    }
    remember_picture(self);
    char *remark = remark_in_reply(peek_text(result, "plain"));
    if (remark) {
        tell(self, remark);
    } else {
        end(self, "declined");
    }
}

static void send_picture(Proactive *self) {
    Attempt *attempt = &self->attempt;
    json_object *request =
        remark_request(self->purpose, attempt->server.origin, attempt->application.name,
                       peek(attempt->capture, "attachment"));
    put_int(request, "slot", world_lead(self->host->world)->slot);
    attempt->phase = PHASE_SENDING;
    attempt->errand = errand_start(ERRAND_TALK, request, (ErrandListener){NULL, on_reply, self});
    g_clear_pointer(&attempt->capture, json_object_put);
    act(self, MOOD_THINKING, TIME_NEVER);
}

/* The list is read again, since nothing tells of an edit by hand. */
static void enter_count(void *job) {
    Entry *entry = job;
    g_autofree AllowList *list = g_new(AllowList, 1);
    allow_list_load(list, NULL);
    entry->is_allowed = allow_list_match(list, &(DeskWindow){.programs = {entry->key}}) != NULL;
    if (entry->is_allowed) {
        save(entry);
    }
}

static void on_counted(void *job) {
    g_autofree Entry *entry = job;
    g_autoptr(GError) error = entry->error;
    Proactive *self = entry->self;
    if (entry->is_allowed && !error) {
        note_problem(self, NULL);
        self->ledger.count = entry->ledger.count;
        self->ledger.tried_at = entry->ledger.tried_at;
    }
    if (entry->attempt != self->attempts_ended) {
        return;
    }
    if (error) {
        fail(self, error->message);
    } else if (entry->is_allowed) {
        plan(self, send_picture, TIME_LONG_AGO);
    } else {
        self->settings_serial = -1;
        end(self, "called_off");
    }
}

/* The count reaches the disk first, so that no crash can beat the cap. */
static void count_picture(Proactive *self) {
    Entry entry = {self, self->ledger, self->attempts_ended,
                   .key = self->attempt.application.keys[0]};
    entry.ledger.count++;
    entry.ledger.tried_at = self->host->wall_clock(self->host);
    self->host->run_job(self->host, enter_count, on_counted, g_memdup2(&entry, sizeof entry));
}

static void judge_picture(Proactive *self) {
    const Attempt *attempt = &self->attempt;
    const uint8_t *before =
        g_hash_table_lookup(self->last_seen, GUINT_TO_POINTER(attempt->application.keys[0]));
    if (before && fingerprints_match(before, attempt->fingerprint)) {
        end_and_rest(self, "unchanged");
    } else if (attempt->is_dry_run) {
        remember_picture(self);
        self->rests_until = now_of(self) + preset_of(self).cooldown;
        tell(self, g_strdup_printf(
                       _("Dry run: I would have sent a picture of %s, %d by %d pixels, to %s."),
                       attempt->application.name, peek_int(attempt->capture, "width"),
                       peek_int(attempt->capture, "height"), attempt->server.destination));
    } else {
        if_unlocked(self, count_picture);
    }
}

static void on_captured(json_object *result, const char *error, void *data) {
    Proactive *self = data;
    self->attempt.errand = NULL;
    if (error) {
        fail(self, error);
        return;
    }
    size_t length = 0;
    g_autofree uint8_t *fingerprint = g_base64_decode(peek_text(result, "fingerprint"), &length);
    memcpy(self->attempt.fingerprint, fingerprint, MIN(length, FINGERPRINT_BYTES));
    self->attempt.capture = json_object_get(result);
    plan(self, judge_picture,
         must_crop(self) ? self->host->steady_clock(self->host) + DESK_SETTLES : TIME_LONG_AGO);
}

static void capture(Proactive *self) {
    Attempt *attempt = &self->attempt;
    const Desk *desk = &self->host->world->desk;
    json_object *request = errand_request("capture");
    put_bool(request, "unattended", true);
    if (must_crop(self)) {
        attempt->crop = crop_of(desk, desk_focused_window(desk));
        put_box(request, attempt->crop);
    } else {
        put_int(request, "window", attempt->window);
    }
    attempt->errand = errand_start(ERRAND_LOOK, request, (ErrandListener){NULL, on_captured, self});
}

static void end_cue(Proactive *self) {
    self->attempt.phase = PHASE_LOOKING;
    if_unlocked(self, capture);
}

static void give_cue(Proactive *self) {
    Attempt *attempt = &self->attempt;
    g_autofree char *words = g_strdup_printf(
        attempt->is_dry_run ? _("Dry run: I’ll look at %s, and send nothing to %s.")
                            : _("I’ll look at %s and send the picture to %s. Touch me to stop."),
        attempt->application.name, attempt->server.destination);
    self->host->say(self->host, words);
    attempt->phase = PHASE_CUE;
    attempt->cue = (int)self->host->world->voice.notices_made;
    act(self, MOOD_SEARCHING, TIME_NEVER);
    plan(self, end_cue, now_of(self) + speech_duration(words) + BUBBLE_GOES);
}

void attempt_begin(Proactive *self) {
    const DeskWindow *window = desk_focused_window(&self->host->world->desk);
    self->attempt =
        (Attempt){PHASE_PREPARING,        .due = TIME_NEVER,
                  .window = window->id,   .application = *allow_list_match(&self->list, window),
                  .server = self->server, .is_dry_run = self->is_dry_run};
    if_unlocked(self, give_cue);
}

void attempt_tell_of_stop(Proactive *self) {
    tell(self, g_strdup_printf(_("No more remarks today. %s"), self->ledger.cause));
}

static bool has_lost_window(const Proactive *self) {
    const Attempt *attempt = &self->attempt;
    const Desk *desk = &self->host->world->desk;
    const DeskWindow *window = desk_focused_window(desk);
    return bar_of_window(self) || window->id != attempt->window ||
           (box_width(attempt->crop) > 0 && !box_equals(attempt->crop, crop_of(desk, window)));
}

static bool breaks_promise(const Proactive *self) {
    const Attempt *attempt = &self->attempt;
    bool is_cue_replaced =
        attempt->phase == PHASE_CUE && attempt->cue != (int)self->host->world->voice.notices_made;
    return is_cue_replaced || attempt->is_dry_run != self->is_dry_run ||
           !g_str_equal(attempt->server.origin, self->server.origin);
}

/* A cue that is still up would no longer be true. */
static void call_off(Proactive *self) {
    Phase phase = self->attempt.phase;
    const World *world = self->host->world;
    bool is_cue_up = phase == PHASE_CUE && self->attempt.cue == (int)world->voice.notices_made &&
                     now_of(self) < world->speech.ends && pet_is_visible(world_lead(world));
    if (phase == PHASE_PREPARING || !self->attempt.window) {
        end(self, "called_off");
    } else {
        end_and_rest(self, "called_off");
    }
    if (is_cue_up) {
        self->host->say(self->host, _("All right, I won’t look."));
    }
}

void attempt_note_touch(Proactive *self) {
    if (self->attempt.phase && self->attempt.phase < PHASE_SENDING) {
        call_off(self);
    }
}

void attempt_follow(Proactive *self) {
    Attempt *attempt = &self->attempt;
    while (attempt->phase) {
        bool is_unsent = attempt->phase < PHASE_SENDING;
        if (bar_of_choices(self) || bar_of_moment(self) ||
            (is_unsent && (has_lost_window(self) || breaks_promise(self)))) {
            call_off(self);
        } else if (now_of(self) >= attempt->due) {
            attempt->due = TIME_NEVER;
            attempt->next(self);
        } else {
            return;
        }
    }
}
