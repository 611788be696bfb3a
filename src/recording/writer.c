/* Straight into text: it runs at every input, and a tree of JSON would cost many times as much. */
#include "recording/writer.h"

#include <string.h>

#include "recording/checkpoint.h"
#include "recording/fields.h"
#include "recording/format.h"
#include "recording/masks.h"

struct Writer {
    const World *world;
    Masks *masks;
    GHashTable *characters; /* The serials of those that are written. */
    GArray *books;          /* Likewise their hashes. */
    GHashTable *translations;
};

Writer *writer_new(const World *world) {
    Writer writer = {world, masks_new(), g_hash_table_new(NULL, NULL),
                     g_array_new(false, false, sizeof(uint64_t)),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&writer, sizeof writer);
}

void writer_free(Writer *writer) {
    masks_free(writer->masks);
    g_hash_table_unref(writer->characters);
    g_array_unref(writer->books);
    g_hash_table_unref(writer->translations);
    g_free(writer);
}

/* Before each item or member. */
static void add_comma(GString *out) {
    if (!strchr("[{", out->str[out->len - 1])) {
        g_string_append_c(out, ',');
    }
}

static void add_string(GString *out, const char *text) {
    g_string_append_c(out, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            g_string_append_printf(out, "\\u%04x", (unsigned)*text);
        } else {
            g_string_append_c(out, *text);
        }
    }
    g_string_append_c(out, '"');
}

static void add_key(GString *out, const char *key) {
    add_comma(out);
    add_string(out, key);
    g_string_append_c(out, ':');
}

static void add_int(GString *out, int64_t number) {
    char text[24];
    g_snprintf(text, sizeof text, "%" G_GINT64_FORMAT, number);
    g_string_append(out, text);
}

/* Nine digits give every float back exactly. A parser would take "-0" for the integer. */
static void add_float(GString *out, float number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (number == 0) {
        g_string_append(out, signbit(number) ? "-0.0" : "0");
    } else {
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%.9g", number));
    }
}

static void add_floats(GString *out, const float *numbers, size_t count) {
    if (count == 1) {
        add_float(out, *numbers);
        return;
    }
    g_string_append_c(out, '[');
    for (size_t i = 0; i < count; i++) {
        add_comma(out);
        add_float(out, numbers[i]);
    }
    g_string_append_c(out, ']');
}

static void add_value(Writer *writer, GString *out, const Field *field, const char *owner);

static bool is_blank(const Field *field, const char *owner) {
    const char *at = owner + field->offset;
    if (field->type == FIELD_ARRAY && field->count_offset != NO_COUNT) {
        return *(const int *)(owner + field->count_offset) == 0;
    }
    return !field_name_of(field, 0) && !at[0] && memcmp(at, at + 1, field->size - 1) == 0;
}

static void add_members(Writer *writer, GString *out, const Field *fields, const void *owner) {
    for (const Field *field = fields; field->name; field++) {
        if (!is_blank(field, owner)) {
            add_key(out, field->name);
            add_value(writer, out, field, owner);
        }
    }
}

static void add_struct(Writer *writer, GString *out, const Field *fields, const void *owner) {
    g_string_append_c(out, '{');
    add_members(writer, out, fields, owner);
    g_string_append_c(out, '}');
}

static void add_items(Writer *writer, GString *out, const Field *field, const char *owner,
                      const char *items) {
    int count = field->count_offset == NO_COUNT ? (int)field->most
                                                : *(const int *)(owner + field->count_offset);
    g_string_append_c(out, '[');
    for (int i = 0; i < count; i++) {
        add_comma(out);
        add_value(writer, out, field->inner, items + i * field->inner->size);
    }
    g_string_append_c(out, ']');
}

static void add_session(Writer *writer, GString *out, uint64_t key) {
    const Session *session = sessions_find(&writer->world->sessions, key);
    g_string_append_c(out, '[');
    add_string(out, session ? mask_agent(writer->masks, session->agent) : "");
    add_comma(out);
    add_string(out, session ? mask_id(writer->masks, id_hash(session->id)) : "");
    g_string_append_c(out, ']');
}

static void add_character(Writer *writer, GString *out, const Character *character) {
    if (!g_hash_table_add(writer->characters, GINT_TO_POINTER(character->serial))) {
        add_int(out, character->serial);
        return;
    }
    g_string_append_c(out, '{');
    add_members(writer, out, CHARACTER_FIELDS, character);
    add_key(out, "roles");
    g_string_append_c(out, '{');
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (character->roles[role].count > 0) {
            add_key(out, role_name(role));
            add_value(writer, out, &CASTING, (const char *)&character->roles[role]);
        }
    }
    g_string_append(out, "}}");
}

/* By its lines, since the host reads a book again into the same place. */
static uint64_t hash_book(const Phrasebook *book) {
    uint64_t hash = 0;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        hash = id_long_hash(hash, TOPICS[topic].key);
        for (char **line = book->lines[topic]; line && *line; line++) {
            hash = id_long_hash(hash, *line);
        }
    }
    return hash;
}

