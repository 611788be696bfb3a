/* Every setting, declared once. Files, `perch config` and the manual derive from this table. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

/* The room for a text value, with its terminator. */
#define SETTING_TEXT_BYTES 256

typedef enum RendererChoice {
    RENDERER_CHOICE_CPU,
    RENDERER_CHOICE_GPU,
    RENDERER_CHOICE_FLAT,
} RendererChoice;

typedef enum IslandTheme {
    ISLAND_DARK,
    ISLAND_LIGHT,
    ISLAND_AS_SYSTEM,
} IslandTheme;

typedef enum IslandDock {
    DOCK_NONE,
    DOCK_TOP,
    DOCK_BOTTOM,
    DOCK_LEFT,
    DOCK_RIGHT,
} IslandDock;

typedef enum MotionChoice {
    MOTION_AS_SYSTEM,
    MOTION_REDUCED,
    MOTION_FULL,
} MotionChoice;

typedef enum Hotkeys {
    HOTKEYS_OFF,
    HOTKEYS_SUPER_ALT,
    HOTKEYS_CONTROL_ALT,
    HOTKEYS_CONTROL_SUPER,
} Hotkeys;

#define STREAM_BACKGROUND_NAMES                                                                    \
    { "transparent", "green", "blue", "magenta" }

typedef struct LinkSettings {
    bool notifies;
    bool holds_dialogs;
    bool follows_dsh;
    int dsh_port;
} LinkSettings;

typedef struct IslandSettings {
    int theme;      /* An IslandTheme. */
    int work_place; /* A WorkPlace. */
    double x;       /* Of its centre, as shares of the work area. */
    double y;
    int dock;    /* An IslandDock. */
    int hotkeys; /* A Hotkeys. */

    char metrics[SETTING_TEXT_BYTES]; /* For metric_list_parse(). */
    char fps_folder[SETTING_TEXT_BYTES];
} IslandSettings;

/* Each is text for combination_parse(). The island knows the last three by their keys. */
typedef struct HotkeySettings {
    char recall[SETTING_TEXT_BYTES];
    char hide[SETTING_TEXT_BYTES];
    char card[SETTING_TEXT_BYTES];
    char allow[SETTING_TEXT_BYTES];
    char deny[SETTING_TEXT_BYTES];
} HotkeySettings;

#define HOTKEY_CARD "hotkeys.card"
#define HOTKEY_ALLOW "hotkeys.allow"
#define HOTKEY_DENY "hotkeys.deny"

typedef struct WeatherSettings {
    int units; /* 0 is metric, 1 imperial. */
    char forecast_address[SETTING_TEXT_BYTES];
    char search_address[SETTING_TEXT_BYTES];
} WeatherSettings;

typedef struct TodoSettings {
    int warning_minutes; /* 0 for no warning. */
    int snooze_minutes;
    int focus_minutes;
} TodoSettings;

typedef struct FestivalSettings {
    bool western;
    bool chinese_solar;
    bool chinese_lunar;
    bool solar_terms;
    bool dresses_up;
} FestivalSettings;

typedef enum Chime {
    CHIME_OFF,
    CHIME_HOURLY,
    CHIME_AS_SET,
} Chime;

typedef struct VoiceSettings {
    char name[SETTING_TEXT_BYTES];
    int rate;
    int pitch;
    int volume;
    int chime; /* A Chime. */
    char chime_times[SETTING_TEXT_BYTES];
    bool tells_needs;
} VoiceSettings;

typedef struct MusicSettings {
    bool dances;
    bool shows_lyrics;
    int offset_ms;
    bool fetches_lyrics;
    char lyrics_address[SETTING_TEXT_BYTES];
} MusicSettings;

typedef struct ToolSettings {
    bool keeps_awake;
    char service[SETTING_TEXT_BYTES];
} ToolSettings;

typedef enum ChatProvider {
    CHAT_OLLAMA,
    CHAT_LLAMA_CPP,
    CHAT_DEEPSEEK,
    CHAT_OPENAI,
    CHAT_ANTHROPIC,
    CHAT_CUSTOM,
    CHAT_PROVIDER_COUNT,
    CHAT_AS_CHAT = CHAT_PROVIDER_COUNT, /* For vision alone. */
} ChatProvider;

typedef struct ServerSettings {
    int provider;                     /* A ChatProvider. */
    char address[SETTING_TEXT_BYTES]; /* Empty is the provider's own. */
    char model[SETTING_TEXT_BYTES];
    char key_variable[SETTING_TEXT_BYTES]; /* Empty is the keyring. */
} ServerSettings;

typedef struct ChatSettings {
    ServerSettings server;
    int history_characters;
    int patience_seconds;
    bool knows_status;
} ChatSettings;

typedef struct ProactiveSettings {
    int preset; /* An index into PRESETS of modules/proactive/rule.h. */
    bool is_dry_run;
    bool is_paused;
} ProactiveSettings;

