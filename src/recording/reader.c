#include "recording/reader.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "ipc/fields.h"
#include "pack/costume.h"
#include "recording/fields.h"
#include "recording/format.h"

#define MOST_BYTES ((size_t)RECORDING_MOST_KIB * 1024)
#define MOST_VALUES 1000000
#define MOST_ARGUMENTS 9
#define LONGEST_SILENCE SECONDS(366 * 24 * 60 * 60)

struct Reader {
    char *text;
    const char *next;
    const char *end;
    int number;
    bool has_header;
    bool has_started;
    Time time;

    const char *fault; /* The key whose value is wrong. */
    GPtrArray *of_line;
    GPtrArray *kept;
    GHashTable *characters; /* Both by serial. */
    GHashTable *books;
};

/* It may be a pipe, whose length is not known. */
Reader *reader_open(const char *path, GError **error) {
    FILE *file = fopen(path, "rb");
    g_autofree char *text = g_malloc(MOST_BYTES + 1);
    size_t length = file ? fread(text, 1, MOST_BYTES + 1, file) : 0;
    int fault = !file || ferror(file) ? errno : 0;
    if (file) {
        fclose(file);
    }
    if (fault) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("cannot read %s: %s"), path,
                    g_strerror(fault));
        return NULL;
    }
    if (length > MOST_BYTES) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("%s is over %d MiB, and so larger than any recording"), path,
                    RECORDING_MOST_KIB / 1024);
        return NULL;
    }
    bool has_mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0;
    Reader reader = {
        .next = text + (has_mark ? 3 : 0),
        .end = text + length,
        .of_line = g_ptr_array_new_with_free_func(g_free),
        .kept = g_ptr_array_new_with_free_func(g_free),
        .characters = g_hash_table_new(NULL, NULL),
        .books = g_hash_table_new(NULL, NULL),
    };
    reader.text = g_steal_pointer(&text);
    return g_memdup2(&reader, sizeof reader);
}

void reader_free(Reader *reader) {
    g_ptr_array_unref(reader->of_line);
    g_ptr_array_unref(reader->kept);
    g_hash_table_unref(reader->characters);
    g_hash_table_unref(reader->books);
    g_free(reader->text);
    g_free(reader);
}

static void *allot(GPtrArray *pool, size_t size) {
    void *memory = g_malloc0(size);
    g_ptr_array_add(pool, memory);
    return memory;
}

/* In all of these a value that is absent reads as zero, and must be allowed to be. */

static bool is_or_absent(json_object *value, json_type type) {
    return !value || json_object_is_type(value, type);
}

static bool is_within(const Field *field, double number) {
    return number >= field->least && number <= field->most;
}

static bool read_whole(const Field *field, json_object *value, int64_t *number) {
    if (field_name_of(field, 0) && json_object_is_type(value, json_type_string)) {
        *number = 0;
        while (is_within(field, (double)*number) &&
               strcmp(field_name_of(field, (int)*number), json_object_get_string(value)) != 0) {
            ++*number;
        }
        return is_within(field, (double)*number);
    }
    *number = json_object_get_int64(value);
    return is_or_absent(value, json_type_int) && is_within(field, (double)*number);
}

static bool read_floats(const Field *field, json_object *value, float *numbers) {
    size_t count = field->size / sizeof(float);
    bool is_list = value && count > 1;
    bool is_sound = !is_list || peek_length(value) == count;
    for (size_t i = 0; is_sound && i < count; i++) {
        json_object *item = is_list ? json_object_array_get_idx(value, i) : value;
        double number = json_object_get_double(item);
        is_sound = (is_or_absent(item, json_type_int) || is_or_absent(item, json_type_double)) &&
                   is_within(field, number);
        numbers[i] = is_sound ? (float)number : 0;
    }
    return is_sound;
}

/* NULL unless it is a text of less than `room` bytes. It lives for good. */
static const char *text_of(json_object *value, size_t room) {
    const char *text = value ? json_object_get_string(value) : "";
    bool is_sound = is_or_absent(value, json_type_string) && strlen(text) < room &&
                    g_utf8_validate(text, -1, NULL);
    return is_sound ? g_intern_string(text) : NULL;
}