static void add_book(Writer *writer, GString *out, const Phrasebook *book) {
    uint64_t hash = hash_book(book);
    for (guint i = 0; i < writer->books->len; i++) {
        if (g_array_index(writer->books, uint64_t, i) == hash) {
            add_int(out, i + 1);
            return;
        }
    }
    g_array_append_val(writer->books, hash);
    g_string_append_printf(out, "{\"serial\":%u", writer->books->len);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        add_key(out, TOPICS[topic].key);
        g_string_append_c(out, '[');
        for (char **line = book->lines[topic]; line && *line; line++) {
            add_comma(out);
            add_string(out, mask_phrase(writer->masks, *line));
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}

static void add_value(Writer *writer, GString *out, const Field *field, const char *owner) {
    Masks *masks = writer->masks;
    const void *at = owner + field->offset;
    const void *const *pointer = at;
    switch (field->type) {
    case FIELD_BOOL:
        g_string_append(out, *(const bool *)at ? "true" : "false");
        break;
    case FIELD_INT:
        if (field_name_of(field, 0)) {
            add_string(out, field_name_of(field, *(const int *)at));
        } else {
            add_int(out, *(const int *)at);
        }
        break;
    case FIELD_UNSIGNED:
        add_int(out, *(const uint32_t *)at);
        break;
    case FIELD_WIDE:
        add_int(out, *(const int64_t *)at);
        break;
    case FIELD_FLOATS:
        add_floats(out, at, field->size / sizeof(float));
        break;
    case FIELD_ID:
        add_string(out, mask_id(masks, id_hash(at)));
        break;
    case FIELD_ID_HASH:
        add_string(out, mask_id(masks, *(const uint32_t *)at));
        break;
    case FIELD_PID:
        add_int(out, mask_pid(masks, *(const int *)at));
        break;
    case FIELD_AGENT:
        add_string(out, mask_agent(masks, at));
        break;
    case FIELD_WORDS:
        add_string(out, mask_words(masks, at));
        break;
    case FIELD_TEXT:
        add_string(out, mask_words(masks, *pointer));
        break;
    case FIELD_SESSION:
        add_session(writer, out, *(const uint64_t *)at);
        break;
    case FIELD_STRUCT:
        add_struct(writer, out, field->inner, at);
        break;
    case FIELD_POINTER:
        add_struct(writer, out, field->inner, *pointer);
        break;
    case FIELD_ARRAY:
        add_items(writer, out, field, owner, at);
        break;
    case FIELD_SLICE:
        add_items(writer, out, field, owner, *pointer);
        break;
    case FIELD_CHARACTER:
        add_character(writer, out, *pointer);
        break;
    case FIELD_PHRASES:
        add_book(writer, out, *pointer);
        break;
    }
}

void write_header(GString *out) {
    g_string_append_printf(out, "{\"" RECORDING_VERSION_KEY "\":%d,\"by\":\"%s\"}\n",
                           RECORDING_VERSION, PERCH_VERSION);
}

static void begin_line(GString *out, Time time, const char *what) {
    g_string_append(out, "{\"t\":");
    add_int(out, time);
    if (what) {
        add_key(out, "do");
        add_string(out, what);
    }
}

void write_stimulus(Writer *writer, GString *out, const Stimulus *stimulus) {
    StimulusKind kind = stimulus->kind;
    bool has_time = kind == STIMULUS_START || kind == STIMULUS_TIME;
    /* Most lines are frames, and so those go unnamed. */
    begin_line(out, has_time ? stimulus->time : writer->world->input_time,
               kind == STIMULUS_TIME ? NULL : SPELLINGS[kind].name);
    add_members(writer, out, SPELLINGS[kind].fields, stimulus);
    g_string_append(out, "}\n");
}

void write_translation(Writer *writer, GString *out, const char *text, unsigned long count,
                       const char *translation) {
    if (g_hash_table_add(writer->translations, g_strdup_printf("%lu %s", count, text))) {
        g_string_append_printf(out, "{\"count\":%lu", count);
        add_key(out, "translate");
        add_string(out, text);
        add_key(out, "as");
        add_string(out, translation);
        g_string_append(out, "}\n");
    }
}

void write_checkpoint(const Writer *writer, GString *out) {
    Checkpoint checkpoint = checkpoint_take(writer->world);
    begin_line(out, writer->world->input_time, NULL);
    g_string_append(out, ",\"check\":{");
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        add_key(out, ASPECT_NAMES[aspect]);
        add_int(out, checkpoint.of[aspect]);
    }
    g_string_append(out, "}}\n");
}

void write_end(GString *out, const char *reason) {
    g_string_append_printf(out, "{\"end\":\"%s\"}\n", reason);
}
