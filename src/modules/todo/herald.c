/* All the news of one round goes into one bubble, since a second would replace the first. */
#include "modules/todo/todo.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_NAMED 4
#define GESTURE_TIME SECONDS(4)
#define LONGEST_SITTING SECONDS((Time)TODO_MOST_MINUTES *MINUTE_SECONDS)
/* Of a card's title, in narrow characters. */
#define TITLE_COLUMNS 26

typedef struct Card {
    Todos *todos;
    int todo;
    int prompt;
} Card;

static void add_line(GString *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_line(GString *lines, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append(lines, lines->len > 0 ? "\n" : "");
    g_string_append_vprintf(lines, format, arguments);
    va_end(arguments);
}

/* The caller frees it. */
static char *name_some(const GArray *todos) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < MIN(todos->len, MOST_NAMED + 1); i++) {
        g_string_append(names, i > 0 ? " · " : "");
        g_string_append(names, i < MOST_NAMED ? g_array_index(todos, Todo, i).text : "…");
    }
    return g_string_free(names, false);
}

static void gesture(Todos *todos, Mood mood) {
    ModuleHost *host = todos->host;
    host->act(host, &todos->cards, (Act){mood, .ends = host->world->senses.now + GESTURE_TIME});
}

static void on_answer(void *data, Answer answer) {
    Card card = *(Card *)data;
    g_ptr_array_remove(card.todos->cards, data);
    gesture(card.todos, answer == ANSWER_YES ? MOOD_HAPPY : MOOD_IDLE);
    round_begin(card.todos,
                &(TodoOrder){answer == ANSWER_YES ? TODO_DONE : TODO_SNOOZE, .id = card.todo,
                             .minutes = TODO_USUAL_MINUTES, .answers = true},
                NULL);
}

/* What goes on the card's second line, from a space if there is one. It may be empty. */
static const char *past_title(const char *text) {
    const char *space = NULL;
    for (int columns = 0; *text && columns < TITLE_COLUMNS; text = g_utf8_next_char(text)) {
        columns += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
        space = *text == ' ' && columns > TITLE_COLUMNS / 2 ? text : space;
    }
    return *text && space ? space : text;
}

static void show_card(Todos *todos, const Todo *todo) {
    for (guint i = 0; i < todos->cards->len; i++) {
        if (((Card *)todos->cards->pdata[i])->todo == todo->id) {
            return;
        }
    }
    Card *card = g_new(Card, 1);
    const char *rest = past_title(todo->text);
    g_autofree char *title = g_strndup(todo->text, rest - todo->text);
    const char *kind = todo->is_daily ? _("Your daily reminder") : _("Your reminder");
    Prompt prompt = {title,
                     *rest ? rest : kind,
                     .answers = {_("Snooze"), _("Done")},
                     .answered = on_answer,
                     .data = card,
                     .patience = TIME_NEVER,
                     .pet_slot = NO_SLOT};
    *card = (Card){todos, todo->id, todos->host->prompt(todos->host, &prompt)};
    g_ptr_array_add(todos->cards, card);
}

static void on_missed_answer(void *data, Answer answer) {
    Todos *todos = data;
    todos->missed_card = 0;
    g_array_set_size(todos->missed, 0);
    if (answer == ANSWER_YES) {
        todos->host->open_settings(todos->host, PAGE_NAMES[PAGE_TODO]);
    }
}

/* The card may still name some that nobody has seen, from the last time the machine woke. */
static void add_to_missed(Todos *todos, GArray *missed) {
    for (guint i = todos->missed->len; i-- > 0;) {
        int id = g_array_index(todos->missed, Todo, i).id;
        const Todo *todo = todo_find(todos->list, id);
        if (!todo || !todo_awaits_answer(todo) || todo_find(&(TodoList){missed}, id)) {
            g_array_remove_index(todos->missed, i);
        }
    }
    g_array_append_vals(todos->missed, missed->data, missed->len);
}

/* On a card, since a bubble would pass behind the lock screen of a machine that has woken. */
static void sum_up_missed(Todos *todos, GString *lines) {
    ModuleHost *host = todos->host;
    const GArray *missed = todos->missed;
    g_autofree char *names = name_some(missed);
    g_autofree char *title = g_strdup_printf(
        ngettext("%u missed reminder", "%u missed reminders", missed->len), missed->len);
    add_line(lines,
             ngettext("You missed %u reminder: %s", "You missed %u reminders: %s", missed->len),
             missed->len, names);
    host->withdraw_prompt(host, todos->missed_card);
    Prompt prompt = {title,
                     names,
                     .answers = {_("Dismiss"), _("Show List")},
                     .answered = on_missed_answer,
                     .data = todos,
                     .patience = TIME_NEVER,
                     .pet_slot = NO_SLOT};
    todos->missed_card = host->prompt(host, &prompt);
}

void herald_tell(Todos *todos, const TodoNews *news, const GArray *minutes, const char *trouble) {
    ModuleHost *host = todos->host;
    bool is_quiet = voice_is_quiet(host->world);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *due = name_some(news->due);
    FOR_EACH_TODO (todo, news->due) {
        show_card(todos, todo);
    }
    if (*due) {
        add_line(lines, _("Reminder: %s"), due);
    }
    if (news->missed->len > 0) {
        add_to_missed(todos, news->missed);
        sum_up_missed(todos, lines);
    }
    /* A card that waits, for the pet or behind another, tells nothing yet. */
    bool is_card_up =
        todos->cards->len + (todos->missed_card != 0) == 1 && !world_is_out_of_sight(host->world);
    size_t on_card = is_card_up ? lines->len : 0;
    if (news->has_focus_ended) {
        add_line(lines, "%s", _("Focus time is over. Well done!"));
    }
    if (lines->len > 0) {
        gesture(todos, news->has_focus_ended ? MOOD_EXCITED : MOOD_GREETING);
    }
    if (lines->len > 0 && !is_quiet) {
        host->speak(host, lines->str);
    }
    for (guint i = 0; !is_quiet && i < MIN(news->soon->len, MOST_NAMED); i++) {
        int left = g_array_index(minutes, int, i);
        add_line(lines, ngettext("In %d minute: %s", "In %d minutes: %s", left), left,
                 g_array_index(news->soon, Todo, i).text);
    }
    if (trouble) {
        add_line(lines, "%s", trouble);
    }
    if (lines->len > on_card) {
        host->say(host, lines->str + on_card + (on_card > 0));
    }
}

static void withdraw_cards(Todos *todos, bool keeps_open_ones) {
    for (guint i = todos->cards->len; i-- > 0;) {
        const Card *card = todos->cards->pdata[i];
        const Todo *todo = todo_find(todos->list, card->todo);
        if (!keeps_open_ones || !todo || !todo_awaits_answer(todo)) {
            todos->host->withdraw_prompt(todos->host, card->prompt);
            g_ptr_array_remove_index(todos->cards, i);
        }
    }
}

void herald_follow_list(Todos *todos) {
    ModuleHost *host = todos->host;
    if (todos->sits_until != todos->list->focus_ends) {
        /* An act that has an end comes before one that has none, such as dancing. */
        Act sitting = {MOOD_FOCUSED, .ends = host->steady_clock(host) + LONGEST_SITTING};
        todos->sits_until = todos->list->focus_ends;
        host->act(host, todos, todos->sits_until ? sitting : (Act){0});
    }
    withdraw_cards(todos, true);
}

void herald_withdraw_all(Todos *todos) {
    withdraw_cards(todos, false);
    todos->host->withdraw_prompt(todos->host, todos->missed_card);
}