static bool read_session(json_object *value, uint64_t *key) {
    Session session = {0};
    if (peek_length(value) != 2) {
        return false;
    }
    const char *agent = text_of(json_object_array_get_idx(value, 0), sizeof session.agent);
    const char *id = text_of(json_object_array_get_idx(value, 1), sizeof session.id);
    g_strlcpy(session.agent, agent ? agent : "", sizeof session.agent);
    g_strlcpy(session.id, id ? id : "", sizeof session.id);
    *key = session_key(&session);
    return agent && id;
}

static bool read_value(Reader *reader, const Field *field, json_object *value, char *owner);

/* A key that is neither a field nor one of `others` is a fault: to pass over it would hide a slip
 * in a file that was edited. */
static bool read_members(Reader *reader, const Field *fields, json_object *object, void *owner,
                         const char *const *others) {
    if (!is_or_absent(object, json_type_object)) {
        return false;
    }
    for (const Field *field = fields; field->name; field++) {
        if (!read_value(reader, field, peek(object, field->name), owner)) {
            reader->fault = reader->fault ? reader->fault : field->name;
            return false;
        }
    }
    if (object) {
        json_object_object_foreach(object, key, value) {
            (void)value;
            const Field *field = fields;
            while (field->name && strcmp(field->name, key) != 0) {
                field++;
            }
            if (!field->name && !(others && g_strv_contains(others, key))) {
                reader->fault = key;
                return false;
            }
        }
    }
    return true;
}

static bool read_items(Reader *reader, const Field *field, json_object *list, char *owner) {
    int count = (int)peek_length(list);
    char *items = owner + field->offset;
    if (!is_or_absent(list, json_type_array) || !is_within(field, count)) {
        return false;
    }
    if (count > 0 && field->count_offset != NO_COUNT) {
        /* Two slices may share one count. */
        int *counted = (int *)(owner + field->count_offset);
        if (*counted != 0 && *counted != count) {
            return false;
        }
        *counted = count;
    }
    if (count > 0 && field->type == FIELD_SLICE) {
        items = *(void **)items = allot(reader->kept, count * field->inner->size);
    }
    bool is_sound = true;
    for (int i = 0; is_sound && i < count; i++) {
        is_sound = read_value(reader, field->inner, json_object_array_get_idx(list, i),
                              items + i * field->inner->size);
    }
    return is_sound;
}

static bool is_playable(const Character *character) {
    bool is_sound = character->roles[ROLE_IDLE].count > 0;
    for (const Clip *clip = character->clips; clip < character->clips + character->clip_count;
         clip++) {
        for (int i = 1; i < clip->frame_count; i++) {
            is_sound &= clip->ends[i] >= clip->ends[i - 1];
        }
    }
    for (const Casting *role = character->roles; role < character->roles + ROLE_COUNT; role++) {
        for (int i = 0; i < role->count; i++) {
            is_sound &= role->choices[i].clip < character->clip_count;
        }
    }
    return is_sound;
}

/* It comes in a costume with no art and no names, as the host expects of whatever a pet wears. */
static const void *read_character(Reader *reader, json_object *object) {
    Costume *costume = allot(reader->kept, sizeof *costume);
    Character *character = &costume->character;
    bool is_sound =
        read_members(reader, CHARACTER_FIELDS, object, character, (const char *[]){"roles", NULL});
    for (Role role = 0; is_sound && role < ROLE_COUNT; role++) {
        is_sound = read_items(reader, &CASTING, peek(peek(object, "roles"), role_name(role)),
                              (char *)&character->roles[role]);
    }
    costume->pack = allot(reader->kept, sizeof(Pack));
    costume->pack->id = "pack";
    costume->pack->clips = allot(reader->kept, sizeof(PackClip) * character->clip_count);
    return is_sound && is_playable(character) ? character : NULL;
}

