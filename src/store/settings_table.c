/* Every setting, a row each. */
#include "store/settings.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/body.h"
#include "core/look.h"
#include "core/unlocks.h"
#include "store/metric_list.h"

const char *const PAGE_NAMES[PAGE_COUNT + 1] = {
    "pet",  "characters", "behaviour",  "screens", "agents", "island",       "weather",
    "todo", "festival",   "divination", "voice",   "music",  "quick_launch", "system_tools",
    "chat", "vision",     "proactive",  "modules", "menu",   "phrases",      "general",
};

/* These two keep a key that is pasted in the wrong place out of the file. */
static bool is_bare_address(const char *text) {
    return !strpbrk(text, "@?#");
}

static bool is_variable_name(const char *text) {
    return !text[strspn(text, G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

static const SettingForm ADDRESS = {
    is_bare_address, N_("an address of up to 200 characters, with no password or query in it")};
static const SettingForm VARIABLE = {
    is_variable_name, N_("a name in capitals, such as OPENAI_API_KEY, and never the key itself")};

static const char *const RENDERERS[] = {"cpu", "gpu", "flat"};

static const char *const THEMES[] = {"dark", "light", "system"};
static const char *const MOTIONS[] = {"system", "true", "false"};
static const char *const HOTKEYS[] = {"off", "super+alt", "ctrl+alt", "ctrl+super"};
static const char *const DOCKS[] = {"none", "top", "bottom", "left", "right"};
static const char *const WORK_PLACES[] = {"island", "here", "terminal"};
static const char *const LIVELINESSES[] = {"lively", "calm", "off"};
static const char *const VOICES[] = {"chirpy", "dry"};
static const char *const BACKGROUNDS[] = STREAM_BACKGROUND_NAMES;
/* With the six looks, these give each slot a pair of its own. */
static const char *const NAMES[] = {
    "Pip",   "Mochi", "Wren", "Poppy", "Fig",    "Tofu",  "Biscuit", "Kiwi",
    "Sprig", "Peony", "Plum", "Miso",  "Waffle", "Basil", "Dot",     "Pecan",
    "Juno",  "Bean",  "Yuzu", "Olive", "Pebble", "Maple", "Nori",
};

static const char *const RENDERER_LABELS[] = {N_("3D"), N_("3D on the Graphics Card"), N_("Flat")};
static const char *const THEME_LABELS[] = {N_("Dark"), N_("Light"), N_("Follow the Desktop")};
static const char *const MOTION_LABELS[] = {N_("Follow the Desktop"), N_("On"), N_("Off")};
static const char *const HOTKEY_LABELS[] = {N_("Off"), N_("Super+Alt"), N_("Ctrl+Alt"),
                                            N_("Ctrl+Super")};
static const char *const DOCK_LABELS[] = {N_("Floating"), N_("Top"), N_("Bottom"), N_("Left"),
                                          N_("Right")};
static const char *const WORK_PLACE_LABELS[] = {N_("In the Island"), N_("Where It Is"),
                                                N_("On the Terminal")};
static const char *const LIVELINESS_LABELS[] = {N_("Lively"), N_("Calm"), N_("Off")};
static const char *const VOICE_LABELS[] = {N_("Chirpy"), N_("Dry")};
static const char *const BACKGROUND_LABELS[] = {N_("Transparent"), N_("Green"), N_("Blue"),
                                                N_("Magenta")};
static const char *const LOOK_LABELS[] = {N_("Sunny"), N_("Mint"),  N_("Sky"),
                                          N_("Rose"),  N_("Lilac"), N_("Snow")};
static const char *const ACCESSORY_LABELS[] = {N_("Nothing"),    N_("Sprout"), N_("Scarf"),
                                               N_("Headphones"), N_("Crown"),  N_("Newest")};
static const char *const PHYSICS_LABELS[] = {N_("Flutter"), N_("Bouncy"), N_("Float")};

static const char *const UNITS[] = {"metric", "imperial"};
static const char *const UNIT_LABELS[] = {N_("Metric"), N_("Imperial")};
#define WEATHER(member) GLOBAL(weather.member), .module = "weather"
#define TODO(member) GLOBAL(todo.member), .module = "todo"
static const char *const CHIMES[] = {"off", "hourly", "times"};
static const char *const CHIME_LABELS[] = {N_("Off"), N_("Every Hour"), N_("At Set Times")};
#define FESTIVAL(member) GLOBAL(festival.member), .module = "festival"
#define VOICE(member) GLOBAL(voice.member), .module = "voice"
#define MUSIC(member) GLOBAL(music.member), .module = "music"
#define TOOL(member) GLOBAL(tools.member), .module = "system_tools"
static const char *const PROVIDERS[] = {"ollama",    "llama.cpp", "deepseek", "openai",
                                        "anthropic", "custom",    "chat"};
static const char *const PROVIDER_LABELS[] = {
    N_("Ollama"),    N_("llama.cpp"),         N_("DeepSeek"),    N_("OpenAI"),
    N_("Anthropic"), N_("OpenAI-compatible"), N_("Same as Chat")};
#define CHAT(member) GLOBAL(chat.member), .module = "chat"
#define VISION_SERVER(member) GLOBAL(vision_server.member), .module = "vision"
static const char *const REMARK_PRESETS[] = {"quiet", "balanced", "active"};
static const char *const REMARK_PRESET_LABELS[] = {N_("Quiet, 8 a Day"), N_("Balanced, 15 a Day"),
                                                   N_("Active, 25 a Day")};
#define PROACTIVE(member) GLOBAL(proactive.member), .module = "proactive"
#define LINK(member) GLOBAL(link.member), .module = "agent_link"
#define ISLAND(member) GLOBAL(island.member), .module = "dynamic_island"
#define GLOBAL(member) .scope = SETTING_GLOBAL, .offset = offsetof(GlobalSettings, member)
#define PET(member) .scope = SETTING_PET, .offset = offsetof(PetSettings, member)
#define BY_SLOT(names) .initials = (names), .initial_count = G_N_ELEMENTS(names)
#define CHOICES(names) .choices = (names), .choice_count = G_N_ELEMENTS(names)
#define HOTKEY(member)                                                                             \
    SETTING_TEXT, 0, 60, .initial = "", GLOBAL(hotkeys.member), .control = CONTROL_HOTKEY
#define ROW(name, on_page, heading) .title = (name), .page = (on_page), .group = (heading)

const Setting SETTINGS[] = {
    {"renderer", SETTING_CHOICE, CHOICES(RENDERERS), .initial = "cpu", GLOBAL(renderer),
     .description = N_("What draws the figure."), ROW(N_("Renderer"), PAGE_GENERAL, N_("Drawing")),
     .labels = RENDERER_LABELS},
    {"scale", SETTING_NUMBER, 0.5, 4, .or_zero = true, .initial = "0", GLOBAL(scale),
     .description = N_("Screen pixels to a point. 0 follows the desktop."),
     ROW(N_("Scale"), PAGE_SCREENS, N_("Screens"))},
    {"hide_in_fullscreen", SETTING_BOOL, .initial = "true", GLOBAL(hide_in_fullscreen),
     .description = N_("Hide while a fullscreen window is on the pet's screen."),
     ROW(N_("Hide in Fullscreen"), PAGE_SCREENS, N_("Screens"))},
    {"allow_cross_screen", SETTING_BOOL, .initial = "false", GLOBAL(allows_crossing),
     .needs_restart = true, .description = N_("Let pets be moved to other screens."),
     ROW(N_("Use All Screens"), PAGE_SCREENS, N_("Screens"))},
    {"pet_per_session", SETTING_BOOL, .initial = "false", GLOBAL(lends_pets),
     .description = N_("Give each agent session a bird of its own, on its terminal."),
     ROW(N_("One Pet per Session"), PAGE_AGENTS, N_("Sessions"))},
    {"reduce_motion", SETTING_CHOICE, CHOICES(MOTIONS), .initial = "system", GLOBAL(reduce_motion),
     .description = N_("Do without animation."),
     ROW(N_("Reduce Motion"), PAGE_GENERAL, N_("Accessibility")), .labels = MOTION_LABELS},
    {"check_commands", SETTING_TEXT, 0, 250, .initial = "", GLOBAL(check_commands),
     .description = N_("More commands that count as tests, with commas between them."),
     ROW(N_("Test Commands"), PAGE_AGENTS, N_("Sessions"))},
    {"collisions", SETTING_BOOL, .initial = "true", GLOBAL(collisions),
     .description = N_("Pets bump into and stand on one another and the island."),
     ROW(N_("Collisions"), PAGE_BEHAVIOUR, N_("Play"))},
    {"sounds", SETTING_BOOL, .initial = "false", GLOBAL(plays_sounds),
     .description = N_("Chirp at results, requests and new levels."),
     ROW(N_("Sounds"), PAGE_PHRASES, N_("Voice"))},
    {"stream_capture_mode", SETTING_BOOL, .initial = "false", GLOBAL(stream_capture_mode),
     .needs_restart = true, .description = N_("Keep the pet in a window that OBS can capture."),
     ROW(N_("Capture Window"), PAGE_SCREENS, N_("Streaming"))},
    {"stream_background", SETTING_CHOICE, CHOICES(BACKGROUNDS), .initial = "transparent",
     GLOBAL(stream_background), .description = N_("What is behind the pet in that window."),
     ROW(N_("Background"), PAGE_SCREENS, N_("Streaming")), .labels = BACKGROUND_LABELS},
    {"autostart_wanted", SETTING_BOOL, .initial = "false", GLOBAL(wants_autostart),
     .description = N_("Start Perch, with all its pets, when you log in."),
     ROW(N_("Start at Login"), PAGE_GENERAL, N_("Desktop"))},
    {"tray", SETTING_BOOL, .initial = "true", GLOBAL(shows_tray),
     .description = N_("Show the status and a menu in the panel, if it has a tray."),
     ROW(N_("Tray Icon"), PAGE_GENERAL, N_("Desktop"))},
    {"notify_when_hidden", SETTING_BOOL, .initial = "true", GLOBAL(notifies_when_hidden),
     .description = N_("Send notices as desktop notifications while no pet is on show."),
     ROW(N_("Notify When Hidden"), PAGE_GENERAL, N_("Desktop"))},
    {"notify_status", SETTING_BOOL, .initial = "false", GLOBAL(mirrors_status),
     .description = N_("Send notices and changes of state as notifications, for screen readers."),
     ROW(N_("Announce the Status"), PAGE_GENERAL, N_("Accessibility"))},
    {"hotkeys.recall", HOTKEY(recall), .description = N_("Keys that bring the pet back into view."),
     ROW(N_("Recall the Pet"), PAGE_GENERAL, N_("Hotkeys"))},
    {"hotkeys.hide", HOTKEY(hide),
     .description = N_("Keys that hide the pets, or show them again."),
     ROW(N_("Hide or Show the Pets"), PAGE_GENERAL, N_("Hotkeys"))},
    {HOTKEY_CARD, HOTKEY(card), .module = "dynamic_island",
     .description = N_("Keys that open the island's card."),
     ROW(N_("Open the Card"), PAGE_ISLAND, N_("Hotkeys"))},
    {HOTKEY_ALLOW, HOTKEY(allow), .module = "dynamic_island",
     .description = N_("Keys that allow the first request on the card."),
     ROW(N_("Allow the Request"), PAGE_ISLAND, N_("Hotkeys"))},
    {HOTKEY_DENY, HOTKEY(deny), .module = "dynamic_island",
     .description = N_("Keys that deny the first request on the card."),
     ROW(N_("Deny the Request"), PAGE_ISLAND, N_("Hotkeys"))},
    {"pet.name", SETTING_TEXT, 1, 24, .initial = "Pip", BY_SLOT(NAMES), PET(name),
     .description = N_("The name shown when the pointer rests on the pet."),
     ROW(N_("Name"), PAGE_PET, N_("Appearance"))},
    {"pet.look", SETTING_CHOICE, CHOICES(LOOK_NAMES), .initial = "sunny", BY_SLOT(LOOK_NAMES),
     PET(look), .description = N_("The colour of its feathers."),
     ROW(N_("Look"), PAGE_PET, N_("Appearance")), .labels = LOOK_LABELS},
    {"pet.character", SETTING_TEXT, 1, 64, .initial = "bird", PET(character),
     .description = N_("What kind of creature it is."),
     ROW(N_("Character"), PAGE_PET, N_("Appearance"))},
    {"pet.accessory", SETTING_CHOICE, CHOICES(ACCESSORY_NAMES), .initial = "newest", PET(accessory),
     .description = N_("What it wears, once that is unlocked."),
     ROW(N_("Accessory"), PAGE_PET, N_("Appearance")), .labels = ACCESSORY_LABELS},
    {"pet.size", SETTING_INTEGER, 32, 320, .initial = "96", PET(size),
     .description = N_("Its height in points."), ROW(N_("Size"), PAGE_PET, N_("Appearance")),
     .control = CONTROL_SLIDER},
    {"pet.liveliness", SETTING_CHOICE, CHOICES(LIVELINESSES), .initial = "lively", PET(liveliness),
     .description = N_("Calm stays in the island and reacts to agents only. Off shows no pet."),
     ROW(N_("Liveliness"), PAGE_PET, N_("Temperament")), .labels = LIVELINESS_LABELS},
    {"pet.roam", SETTING_BOOL, .initial = "true", PET(roam),
     .description = N_("Go about the desktop. Off keeps it to its home spot and the island."),
     ROW(N_("Roam"), PAGE_BEHAVIOUR, N_("Getting About"))},
    {"pet.wander", SETTING_BOOL, .initial = "true", PET(wander),
     .description = N_("Stroll, visit other perches and come to watch you type."),
     ROW(N_("Wander"), PAGE_BEHAVIOUR, N_("Getting About"))},
    {"pet.voice", SETTING_CHOICE, CHOICES(VOICES), .initial = "chirpy", PET(voice),
     .description = N_("How it puts things."), ROW(N_("Voice"), PAGE_PHRASES, N_("Voice")),
     .labels = VOICE_LABELS},
    {"pet.self_talk", SETTING_BOOL, .initial = "false", PET(self_talk),
     .description = N_("Muse aloud now and then."),
     ROW(N_("Self-Talk"), PAGE_PHRASES, N_("Voice"))},
    {"pet.physics", SETTING_CHOICE, CHOICES(PHYSICS_NAMES), .initial = "flutter", PET(physics),
     .description = N_("What it does when you let go of it."),
     ROW(N_("Physics"), PAGE_PET, N_("Temperament")), .labels = PHYSICS_LABELS},
    {"pet.speed", SETTING_NUMBER, 0.25, 3, .initial = "1", PET(speed),
     .description = N_("How fast it walks and flies."),
     ROW(N_("Speed"), PAGE_BEHAVIOUR, N_("Getting About")), .control = CONTROL_PERCENT},
    {"pet.opacity", SETTING_NUMBER, 0.2, 1, .initial = "1", PET(opacity),
     .description = N_("How much it hides of what is behind it."),
     ROW(N_("Opacity"), PAGE_BEHAVIOUR, N_("Out of the Way")), .control = CONTROL_PERCENT},
    {"pet.peek", SETTING_BOOL, .initial = "true", PET(peek),
     .description = N_("Peek in from the side of the screen when it is dropped there."),
     ROW(N_("Peek"), PAGE_BEHAVIOUR, N_("Play"))},
    {"pet.locked", SETTING_BOOL, .initial = "false", PET(locked),
     .description = N_("It cannot be dragged, and does not travel."),
     ROW(N_("Lock in Place"), PAGE_BEHAVIOUR, N_("Out of the Way"))},
    {"pet.click_through", SETTING_BOOL, .initial = "false", PET(click_through),
     .description = N_("Clicks go to what is behind it, until you recall it."),
     ROW(N_("Click Through"), PAGE_BEHAVIOUR, N_("Out of the Way"))},
    {"agent_link.notify", SETTING_BOOL, .initial = "true", LINK(notifies),
     .description =
         N_("Send a desktop notification if you are needed during fullscreen or quiet mode."),
     ROW(N_("Notifications"), PAGE_AGENTS, N_("Requests"))},
    {"agent_link.hold_dialogs", SETTING_BOOL, .initial = "false", LINK(holds_dialogs),
     .description = N_("Also take requests whose own dialog stays hidden while the card has them."),
     ROW(N_("Hold Dialogs"), PAGE_AGENTS, N_("Requests"))},
    {"agent_link.dsh", SETTING_BOOL, .initial = "false", LINK(follows_dsh),
     .description = N_("Follow the bridge directory of dsh-pet."),
     ROW(N_("Follow dsh-pet"), PAGE_AGENTS, N_("DSH Bridge"))},
    {"agent_link.dsh_port", SETTING_INTEGER, 1, 65535, .initial = "38080", LINK(dsh_port),
     .description = N_("The loopback port on which a running DSH answers."),
     ROW(N_("Port"), PAGE_AGENTS, N_("DSH Bridge"))},
    {"island.theme", SETTING_CHOICE, CHOICES(THEMES), .initial = "system", ISLAND(theme),
     .description = N_("The island's colours."), ROW(N_("Theme"), PAGE_ISLAND, N_("Island")),
     .labels = THEME_LABELS},
    {"island.work_place", SETTING_CHOICE, CHOICES(WORK_PLACES), .initial = "island",
     ISLAND(work_place), .description = N_("Where the pet is while an agent works or needs you."),
     ROW(N_("Work Place"), PAGE_ISLAND, N_("Island")), .labels = WORK_PLACE_LABELS},
    {"island.hotkeys", SETTING_CHOICE, CHOICES(HOTKEYS), .initial = "super+alt", ISLAND(hotkeys),
     .description =
         N_("Held with Y, N, Enter or a digit, these answer the first request on the card."),
     ROW(N_("Answer Keys"), PAGE_ISLAND, N_("Island")), .labels = HOTKEY_LABELS},
    {"island.x", SETTING_NUMBER, 0, 1, .initial = "0.5", ISLAND(x),
     .description = N_("The island's place across the screen."),
     ROW(N_("Across"), PAGE_ISLAND, N_("Position")), .control = CONTROL_PERCENT},
    {"island.y", SETTING_NUMBER, 0, 1, .initial = "0", ISLAND(y),
     .description = N_("The island's place down the screen."),
     ROW(N_("Down"), PAGE_ISLAND, N_("Position")), .control = CONTROL_PERCENT},
    {"island.dock", SETTING_CHOICE, CHOICES(DOCKS), .initial = "none", ISLAND(dock),
     .description = N_("The edge at which it is a thin strip."),
     ROW(N_("Dock"), PAGE_ISLAND, N_("Position")), .labels = DOCK_LABELS},
    {"weather.units", SETTING_CHOICE, CHOICES(UNITS), .initial = "metric", WEATHER(units),
     .description = N_("Celsius and km/h, or Fahrenheit and mph."),
     ROW(N_("Units"), PAGE_WEATHER, N_("Options")), .labels = UNIT_LABELS},
    {"weather.forecast_address", SETTING_TEXT, 1, 200, .initial = "https://api.open-meteo.com",
     WEATHER(forecast_address), .description = N_("The Open-Meteo server that gives forecasts."),
     ROW(N_("Forecast Address"), PAGE_WEATHER, N_("Options"))},
    {"weather.search_address", SETTING_TEXT, 1, 200,
     .initial = "https://geocoding-api.open-meteo.com", WEATHER(search_address),
     .description = N_("The Open-Meteo server that finds cities."),
     ROW(N_("Search Address"), PAGE_WEATHER, N_("Options"))},
    {"todo.warning_minutes", SETTING_INTEGER, 0, 120, .initial = "5", TODO(warning_minutes),
     .description = N_("Minutes before a to-do is due at which the pet mentions it. 0 is never."),
     ROW(N_("Early Warning"), PAGE_TODO, N_("Timing"))},
    {"todo.snooze_minutes", SETTING_INTEGER, 1, 240, .initial = "10", TODO(snooze_minutes),
     .description = N_("Minutes after which a snoozed reminder comes back."),
     ROW(N_("Snooze"), PAGE_TODO, N_("Timing"))},
    {"todo.focus_minutes", SETTING_INTEGER, 1, 240, .initial = "25", TODO(focus_minutes),
     .description = N_("Minutes that the focus timer runs for."),
     ROW(N_("Focus Time"), PAGE_TODO, N_("Timing"))},
    {"festival.western", SETTING_BOOL, .initial = "true", FESTIVAL(western),
     .description = N_("Such as Easter, Mother's Day, Halloween and Christmas."),
     ROW(N_("Western Days"), PAGE_FESTIVAL, N_("Days to Keep"))},
    {"festival.chinese_lunar", SETTING_BOOL, .initial = "true", FESTIVAL(chinese_lunar),
     .description = N_("Such as the Spring, Dragon Boat and Mid-Autumn Festivals."),
     ROW(N_("Chinese Traditional Festivals"), PAGE_FESTIVAL, N_("Days to Keep"))},
    {"festival.chinese_solar", SETTING_BOOL, .initial = "false", FESTIVAL(chinese_solar),
     .description = N_("Such as Labour Day, Teachers' Day and National Day."),
     ROW(N_("Chinese Fixed Days"), PAGE_FESTIVAL, N_("Days to Keep"))},
    {"festival.solar_terms", SETTING_BOOL, .initial = "false", FESTIVAL(solar_terms),
     .description = N_("The 24 turns of the Chinese year."),
     ROW(N_("Solar Terms"), PAGE_FESTIVAL, N_("Days to Keep"))},
    {"festival.dress_up", SETTING_BOOL, .initial = "true", FESTIVAL(dresses_up),
     .description = N_("Wear something for the occasion, all day."),
     ROW(N_("Dress Up"), PAGE_FESTIVAL, N_("On the Day"))},
    {"divination.aloud", SETTING_BOOL, .initial = "false", GLOBAL(reads_fortune),
     .module = "divination", .description = N_("Speak the verse, if the Speech module is on."),
     ROW(N_("Read Aloud"), PAGE_DIVINATION, N_("Drawing a Fortune"))},
    {"voice.name", SETTING_TEXT, 0, 60, .initial = "", VOICE(name),
     .description = N_("One from `perch voice voices`. Empty follows the language."),
     ROW(N_("Speaker"), PAGE_VOICE, N_("How It Sounds"))},
    {"voice.rate", SETTING_INTEGER, -100, 100, .initial = "0", VOICE(rate),
     .description = N_("How fast it speaks."), ROW(N_("Rate"), PAGE_VOICE, N_("How It Sounds"))},
    {"voice.pitch", SETTING_INTEGER, -100, 100, .initial = "40", VOICE(pitch),
     .description = N_("How high it speaks."), ROW(N_("Pitch"), PAGE_VOICE, N_("How It Sounds"))},
    {"voice.volume", SETTING_INTEGER, 0, 100, .initial = "60", VOICE(volume),
     .description = N_("How loudly it speaks."),
     ROW(N_("Volume"), PAGE_VOICE, N_("How It Sounds"))},
    {"voice.needs_you", SETTING_BOOL, .initial = "true", VOICE(tells_needs),
     .description = N_("Say so, once, when an agent needs you."),
     ROW(N_("Announce Requests"), PAGE_VOICE, N_("When It Speaks"))},
    {"voice.chime", SETTING_CHOICE, CHOICES(CHIMES), .initial = "off", VOICE(chime),
     .description = N_("When it tells the time."),
     ROW(N_("Time Chime"), PAGE_VOICE, N_("When It Speaks")), .labels = CHIME_LABELS},
    {"voice.chime_times", SETTING_TEXT, 0, 250, .initial = "12:00, 18:00", VOICE(chime_times),
     .description = N_("The set times, on the 24-hour clock. *:30 is every half past."),
     ROW(N_("Chime Times"), PAGE_VOICE, N_("When It Speaks"))},
    {"music.dance", SETTING_BOOL, .initial = "true", MUSIC(dances),
     .description = N_("The pet dances while music plays, and sings each line of the lyrics."),
     ROW(N_("Dance and Sing"), PAGE_MUSIC, N_("While Music Plays"))},
    {"music.show_lyrics", SETTING_BOOL, .initial = "true", MUSIC(shows_lyrics),
     .description = N_("Show the line that is being sung beside the pet."),
     ROW(N_("Show Lyrics"), PAGE_MUSIC, N_("While Music Plays"))},
    {"music.offset_ms", SETTING_INTEGER, -30000, 30000, .initial = "0", MUSIC(offset_ms),
     .description = N_("How many milliseconds sooner each line comes. Below 0, it comes later."),
     ROW(N_("Lyrics Offset"), PAGE_MUSIC, N_("While Music Plays")), .step = 100},
    {"music.fetch_lyrics", SETTING_BOOL, .initial = "false", MUSIC(fetches_lyrics),
     .description = N_("Ask LRCLIB for lyrics. It gets the title, artist, album and length."),
     ROW(N_("Fetch Lyrics"), PAGE_MUSIC, N_("Lyrics from the Internet"))},
    {"music.lyrics_address", SETTING_TEXT, 1, 200, .initial = "https://lrclib.net",
     MUSIC(lyrics_address), .description = N_("The address of LRCLIB, or of a server like it."),
     ROW(N_("Lyrics Server"), PAGE_MUSIC, N_("Lyrics from the Internet"))},
    {"island.metrics", SETTING_TEXT, 0, 100, .initial = "", ISLAND(metrics),
     .description = N_("What the capsule shows after its line, in this order."),
     ROW(N_("Show in the Capsule"), PAGE_ISLAND, N_("Metrics")), .control = CONTROL_METRICS},
    {"island.fps_folder", SETTING_TEXT, 0, 255, .initial = "", ISLAND(fps_folder),
     .description = N_("The output_folder of MangoHud, whose log gives a game's frame rate."),
     ROW(N_("MangoHud’s Log Folder"), PAGE_ISLAND, N_("Metrics"))},
    {"system_tools.keep_awake", SETTING_BOOL, .initial = "false", TOOL(keeps_awake),
     .description = N_("Keep the machine from sleeping while an agent works."),
     ROW(N_("Keep Awake"), PAGE_SYSTEM_TOOLS, N_("Sleep"))},
    {"system_tools.service", SETTING_TEXT, 0, 255, .initial = "", TOOL(service),
     .description = N_("Your own service, such as dsh web. It is split into words, with no shell."),
     ROW(N_("Command"), PAGE_SYSTEM_TOOLS, N_("Service"))},
    {"chat.provider", SETTING_CHOICE, .choices = PROVIDERS, .choice_count = CHAT_PROVIDER_COUNT,
     .initial = "ollama", CHAT(server.provider), .description = N_("Whose model answers."),
     ROW(N_("Provider"), PAGE_CHAT, N_("Server")), .labels = PROVIDER_LABELS},
    {"chat.address", SETTING_TEXT, 0, 200, .initial = "", CHAT(server.address), .form = &ADDRESS,
     .description = N_("Where its API begins. Empty is the provider’s usual address."),
     ROW(N_("Address"), PAGE_CHAT, N_("Server"))},
    {"chat.model", SETTING_TEXT, 0, 200, .initial = "", CHAT(server.model),
     .description = N_("Empty takes the first model of a server on this computer."),
     ROW(N_("Model"), PAGE_CHAT, N_("Server"))},
    {"chat.key_variable", SETTING_TEXT, 0, 60, .initial = "", CHAT(server.key_variable),
     .form = &VARIABLE,
     .description =
         N_("The name of an environment variable that holds the key. Empty uses the keyring."),
     ROW(N_("Key Variable"), PAGE_CHAT, N_("Server"))},
    {"chat.know_status", SETTING_BOOL, .initial = "false", CHAT(knows_status),
     .description =
         N_("Send the pet’s level, and your agents’ projects and states, with each message."),
     ROW(N_("Know Level and Agents"), PAGE_CHAT, N_("What Is Sent"))},
    {"chat.history_characters", SETTING_INTEGER, 0, 400000, .initial = "16000",
     CHAT(history_characters),
     .description = N_("The most characters of earlier messages that go with a new one."),
     ROW(N_("History"), PAGE_CHAT, N_("What Is Sent")), .step = 1000},
    {"chat.patience_seconds", SETTING_INTEGER, 1, 600, .initial = "90", CHAT(patience_seconds),
     .description = N_("Seconds of silence after which a reply is given up. A whole reply may take "
                       "ten times that."),
     ROW(N_("Patience"), PAGE_CHAT, N_("Waiting")), .step = 10},
    {"vision.provider", SETTING_CHOICE, CHOICES(PROVIDERS), .initial = "chat",
     VISION_SERVER(provider), .description = N_("Whose model looks at pictures of your screen."),
     ROW(N_("Provider"), PAGE_VISION, N_("Server")), .labels = PROVIDER_LABELS},
    {"vision.address", SETTING_TEXT, 0, 200, .initial = "", VISION_SERVER(address),
     .form = &ADDRESS,
     .description = N_("Where its API begins. Empty is the provider’s usual address."),
     ROW(N_("Address"), PAGE_VISION, N_("Server"))},
    {"vision.model", SETTING_TEXT, 0, 200, .initial = "", VISION_SERVER(model),
     .description = N_("One that can see. On chat’s server, empty takes chat’s model."),
     ROW(N_("Model"), PAGE_VISION, N_("Server"))},
    {"vision.key_variable", SETTING_TEXT, 0, 60, .initial = "", VISION_SERVER(key_variable),
     .form = &VARIABLE,
     .description =
         N_("The name of an environment variable that holds the key. Empty uses the keyring."),
     ROW(N_("Key Variable"), PAGE_VISION, N_("Server"))},
    {"vision.always_for", SETTING_TEXT, 0, 255, .initial = "", GLOBAL(vision_always_for),
     .module = "vision",
     .description = N_(
         "The server that Look at My Screen no longer asks about. Clear this to be asked again."),
     ROW(N_("Always Allowed"), PAGE_VISION, N_("Consent"))},
    {"proactive.preset", SETTING_CHOICE, CHOICES(REMARK_PRESETS), .initial = "balanced",
     PROACTIVE(preset),
     .description =
         N_("It looks after a stay of 90, 45 or 20 seconds, then rests for 10, 5 or 3 minutes."),
     ROW(N_("How Often"), PAGE_PROACTIVE, N_("Looking")), .labels = REMARK_PRESET_LABELS},
    {"proactive.dry_run", SETTING_BOOL, .initial = "false", PROACTIVE(is_dry_run),
     .description = N_("Do all but send, and say what would have gone where."),
     ROW(N_("Dry Run"), PAGE_PROACTIVE, N_("Looking"))},
    {"proactive.paused", SETTING_BOOL, .initial = "false", PROACTIVE(is_paused),
     .description = N_("Look at nothing, and keep the list."),
     ROW(N_("Pause Remarks"), PAGE_PROACTIVE, N_("Looking"))},
};
const size_t SETTING_COUNT = G_N_ELEMENTS(SETTINGS);
