/* A time is a run of pieces, in any order. Each fills in some Parts, which are then resolved. */
#include "store/todo_when.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "store/document.h"

#define USUAL_HOUR 9
#define LONGEST_SPAN ((Instant)3650 * DAY_SECONDS)
#define GROUPS 6
/* The end of an English word, or of a number. */
#define END "(?![a-z0-9])"
#define MONTH                                                                                      \
    "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"               \
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
#define ORDINAL "(\\d\\d?)(?:st|nd|rd|th)?"
#define YEAR "(?:,? (\\d{4}))?"
#define UNIT "(?:days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s|weeks?|w)(?![a-z])"

typedef enum Kind {
    KIND_DAY = 1,
    KIND_CLOCK = 2,
    KIND_PERIOD = 4,
    KIND_SPAN = 8,
    KIND_REPEAT = 16,
    KIND_LEAD_IN = 32,
} Kind;

typedef struct Parts {
    Day today;
    unsigned kinds;
    const char *fault; /* Why it is refused. */
    bool is_doubtful;  /* It is a time only if more says so, as "sun" or "20m" is. */
    bool is_daily;
    Day day;
    int days_to_next; /* If that day's time has passed. */
    int hour;
    int minute;
    int period;     /* The hour that "morning" or "pm" stands for, or 0. */
    int vague_upto; /* With no period, the hours from 1 to this could be either. */
    bool has_offset;
    int offset;
    double span; /* In seconds. */
} Parts;

typedef struct Piece {
    const char *pattern;
    Kind kind;
    /* Gets the pattern's groups, from 1. One that did not match is empty. */
    void (*take)(Parts *parts, char **groups, int value);
    int value;
    unsigned follows; /* One of these kinds must have come, unless it is 0. */
} Piece;

static int number(const char *digits) {
    return (int)strtol(digits, NULL, 10);
}

/* Of the word's first three letters among those of `names`. */
static int index_in(const char *names, const char *word) {
    int index = 0;
    while (strncmp(names + index * 4, word, 3) != 0) {
        index++;
    }
    return index;
}

static void set_date(Parts *parts, int year, int month, int day) {
    parts->day = day_of_date(year, month, day);
    /* Eight years reach any 29 February. */
    for (int ahead = 0; !year && ahead <= 8 && parts->day < parts->today; ahead++) {
        parts->day = day_of_date(day_year(parts->today) + ahead, month, day);
    }
    parts->fault = parts->day ? parts->fault : _("there is no such date");
}

static void take_date(Parts *parts, char **groups, int value G_GNUC_UNUSED) {
    set_date(parts, number(groups[1]), number(groups[2]), number(groups[3]));
}

static void take_unordered_date(Parts *parts, char **groups, int value G_GNUC_UNUSED) {
    int first = number(groups[1]);
    int second = number(groups[2]);
    int year = number(groups[3]) + (strlen(groups[3]) == 2 ? 2000 : 0);
    set_date(parts, year, MIN(first, second), MAX(first, second));
    if (parts->day && first != second && MAX(first, second) <= 12) {
        parts->fault = _("either number could be the month; write it as YYYY-MM-DD, or name the "
                         "month");
    }
}

static void take_named_date(Parts *parts, char **groups, int month_group) {
    int month = index_in("jan feb mar apr may jun jul aug sep oct nov dec", groups[month_group]);
    set_date(parts, number(groups[3]), month + 1, number(groups[3 - month_group]));
}

static void take_days_ahead(Parts *parts, char **groups G_GNUC_UNUSED, int days) {
    parts->day = parts->today + days;
}

static void take_evening(Parts *parts, char **groups, int days) {
    take_days_ahead(parts, groups, days);
    parts->period = 20;
}

static void take_morning(Parts *parts, char **groups, int days) {
    take_days_ahead(parts, groups, days);
    parts->period = USUAL_HOUR;
}

static void take_weekday(Parts *parts, char **groups, int value G_GNUC_UNUSED) {
    int weekday = index_in("mon tue wed thu fri sat sun", groups[2]);
    Day first = parts->today + g_str_has_prefix(groups[1], "next");
    parts->day = first + (weekday - day_of_week(first) + 7) % 7;
    parts->days_to_next = 7;
    parts->is_doubtful = strlen(groups[2]) == 3 && !*groups[1];
}

