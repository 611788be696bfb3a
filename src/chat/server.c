#include "chat/server.h"

#include <arpa/inet.h>
#include <glib/gi18n.h>
#include <string.h>

static const struct {
    const char *name;
    const char *address;
    bool needs_key;
} PRESETS[CHAT_PROVIDER_COUNT] = {
    [CHAT_OLLAMA] = {"Ollama", "http://localhost:11434/v1"},
    [CHAT_LLAMA_CPP] = {"llama.cpp", "http://localhost:8080/v1"},
    [CHAT_DEEPSEEK] = {"DeepSeek", "https://api.deepseek.com", true},
    [CHAT_OPENAI] = {"OpenAI", "https://api.openai.com/v1", true},
    [CHAT_ANTHROPIC] = {"Anthropic", "https://api.anthropic.com/v1", true},
    [CHAT_CUSTOM] = {NULL, ""},
};

const char *chat_usual_address(ChatProvider provider) {
    return PRESETS[provider].address;
}

static bool is_loopback(const char *host) {
    struct in_addr number;
    return g_str_equal(host, "localhost") || g_str_equal(host, "::1") ||
           (inet_pton(AF_INET, host, &number) == 1 && ntohl(number.s_addr) >> 24 == 127);
}

/* Vision that shares chat's server may still have a model of its own. */
static ServerSettings settings_for(const GlobalSettings *settings, ChatPurpose purpose) {
    const ServerSettings *vision = &settings->vision_server;
    ServerSettings chosen = settings->chat.server;
    if (purpose == PURPOSE_VISION && vision->provider != CHAT_AS_CHAT) {
        return *vision;
    }
    if (purpose == PURPOSE_VISION && *vision->model) {
        g_strlcpy(chosen.model, vision->model, sizeof chosen.model);
    }
    return chosen;
}

static void copy_trimmed(char *to, const char *from) {
    g_strlcpy(to, from, SETTING_TEXT_BYTES);
    g_strstrip(to);
}

/* People paste a bare host, or the whole address of the request. */
static void tidy_address(char *address) {
    static const char *const TAILS[] = {"/", "/chat/completions", "/messages", "/"};
    for (size_t i = 0; i < G_N_ELEMENTS(TAILS); i++) {
        while (g_str_has_suffix(address, TAILS[i])) {
            address[strlen(address) - strlen(TAILS[i])] = '\0';
        }
    }
    if (*address && !strstr(address, "://")) {
        g_autofree char *bare = g_strdup(address);
        g_autofree char *host = g_strndup(bare, strcspn(bare, ":/"));
        g_snprintf(address, SETTING_TEXT_BYTES, "%s://%s", is_loopback(host) ? "http" : "https",
                   bare);
    }
}

static bool is_of_the_web(GUri *uri) {
    return uri && g_strv_contains((const char *[]){"http", "https", NULL}, g_uri_get_scheme(uri)) &&
           g_uri_get_host(uri) && *g_uri_get_host(uri);
}

static void locate(ChatServer *server, GUri *uri) {
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    g_autofree char *origin = g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL, host,
                                         g_uri_get_port(uri), "", NULL, NULL);
    g_strlcpy(server->origin, origin, sizeof server->origin);
    server->is_local = is_loopback(host);
    const char *name = PRESETS[server->provider].name;
    if (server->is_local) {
        g_snprintf(server->destination, sizeof server->destination, _("%s (on this computer)"),
                   name ? name : strstr(origin, "://") + strlen("://"));
    } else if (name) {
        g_snprintf(server->destination, sizeof server->destination, "%s (%s)", name, host);
    } else {
        g_strlcpy(server->destination, host, sizeof server->destination);
    }
    if (strlen(g_uri_get_path(uri)) <= 1 && server->provider != CHAT_DEEPSEEK) {
        g_strlcat(server->address, "/v1", sizeof server->address);
    }
}

ChatServer chat_server(const GlobalSettings *settings, ChatPurpose purpose) {
    ServerSettings chosen = settings_for(settings, purpose);
    ChatServer server = {chosen.provider, .needs_key = PRESETS[chosen.provider].needs_key};
    copy_trimmed(server.model, chosen.model);
    copy_trimmed(server.key_variable, chosen.key_variable);
    copy_trimmed(server.address,
                 *g_strstrip(chosen.address) ? chosen.address : PRESETS[chosen.provider].address);
    tidy_address(server.address);
    g_autoptr(GUri) uri = g_uri_parse(server.address, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    if (is_of_the_web(uri)) {
        locate(&server, uri);
    } else {
        g_strlcpy(server.destination, _("a server that is not set up yet"),
                  sizeof server.destination);
    }
    return server;
}
