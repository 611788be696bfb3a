#include "platform/providers/sway.h"

#include <glib/gi18n.h>
#include <string.h>

#include "platform/providers/link.h"

#define MAGIC "i3-ipc"
#define EVENT_BIT 0x80000000U
/* An event's "change" comes first. */
#define CHANGE_BYTES 32

#define IS_GONE _("sway does not answer at $SWAYSOCK; start Perch from within the sway session")
#define IS_GARBLED                                                                                 \
    _("what answers at $SWAYSOCK makes no sense; check it with `swaymsg -t get_tree`")

enum {
    RUN_COMMAND = 0,
    SUBSCRIBE = 2,
    GET_TREE = 4,
};

typedef struct __attribute__((packed)) Header {
    char magic[sizeof MAGIC - 1];
    uint32_t length;
    uint32_t type;
} Header;

typedef struct Sway {
    ProviderHost *host;
    Link *link;
    GString *tree;
    bool is_asking;
} Sway;

static void send_message(Sway *sway, uint32_t type, const char *payload) {
    Header header = {.length = strlen(payload), .type = type};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    g_autoptr(GString) message = g_string_new_len((const char *)&header, sizeof header);
    g_string_append(message, payload);
    link_send(sway->link, message->str, message->len);
}

/* Events and answers share one socket, so a tree still to come is newer than any event so far. */
static void ask_for_tree(void *state) {
    Sway *sway = state;
    if (!sway->is_asking) {
        sway->is_asking = true;
        send_message(sway, GET_TREE, "");
        link_await(sway->link, true);
    }
}

static bool take_tree(Sway *sway, const char *text, size_t length) {
    sway->is_asking = false;
    link_await(sway->link, false);
    if (!link_is_news(sway->tree, text, length)) {
        return true;
    }
    Survey survey = {0};
    g_autoptr(json_object) root = link_parse(text, length, json_type_object);
    if (!sway_read_tree(root, &survey)) {
        return false;
    }
    sway->host->report(sway->host, &survey);
    return true;
}

/* An agent's terminal may change its title many times a second. */
static bool moves_nothing(const char *event, size_t length) {
    return g_strstr_len(event, (gssize)MIN(length, CHANGE_BYTES), "\"title\"");
}

static bool take_messages(Sway *sway, GString *inbox) {
    Header header;
    while (inbox->len >= sizeof header) {
        const char *payload = inbox->str + sizeof header;
        memcpy(&header, inbox->str, sizeof header);
        if (memcmp(header.magic, MAGIC, sizeof header.magic) != 0 ||
            header.length > LINK_MAX_BYTES) {
            return false;
        }
        if (inbox->len < sizeof header + header.length) {
            break;
        }
        if (header.type == GET_TREE && !take_tree(sway, payload, header.length)) {
            return false;
        }
        if ((header.type & EVENT_BIT) && !moves_nothing(payload, header.length)) {
            ask_for_tree(sway);
        }
        g_string_erase(inbox, 0, (gssize)(sizeof header + header.length));
    }
    return true;
}

static void on_heard(void *owner, LinkNews news, GString *inbox) {
    Sway *sway = owner;
    if (news != LINK_DATA) {
        sway->host->fail(sway->host, IS_GONE);
    } else if (!take_messages(sway, inbox)) {
        sway->host->fail(sway->host, IS_GARBLED);
    }
}

static bool is_here(void) {
    const char *path = g_getenv("SWAYSOCK");
    return path && *path;
}

static void *start(ProviderHost *host) {
    Sway *sway = g_new(Sway, 1);
    *sway = (Sway){host, link_open(g_getenv("SWAYSOCK"), on_heard, sway), g_string_new(NULL)};
    send_message(sway, SUBSCRIBE, "[\"window\", \"workspace\"]");
    ask_for_tree(sway);
    return sway;
}

static void stop(void *state) {
    g_autofree Sway *sway = state;
    link_close(sway->link);
    g_string_free(sway->tree, true);
}

static void raise_window(void *state, uint32_t id) {
    g_autofree char *command = g_strdup_printf("[con_id=%u] focus", id);
    send_message(state, RUN_COMMAND, command);
}

const ProviderOps SWAY_PROVIDER = {
    .name = "sway",
    .is_here = is_here,
    .start = start,
    .stop = stop,
    .raise = raise_window,
    .poll = ask_for_tree,
};