static void take_chinese_weekday(Parts *parts, char **groups, int value G_GNUC_UNUSED) {
    int ahead = (number(groups[2]) + 6) % 7 - day_of_week(parts->today);
    parts->day = parts->today + ahead + (*groups[1] || ahead < 0 ? 7 : 0);
    parts->days_to_next = 7;
}

static void take_period(Parts *parts, char **groups G_GNUC_UNUSED, int hour) {
    parts->period = hour;
    parts->is_doubtful = parts->kinds == KIND_PERIOD;
}

static void take_hour(Parts *parts, char **groups G_GNUC_UNUSED, int hour) {
    parts->hour = hour;
}

static void take_clock(Parts *parts, char **groups, int vague_upto) {
    parts->hour = number(groups[1]);
    parts->minute = strcmp(groups[2], "半") == 0 ? 30
                    : strstr(groups[2], "刻")    ? 15 * number(groups[2])
                                                 : number(groups[2]);
    parts->vague_upto = vague_upto;
    parts->has_offset = *groups[3];
    parts->offset = (number(groups[4]) * HOUR_SECONDS + number(groups[5]) * MINUTE_SECONDS) *
                    (*groups[3] == '-' ? -1 : 1);
    if (parts->hour > 24 || parts->minute > 59 || (parts->hour == 24 && parts->minute > 0)) {
        parts->fault = _("there is no such time of day");
    }
}

static void take_twelve_hour_clock(Parts *parts, char **groups, int value G_GNUC_UNUSED) {
    int hour = number(groups[1]);
    parts->hour = hour % 12 + (*groups[3] == 'p' ? 12 : 0);
    parts->minute = number(groups[2]);
    if (parts->minute > 59 || (hour > 12 && hour != parts->hour)) {
        parts->fault = _("there is no such time of day");
    }
}