typedef struct GlobalSettings {
    int renderer; /* A RendererChoice. */
    double scale; /* 0 follows the desktop. */
    bool hide_in_fullscreen;
    bool allows_crossing;
    bool lends_pets;
    char check_commands[SETTING_TEXT_BYTES];
    int reduce_motion; /* A MotionChoice. */
    bool plays_sounds;
    bool stream_capture_mode;
    int stream_background; /* An index into STREAM_BACKGROUND_NAMES. */
    bool collisions;
    bool shows_tray;
    bool notifies_when_hidden;
    bool mirrors_status;
    bool wants_autostart;
    HotkeySettings hotkeys;
    LinkSettings link;
    IslandSettings island;
    WeatherSettings weather;
    TodoSettings todo;
    FestivalSettings festival;
    bool reads_fortune;
    VoiceSettings voice;
    MusicSettings music;
    ToolSettings tools;
    ChatSettings chat;
    ServerSettings vision_server;
    char vision_always_for[SETTING_TEXT_BYTES]; /* An origin, or empty. */
    ProactiveSettings proactive;
} GlobalSettings;

typedef enum VoiceChoice {
    VOICE_CHIRPY,
    VOICE_DRY,
    VOICE_COUNT,
} VoiceChoice;

typedef struct PetSettings {
    char name[SETTING_TEXT_BYTES];
    char character[SETTING_TEXT_BYTES];
    int look;      /* An index into LOOK_NAMES. */
    int accessory; /* An Accessory. */
    int size;
    int liveliness; /* A Liveliness. */
    bool roam;
    bool wander;
    int voice; /* A VoiceChoice. */
    bool self_talk;
    int physics; /* A Physics. */
    double speed;
    double opacity;
    bool peek;
    bool locked;
    bool click_through;
} PetSettings;

typedef union AnySettings {
    GlobalSettings global;
    PetSettings pet;
} AnySettings;

typedef enum SettingType {
    SETTING_BOOL,    /* bool */
    SETTING_INTEGER, /* int */
    SETTING_NUMBER,  /* double */
    SETTING_TEXT,    /* char[SETTING_TEXT_BYTES] */
    SETTING_CHOICE,  /* int, an index into `choices` */
} SettingType;

typedef enum SettingScope {
    SETTING_GLOBAL, /* In GlobalSettings and config.json. */
    SETTING_PET,    /* In PetSettings and config-slot-N.json. */
} SettingScope;

/* Of the settings window. */
typedef enum SettingPage {
    PAGE_PET,
    PAGE_CHARACTERS,
    PAGE_BEHAVIOUR,
    PAGE_SCREENS,
    PAGE_AGENTS,
    PAGE_ISLAND,
    PAGE_WEATHER,
    PAGE_TODO,
    PAGE_FESTIVAL,
    PAGE_DIVINATION,
    PAGE_VOICE,
    PAGE_MUSIC,
    PAGE_QUICK_LAUNCH,
    PAGE_SYSTEM_TOOLS,
    PAGE_CHAT,
    PAGE_VISION,
    PAGE_PROACTIVE,
    PAGE_MODULES,
    PAGE_MENU,
    PAGE_PHRASES,
    PAGE_GENERAL,
    PAGE_COUNT,
} SettingPage;

/* It ends with NULL. */
extern const char *const PAGE_NAMES[PAGE_COUNT + 1];

typedef enum SettingControl {
    CONTROL_BY_TYPE,
    CONTROL_SLIDER,  /* For a number. */
    CONTROL_PERCENT, /* A slider on which 1 is 100%. */
    CONTROL_METRICS, /* For text: a list of the island's metrics. */
    CONTROL_HOTKEY,  /* For text: it records keys, as in "ctrl+alt+p". Empty is none. */
} SettingControl;

/* What a text must look like. */
typedef struct SettingForm {
    bool (*fits)(const char *text);
    const char *description; /* Marked with N_(). */
} SettingForm;

typedef struct Setting {
    const char *key;
    SettingType type;
    double min; /* For text, in characters. */
    double max;
    bool or_zero;            /* 0 is allowed beside the range. */
    const SettingForm *form; /* May be NULL. */
    const char *const *choices;
    int choice_count;
    const char *initial;         /* The default, as a user would type it. */
    const char *const *initials; /* If not NULL, slots take these by turns in its place. */
    int initial_count;
    SettingScope scope;
    size_t offset;      /* Of the value in its scope's struct. */
    const char *module; /* NULL for the core. */
    bool needs_restart;
    const char *description;

    /* For its row in the settings window. Like the description, all text is marked with N_(). */
    const char *title;
    SettingPage page;
    const char *group; /* Rows with the same heading stand together, in the table's order. */
    const char *const *labels; /* One for each choice. */
    SettingControl control;
    int step; /* Of a whole number's buttons, if that is more than 1. */
} Setting;

extern const Setting SETTINGS[];
extern const size_t SETTING_COUNT;

/* NULL if there is no such key. */
const Setting *setting_find(const char *key);

const char *setting_initial(const Setting *setting, int slot);

/* Below, `values` is the struct that the setting's offset points into. */

/* Takes a value as a user would type it. One that is not allowed leaves `values` as it was. */
bool setting_parse(const Setting *setting, const char *text, void *values);
/* The inverse of setting_parse(). The caller frees this and the next two. */
char *setting_format(const Setting *setting, const void *values);
char *setting_to_json(const Setting *setting, const void *values);
/* Such as "a whole number from 32 to 320". */
char *setting_describe_range(const Setting *setting);
