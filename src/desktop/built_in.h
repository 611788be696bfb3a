/* Parts of the core product that plug into the loop as a module does. app_of() gives them the App.
 */
#pragma once

#include "desktop/app.h"

extern const Module RENDERERS_PART;
extern const Module CLICK_THROUGH;
extern const Module DROPPED_FILES;
extern const Module DROPPED_PACKS;
extern const Module PERCHES;
extern const Module HATCHING;
extern const Module QUIET_MODE;
extern const Module SLINGSHOT;
extern const Module LENDING;
extern const Module CROSSING_OFFER;
extern const Module SOUNDS;
extern const Module STARTED_WITH;
extern const Module UNSAVED;
extern const Module WINDOW_FAULT;
extern const Module AUTOSTART;
extern const Module USER_HOTKEYS;
extern const Module NOTIFICATIONS;
extern const Module TRAY;

/* For the pet in `slot`, or with NO_SLOT for every pet. */
void click_through_end(App *app, int slot);
bool quiet_mode_request(App *app, IpcRequest *request, GError **error);

/* menu/: the round menu and the pet's card. */
extern const Module MENU_PART;
bool menu_request_card(App *app, IpcRequest *request, GError **error);

/* acts.c */
extern const Module ACTS;
void acts_want(ModuleHost *host, const void *owner, Act act);

/* alarm.c */
Time alarm_wall_clock(ModuleHost *host);
/* Returns when it is due on the fake clock, or else TIME_NEVER. */
Time alarm_set(App *app);
void alarm_finish(App *app);

/* prompts.c */
extern const Module PROMPTS;
Prompts *prompts_new(App *app);
void prompts_free(Prompts *prompts);
int prompts_ask(ModuleHost *host, const Prompt *prompt);
void prompts_withdraw(ModuleHost *host, int id);
/* False unless that one is on show and takes clicks. */
bool prompts_find_buttons(const App *app, int id, Box buttons[ANSWER_COUNT]);