static const void *read_book(Reader *reader, json_object *object) {
    Phrasebook *book = allot(reader->kept, sizeof *book);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        json_object *list = peek(object, TOPICS[topic].key);
        char **lines = allot(reader->kept, sizeof(char *) * (peek_length(list) + 1));
        book->lines[topic] = lines;
        for (size_t i = 0; i < peek_length(list); i++) {
            lines[i] = (char *)text_of(json_object_array_get_idx(list, i), PHRASED_BYTES);
            if (!lines[i]) {
                return NULL;
            }
        }
    }
    return book;
}

static bool read_shared(Reader *reader, const Field *field, json_object *value, const void **at) {
    bool is_book = field->type == FIELD_PHRASES;
    GHashTable *known = is_book ? reader->books : reader->characters;
    if (!json_object_is_type(value, json_type_object)) {
        *at = g_hash_table_lookup(known, GINT_TO_POINTER(json_object_get_int(value)));
        return *at || !value;
    }
    /* A pet that is playing one character must not find another under its serial. */
    void *serial = GINT_TO_POINTER(peek_int(value, "serial"));
    *at = (is_book ? read_book : read_character)(reader, value);
    return *at && serial && g_hash_table_insert(known, serial, (void *)*at);
}

static bool read_value(Reader *reader, const Field *field, json_object *value, char *owner) {
    static const Field PID = {.most = G_MAXINT};
    void *at = owner + field->offset;
    const char *text = NULL;
    int64_t number = 0;
    bool is_sound = false;
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)at = json_object_get_boolean(value);
        return is_or_absent(value, json_type_boolean);
    case FIELD_INT:
    case FIELD_UNSIGNED:
    case FIELD_PID:
        is_sound = read_whole(field->type == FIELD_PID ? &PID : field, value, &number);
        *(uint32_t *)at = (uint32_t)number;
        return is_sound;
    case FIELD_WIDE:
        return read_whole(field, value, at);
    case FIELD_FLOATS:
        return read_floats(field, value, at);
    case FIELD_ID:
    case FIELD_AGENT:
    case FIELD_WORDS:
        text = text_of(value, field->size);
        g_strlcpy(at, text ? text : "", field->size);
        return text != NULL;
    case FIELD_ID_HASH:
        text = text_of(value, AGENT_ID_BYTES);
        *(uint32_t *)at = value && text ? id_hash(text) : 0;
        return text != NULL;
    case FIELD_TEXT:
        *(const char **)at = text = text_of(value, MOST_BYTES);
        return text != NULL;
    case FIELD_SESSION:
        return read_session(value, at);
    case FIELD_STRUCT:
        return read_members(reader, field->inner, value, at, NULL);
    case FIELD_POINTER:
        *(void **)at = allot(reader->of_line, field->extent);
        return read_members(reader, field->inner, value, *(void **)at, NULL);
    case FIELD_ARRAY:
    case FIELD_SLICE:
        return read_items(reader, field, value, owner);
    case FIELD_CHARACTER:
    case FIELD_PHRASES:
        return read_shared(reader, field, value, at);
    }
    return false;
}

/* Each of these returns the key that is at fault, or NULL. */

static const char *read_time(Reader *reader, json_object *object, Time *time) {
    Time since = reader->has_started ? reader->time : 0;
    Field span = {.least = (double)since,
                  .most = reader->has_started ? (double)(since + LONGEST_SILENCE) : 0x1p51};
    bool is_sound = peek(object, "t") && read_whole(&span, peek(object, "t"), time);
    reader->time = *time;
    return is_sound ? NULL : "t";
}

static const char *read_checkpoint(const Reader *reader, json_object *hashes, Checkpoint *into) {
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        json_object *hash = peek(hashes, ASPECT_NAMES[aspect]);
        if (!reader->has_started || !json_object_is_type(hash, json_type_int)) {
            return "check";
        }
        into->of[aspect] = (uint32_t)json_object_get_int64(hash);
    }
    return NULL;
}

static const char *read_stimulus(Reader *reader, json_object *object, Stimulus *stimulus) {
    const char *name = peek(object, "do") ? peek_text(object, "do") : SPELLINGS[STIMULUS_TIME].name;
    StimulusKind kind = 0;
    while (kind < STIMULUS_COUNT && g_strcmp0(name, SPELLINGS[kind].name) != 0) {
        kind++;
    }
    if (kind == STIMULUS_COUNT || (kind == STIMULUS_START) == reader->has_started) {
        return "do";
    }
    stimulus->kind = kind;
    reader->has_started = true;
    read_members(reader, SPELLINGS[kind].fields, object, stimulus,
                 (const char *[]){"t", "do", NULL});
    return reader->fault;
}

