/* The server that the settings name: where a message goes, and in which dialect. No I/O. */
#pragma once

#include "store/settings.h"

typedef enum ChatPurpose {
    PURPOSE_CHAT,
    PURPOSE_VISION,
} ChatPurpose;

#define PURPOSE_NAMES                                                                              \
    { "chat", "vision" }

typedef struct ChatServer {
    ChatProvider provider;
    char address[SETTING_TEXT_BYTES]; /* With no slash at its end. */
    char model[SETTING_TEXT_BYTES];   /* May be empty. */
    char key_variable[SETTING_TEXT_BYTES];
    /* Scheme, host and port. A key, and the user's consent, are for one origin alone. It is empty
     * if the address is not one of the web. */
    char origin[SETTING_TEXT_BYTES];
    /* For users, as in "DeepSeek (api.deepseek.com)" or "Ollama (on this computer)". */
    char destination[2 * SETTING_TEXT_BYTES];
    bool is_local;
    bool needs_key;
} ChatServer;

ChatServer chat_server(const GlobalSettings *settings, ChatPurpose purpose);
/* Empty for CHAT_CUSTOM. */
const char *chat_usual_address(ChatProvider provider);
