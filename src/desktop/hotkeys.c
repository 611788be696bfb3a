/* The user's own hotkeys. The island acts on those that are about its card. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>

#include "store/combination.h"

/* At login the portal may come after us, and a key that is taken anew has no answer at first. */
#define GRACE SECONDS(3)

static void show_pets(App *app) {
    if (app->world.is_hidden) {
        requests_toggle_hidden(app);
    }
}

static const struct {
    const char *setting;
    void (*run)(App *app);
    uint32_t island_twin; /* The island's own key that does the same. */
} ACTIONS[] = {
    {"hotkeys.recall", requests_recall},
    {"hotkeys.hide", requests_toggle_hidden},
    {HOTKEY_CARD, show_pets},
    {HOTKEY_ALLOW, NULL, 'y'},
    {HOTKEY_DENY, NULL, 'n'},
};

typedef struct Binding {
    Key key;           /* Its symbol is 0 if none is set. */
    const char *rival; /* The setting of ours that has the combination already, or NULL. */
    Time failing_since;
    bool has_told;
} Binding;

typedef struct UserKeys {
    App *app;
    int settings_serial;
    Binding bindings[LENGTH_OF(ACTIONS)];
} UserKeys;

static bool is_islands(const App *app, Combination wanted) {
    uint32_t symbol = wanted.symbol;
    unsigned held = combination_held_for((Hotkeys)app->profile.global.island.hotkeys);
    return held && wanted.modifiers == held && modules_has(app, "dynamic_island") &&
           (symbol == 'y' || symbol == 'n' || symbol == KEY_ENTER ||
            (symbol >= '1' && symbol < '1' + ASK_MAX_OPTIONS));
}

/* One press must never do two things, least of all if one of them answers a request. */
static Binding read_binding(const UserKeys *keys, int index) {
    const App *app = keys->app;
    const Setting *setting = setting_find(ACTIONS[index].setting);
    g_autofree char *text = setting_format(setting, &app->profile.global);
    Combination wanted = {0};
    combination_parse(text, &wanted);
    bool is_taken = is_islands(app, wanted);
    if (!wanted.symbol || (setting->module && !modules_has(app, setting->module)) ||
        (is_taken && wanted.symbol == ACTIONS[index].island_twin)) {
        return (Binding){.failing_since = TIME_NEVER};
    }
    Binding binding = {{wanted.symbol, wanted.modifiers, _(setting->title), setting->key},
                       is_taken ? "island.hotkeys" : NULL,
                       TIME_NEVER};
    for (int i = 0; i < index && !binding.rival; i++) {
        binding.rival =
            hotkeys_equal(keys->bindings[i].key, binding.key) ? ACTIONS[i].setting : NULL;
    }
    return binding;
}

static void follow_settings(UserKeys *keys) {
    Key wanted[LENGTH_OF(ACTIONS)];
    int count = 0;
    bool has_changed = false;
    for (int i = 0; i < LENGTH_OF(ACTIONS); i++) {
        Binding binding = read_binding(keys, i);
        if (!hotkeys_equal(binding.key, keys->bindings[i].key) ||
            binding.rival != keys->bindings[i].rival) {
            keys->bindings[i] = binding;
            has_changed = true;
        }
        if (binding.key.symbol && !binding.rival) {
            wanted[count++] = binding.key;
        }
    }
    if (has_changed) {
        host_want_hotkeys(&keys->app->modules.host, keys, wanted, count);
    }
}

static HotkeyFault fault_of(Platform *platform, const Binding *binding) {
    return !binding->key.symbol                 ? HOTKEY_WORKS
           : binding->rival                     ? HOTKEY_IS_HELD
           : !platform->abilities.takes_hotkeys ? HOTKEY_IS_UNSUPPORTED
           : platform->ops->check_hotkey ? platform->ops->check_hotkey(platform, binding->key)
                                         : HOTKEY_WORKS;
}

static char *describe_fault(const App *app, const Binding *binding, HotkeyFault fault) {
    const char *key = binding->key.setting;
    g_autofree char *text = setting_format(setting_find(key), &app->profile.global);
    if (binding->rival) {
        return g_strdup_printf(_("%s does nothing: %s has %s already; choose other keys"), key,
                               binding->rival, text);
    }
    switch (fault) {
    case HOTKEY_IS_HELD:
        return g_strdup_printf(_("%s does nothing: another program holds %s; choose other keys"),
                               key, text);
    case HOTKEY_IS_ABSENT:
        return g_strdup_printf(_("%s does nothing: this keyboard has no %s; choose other keys"),
                               key, text);
    case HOTKEY_IS_UNBOUND:
        return g_strdup_printf(_("%s does nothing: the desktop did not bind %s, which another "
                                 "program may hold; choose keys in the desktop's settings"),
                               key, text);
    default:
        return g_strdup_printf(_("%s does nothing without the GlobalShortcuts portal and your "
                                 "consent; clear it, and bind %s in the desktop's settings"),
                               key, text);
    }
}

static Time tells_at(const Binding *binding) {
    return !binding->key.symbol || binding->has_told || binding->failing_since == TIME_NEVER
               ? TIME_NEVER
               : binding->failing_since + GRACE;
}

static void update(void *state) {
    UserKeys *keys = state;
    App *app = keys->app;
    Time now = app->world.senses.now;
    if (keys->settings_serial != app->modules.host.settings_serial) {
        keys->settings_serial = app->modules.host.settings_serial;
        follow_settings(keys);
    }
    for (Binding *each = keys->bindings; each < keys->bindings + LENGTH_OF(ACTIONS); each++) {
        HotkeyFault fault = fault_of(app->platform, each);
        each->failing_since = fault ? time_min(each->failing_since, now) : TIME_NEVER;
        if (now >= tells_at(each)) {
            g_autofree char *problem = describe_fault(app, each, fault);
            each->has_told = true;
            app_announce(app, problem);
        }
    }
}

static Time next_wake(void *state) {
    const UserKeys *keys = state;
    Time next = TIME_NEVER;
    for (int i = 0; i < LENGTH_OF(ACTIONS); i++) {
        next = time_min(next, tells_at(&keys->bindings[i]));
    }
    return time_step_reaching(next);
}

static void list_problems(void *state, GPtrArray *problems) {
    const UserKeys *keys = state;
    for (int i = 0; i < LENGTH_OF(ACTIONS); i++) {
        HotkeyFault fault = fault_of(keys->app->platform, &keys->bindings[i]);
        if (fault) {
            g_ptr_array_add(problems, describe_fault(keys->app, &keys->bindings[i], fault));
        }
    }
}

static void take_input(void *state, Input input) {
    for (int i = 0; input.kind == INPUT_KEY && i < LENGTH_OF(ACTIONS); i++) {
        if (ACTIONS[i].run && g_strcmp0(input.key.setting, ACTIONS[i].setting) == 0) {
            ACTIONS[i].run(((UserKeys *)state)->app);
        }
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(UserKeys){app_of(host), -1}, sizeof(UserKeys));
}

const Module USER_HOTKEYS = {
    .start = start,
    .stop = g_free,
    .update = update,
    .next_wake = next_wake,
    .input = take_input,
    .list_problems = list_problems,
};