static int seconds_in(const char *unit) {
    static const struct {
        const char *start;
        int seconds;
    } UNITS[] = {
        {"w", 7 * DAY_SECONDS}, {"周", 7 * DAY_SECONDS}, {"d", DAY_SECONDS}, {"天", DAY_SECONDS},
        {"h", HOUR_SECONDS},    {"小", HOUR_SECONDS},    {"s", 1},           {"秒", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (g_str_has_prefix(unit, UNITS[i].start)) {
            return UNITS[i].seconds;
        }
    }
    return MINUTE_SECONDS;
}

/* A count, a half, and a unit. */
static void take_span(Parts *parts, char **groups, int value G_GNUC_UNUSED) {
    double count = *groups[1] == 'a' ? 1 : g_ascii_strtod(groups[1], NULL);
    parts->span += (count + (*groups[2] ? 0.5 : 0)) * seconds_in(groups[3]);
    parts->is_doubtful = !(parts->kinds & KIND_LEAD_IN);
}

static void take_certainty(Parts *parts, char **groups G_GNUC_UNUSED, int value G_GNUC_UNUSED) {
    parts->is_doubtful = false;
}

static void take_repeat(Parts *parts, char **groups G_GNUC_UNUSED, int is_daily) {
    parts->is_daily = is_daily;
    parts->fault = is_daily ? parts->fault : _("a to-do comes once or daily");
}

/* The first that fits is taken. */
static const Piece PIECES[] = {
    {"(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:t(?=\\d)|(?!\\d))", KIND_DAY, take_date},
    {"(?:(\\d{4})年)?(\\d\\d?)月(\\d\\d?)[日号]?", KIND_DAY, take_date},
    {"(\\d\\d?)/(\\d\\d?)(?:/(\\d{4}|\\d\\d))?" END, KIND_DAY, take_unordered_date},
    {"(\\d\\d?)[-.](\\d\\d?)[-.](\\d{4})" END, KIND_DAY, take_unordered_date},
    {MONTH " " ORDINAL YEAR END, KIND_DAY, take_named_date, 1},
    {ORDINAL " (?:of )?" MONTH YEAR END, KIND_DAY, take_named_date, 2},
    {"(?:the )?day after tomorrow|后天", KIND_DAY, take_days_ahead, 2},
    {"大后天", KIND_DAY, take_days_ahead, 3},
    {"tomorrow|tmrw?|明天|明日", KIND_DAY, take_days_ahead, 1},
    {"today|this(?= (?:morning|afternoon|evening))|今天|今日", KIND_DAY, take_days_ahead, 0},
    {"tonight|今晚", KIND_DAY, take_evening, 0},
    {"明晚", KIND_DAY, take_evening, 1},
    {"明早", KIND_DAY, take_morning, 1},
    {"(next |this )?((?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|"
     "sun)" END,
     KIND_DAY, take_weekday},
    {"(?:(下)个?|这个?|本)?(?:周|星期|礼拜)([1-7日天])", KIND_DAY, take_chinese_weekday},
    {"daily|every ?day|每天|每日", KIND_REPEAT, take_repeat, true},
    {"every |每", KIND_REPEAT, take_repeat, false},
    {"(?:in the )?morning|早上|早晨|上午|凌晨", KIND_PERIOD, take_period, USUAL_HOUR},
    {"中午", KIND_PERIOD, take_period, 12},
    {"(?:in the )?afternoon|下午", KIND_PERIOD, take_period, 15},
    {"(?:in the )?evening|night|晚上|傍晚", KIND_PERIOD, take_period, 20},
    {"noon|midday", KIND_CLOCK, take_hour, 12},
    {"midnight", KIND_CLOCK, take_hour, 24},
    {"(\\d\\d?)(?:[:.](\\d\\d))? ?([ap])\\.?m" END, KIND_CLOCK, take_twelve_hour_clock},
    {"(\\d\\d?):(\\d\\d)(?::\\d\\d(?:\\.\\d+)?)?(z|[+-](\\d\\d):?(\\d\\d))?" END, KIND_CLOCK,
     take_clock},
    {"(\\d\\d?)[点时](?:(半|[13]刻|\\d\\d?)分?|钟|整)?", KIND_CLOCK, take_clock, 6},
    {"()(half) an (hour)", KIND_SPAN, take_span},
    {"(\\d+(?:\\.\\d+)?|an? )() ?(" UNIT ")(?: and)?", KIND_SPAN, take_span},
    {"(?=[\\d半])(\\d*)个?(半)?个?(小时|分钟?|天|周|秒钟?)", KIND_SPAN, take_span},
    {"(?<=\\dh)(\\d\\d?)$", KIND_SPAN, take_span},
    {"[以之]?后", 0, take_certainty, .follows = KIND_SPAN},
    {"(\\d\\d?)(?:[.h](\\d\\d))?(?: o'clock)?" END, KIND_CLOCK, take_clock, 12,
     KIND_DAY | KIND_PERIOD | KIND_REPEAT | KIND_LEAD_IN},
    {"(?:at|by|due) |in (?=half|(?:an? |[\\d.]+ ?)" UNIT ")|@", KIND_LEAD_IN},
    {"on "},
};

typedef struct Grammar {
    GRegex *pieces[G_N_ELEMENTS(PIECES)];
    GRegex *numeral;
} Grammar;

static Grammar grammar_new(void) {
    /* After a word for "week" a numeral stands alone: 周三十点 is Wednesday at ten. */
    Grammar grammar = {.numeral = g_regex_new("(?<=[周期拜])[一二三四五六]|[二三四五]?十"
                                              "[一二三四五六七八九]?|[零一二两三四五六七八九]",
                                              0, 0, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(PIECES); i++) {
        grammar.pieces[i] = g_regex_new(PIECES[i].pattern, G_REGEX_ANCHORED, 0, NULL);
    }
    return grammar;
}

static void grammar_clear(Grammar *grammar) {
    for (size_t i = 0; i < G_N_ELEMENTS(PIECES); i++) {
        g_regex_unref(grammar->pieces[i]);
    }
    g_regex_unref(grammar->numeral);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grammar, grammar_clear)

static gboolean write_numeral(const GMatchInfo *match, GString *text, void *data G_GNUC_UNUSED) {
    static const char DIGITS[] = "零一二三四五六七八九十";
    g_autofree char *numeral = g_match_info_fetch(match, 0);
    long value = 0;
    for (const char *at = numeral; *at; at = g_utf8_next_char(at)) {
        const char *found = g_utf8_strchr(DIGITS, -1, g_utf8_get_char(at));
        long digit = found ? g_utf8_pointer_to_offset(DIGITS, found) : 2;
        value = digit == 10 ? MAX(value, 1) * 10 : value + digit;
    }
    g_string_append_printf(text, "%ld", value);
    return false;
}

/* In lower case, with ASCII digits. The caller frees it. */
static char *plain_form(const Grammar *grammar, const char *text) {
    g_autofree char *narrow = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_ascii_strdown(narrow, -1);
    return g_regex_replace_eval(grammar->numeral, lower, -1, 0, 0, write_numeral, NULL, NULL);
}

static bool take_piece(const Grammar *grammar, const char *text, int *at, Parts *parts) {
    for (size_t i = 0; i < G_N_ELEMENTS(PIECES); i++) {
        const Piece *piece = &PIECES[i];
        g_autoptr(GMatchInfo) match = NULL;
        if ((parts->kinds & piece->kind & ~(KIND_SPAN | KIND_LEAD_IN)) ||
            (piece->follows && !(parts->kinds & piece->follows)) ||
            !g_regex_match_full(grammar->pieces[i], text, -1, *at, 0, &match, NULL)) {
            continue;
        }
        char *groups[GROUPS];
        for (int group = 0; group < GROUPS; group++) {
            char *found = g_match_info_fetch(match, group);
            groups[group] = found ? found : g_strdup("");
        }
        *at += (int)strlen(groups[0]);
        parts->kinds |= piece->kind;
        if (piece->take) {
            piece->take(parts, groups, piece->value);
        }
        for (int group = 0; group < GROUPS; group++) {
            g_free(groups[group]);
        }
        return true;
    }
    return false;
}

/* Whether all of `typed` has the form of a time. */
static bool read_parts(const Grammar *grammar, const char *typed, Parts *parts) {
    g_autofree char *text = plain_form(grammar, typed);
    int at = (int)strspn(text, " ");
    while (text[at]) {
        if (!take_piece(grammar, text, &at, parts)) {
            return false;
        }
        at += (int)strspn(text + at, " ,.!");
    }
    bool spans_days = parts->span <= LONGEST_SPAN && (Instant)parts->span % DAY_SECONDS == 0;
    bool has_time_of_day = parts->kinds & (KIND_CLOCK | KIND_PERIOD);
    if ((parts->kinds & KIND_SPAN) &&
        ((parts->kinds & KIND_DAY) || (has_time_of_day && !spans_days))) {
        return false;
    }
    if ((parts->kinds & KIND_SPAN) && has_time_of_day) {
        parts->day = parts->today + (int)(parts->span / DAY_SECONDS);
        parts->kinds ^= KIND_SPAN | KIND_DAY;
    } else {
        parts->is_doubtful &= !(parts->kinds & (KIND_CLOCK | KIND_REPEAT));
    }
    return parts->kinds & ~KIND_LEAD_IN;
}

/* From midnight. It may be on the next day, as 晚上1点 is. */
static int minute_of(const Parts *parts, const Clock *clock) {
    int hour = parts->hour;
    if (!(parts->kinds & KIND_CLOCK) && parts->period) {
        return parts->period * 60;
    }
    if (!(parts->kinds & KIND_CLOCK)) {
        bool is_late = !parts->is_daily && !parts->days_to_next && parts->day == parts->today &&
                       clock_instant(clock, parts->day, USUAL_HOUR * 60) <= clock->now;
        return is_late ? 24 * 60 - 1 : USUAL_HOUR * 60;
    }
    if (parts->period == 20 && (hour == 12 || hour < 4)) {
        hour = 24 + hour % 12;
    } else if (parts->period >= 12 && hour < (parts->period == 12 ? 4 : 12)) {
        hour += 12;
    } else if (parts->period == USUAL_HOUR && hour == 12) {
        hour = 0;
    }
    return hour * 60 + parts->minute;
}

/* Returns why it is refused, or NULL. */
static const char *resolve(const Parts *parts, const Clock *clock, When *when) {
    when->is_daily = parts->is_daily;
    if (parts->fault) {
        return parts->fault;
    }
    if (!parts->period && parts->hour >= 1 && parts->hour <= parts->vague_upto) {
        return _("it could be before or after noon; write it as 3am, 3pm or 15:00");
    }
    if (parts->is_daily && ((parts->kinds & KIND_SPAN) || parts->has_offset)) {
        return _("a daily to-do needs a local time of day, such as 9:00");
    }
    if (parts->kinds & KIND_SPAN) {
        when->due = clock->now + (Instant)MIN(parts->span, LONGEST_SPAN);
        return parts->span < 1 || parts->span > LONGEST_SPAN
                   ? _("it must be from a second to ten years away")
                   : NULL;
    }
    int minute = minute_of(parts, clock);
    bool has_day = parts->kinds & KIND_DAY;
    int step = !has_day || parts->is_daily ? 1 : parts->days_to_next;
    when->minute = minute % (24 * 60);
    when->day = has_day ? parts->day + minute / (24 * 60) : parts->today;
    for (int tries = 0; tries < 2; tries++, when->day += step) {
        when->due = parts->has_offset ? (Instant)when->day * DAY_SECONDS +
                                            when->minute * MINUTE_SECONDS - parts->offset
                                      : clock_instant(clock, when->day, when->minute);
        if (when->due > clock->now) {
            return NULL;
        }
    }
    return _("it has passed");
}

static bool refuse(const char *typed, const char *reason, GError **error) {
    if (reason) {
        g_set_error(error, STORE_ERROR, 0, _("cannot use the time \"%s\": %s"), typed, reason);
    }
    return !reason;
}

bool when_parse(const char *text, const Clock *clock, When *when, GError **error) {
    if (strcmp(text, "none") == 0) {
        return true;
    }
    g_auto(Grammar) grammar = grammar_new();
    Parts parts = {clock_today(clock), KIND_LEAD_IN, .is_daily = when->is_daily};
    return refuse(text,
                  read_parts(&grammar, text, &parts)
                      ? resolve(&parts, clock, when)
                      : _("write it like 15:00, 3pm, in 20m, tomorrow 9:00 or 2030-12-25"),
                  error);
}

static bool is_chinese(const char *at) {
    return g_unichar_get_script(g_utf8_get_char(at)) == G_UNICODE_SCRIPT_HAN;
}

/* Whether `typed` can be nothing but a time. 一点 is also "a little". */
static bool is_plainly_a_time(const Grammar *grammar, const char *typed, Parts *parts) {
    return strcmp(typed, "一点") != 0 && read_parts(grammar, typed, parts) && !parts->is_doubtful;
}

/* More is asked of an English one: "midnight snack" and "tomorrow 20 push-ups" name no time. */
static bool can_come_first(const char *typed, const char *rest, const Parts *parts) {
    bool has_exact_clock =
        (parts->kinds & KIND_CLOCK) && !parts->vague_upto && strpbrk(typed, "0123456789");
    return g_str_is_ascii(typed) ? *rest == ' ' && (has_exact_clock || (parts->kinds & KIND_SPAN))
                                 : !g_ascii_isdigit(*rest);
}

char *when_take(const char *text, const Clock *clock, When *when, GError **error) {
    g_auto(Grammar) grammar = grammar_new();
    const Parts blank = {clock_today(clock), .is_daily = when->is_daily};
    const char *end = text + strlen(text);
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        Parts parts = blank;
        bool starts_word =
            at == text || at[-1] == ' ' || is_chinese(at) || is_chinese(g_utf8_prev_char(at));
        if (starts_word && is_plainly_a_time(&grammar, at, &parts)) {
            return refuse(at, resolve(&parts, clock, when), error) ? g_strndup(text, at - text)
                                                                   : NULL;
        }
    }
    for (const char *at = end; at > text; at = g_utf8_prev_char(at)) {
        Parts parts = blank;
        g_autofree char *start = g_strndup(text, at - text);
        if (is_plainly_a_time(&grammar, start, &parts) && can_come_first(start, at, &parts)) {
            /* 今天的报告 is "today's report". */
            return g_str_has_prefix(at, "的")                           ? g_strdup(text)
                   : refuse(start, resolve(&parts, clock, when), error) ? g_strdup(at)
                                                                        : NULL;
        }
    }
    return g_strdup(text);
}