/* Writes the letter of each conversion at its argument's place. Fails for all but %s and %d. */
static bool list_conversions(const char *format, char letters[MOST_ARGUMENTS]) {
    int unnumbered = 0;
    int numbered = 0;
    while ((format = strchr(format, '%'))) {
        bool has_place = format[1] >= '1' && format[1] <= '9' && format[2] == '$';
        int place = has_place ? format[1] - '1' : unnumbered++;
        numbered += has_place;
        format += has_place ? 3 : 1;
        if (place >= MOST_ARGUMENTS || letters[place] || (*format != 's' && *format != 'd')) {
            return false;
        }
        letters[place] = *format;
    }
    return !numbered || !unnumbered;
}

/* The core hands some translations to printf(), so one must ask for what its text does. */
static bool has_same_conversions(const char *text, const char *translation) {
    char given[MOST_ARGUMENTS] = {0};
    char wanted[MOST_ARGUMENTS] = {0};
    return list_conversions(text, given) && list_conversions(translation, wanted) &&
           memcmp(given, wanted, sizeof given) == 0;
}

static const char *read_line(Reader *reader, json_object *object, Line *line) {
    if (peek(object, RECORDING_VERSION_KEY)) {
        line->kind = LINE_HEADER;
        line->text = text_of(peek(object, "by"), AGENT_NAME_BYTES);
        reader->has_header = true;
        reader->has_started = false;
        g_hash_table_remove_all(reader->characters);
        g_hash_table_remove_all(reader->books);
        return line->text ? NULL : "by";
    }
    if (peek(object, "translate")) {
        line->kind = LINE_TRANSLATION;
        line->count = peek_int(object, "count");
        line->text = text_of(peek(object, "translate"), AGENT_TEXT_BYTES);
        line->translation = text_of(peek(object, "as"), AGENT_TEXT_BYTES);
        bool is_sound =
            line->text && line->translation && has_same_conversions(line->text, line->translation);
        return is_sound ? NULL : "translate";
    }
    if (peek(object, "end")) {
        line->kind = LINE_END;
        line->text = text_of(peek(object, "end"), AGENT_NAME_BYTES);
        return line->text ? NULL : "end";
    }
    line->kind = peek(object, "check") ? LINE_CHECKPOINT : LINE_STIMULUS;
    const char *fault = read_time(reader, object, &line->stimulus.time);
    return fault ? fault
           : line->kind == LINE_CHECKPOINT
               ? read_checkpoint(reader, peek(object, "check"), &line->checkpoint)
               : read_stimulus(reader, object, &line->stimulus);
}

bool reader_next(Reader *reader, Line *line, GError **error) {
    const char *start = reader->next;
    const char *newline = memchr(start, '\n', (size_t)(reader->end - start));
    size_t length = (size_t)((newline ? newline : reader->end) - start);
    g_autoptr(json_object) object = ipc_parse(start, length, MOST_VALUES, NULL);
    g_ptr_array_set_size(reader->of_line, 0);
    reader->next = newline ? newline + 1 : reader->end;
    *line = (Line){LINE_NONE, ++reader->number};

    int version = peek_int(object, RECORDING_VERSION_KEY);
    if (!reader->has_header && version < 1) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("it is not a recording; `perch record start` makes one"));
        return false;
    }
    if (version > RECORDING_VERSION) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("it is of format %d, and this Perch reads up to %d; use a newer one"),
                    version, RECORDING_VERSION);
        return false;
    }
    if (!object && newline) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("line %d is damaged: it is not a JSON object"), line->number);
        return false;
    }
    const char *fault = object ? read_line(reader, object, line) : NULL;
    if (fault) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("line %d is damaged: \"%.40s\" is missing, unknown or out of range"),
                    line->number, fault);
    }
    return !fault;
}
