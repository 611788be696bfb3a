/* The seam between the pet and a desktop. A back end runs on the default main context, never
 * blocks after it has opened, and speaks in desktop pixels. */
#pragma once

#include <glib.h>

#include "core/desk.h"
#include "core/modifier.h"
#include "platform/stream_window.h"

#define PLATFORM_ERROR (platform_error_quark())
GQuark platform_error_quark(void);

/* Premultiplied ARGB, with no gap between rows. */
typedef struct Pixels {
    const uint32_t *data;
    int width;
    int height;
    const uint32_t *unfaded; /* If not NULL, the alpha of these says which are solid. */
} Pixels;

/* Pixels of at least this alpha take clicks, and are all that shows without a compositor. */
#define SOLID_ALPHA 128

typedef struct Platform Platform;

/* Laid out as X11's rectangle. */
typedef struct Run {
    int16_t x;
    int16_t y;
    uint16_t width;
    uint16_t height;
} Run;

#define IMAGE_CORE_BANDS 8

/* Pixels kept on the display's side. A back end extends this. */
typedef struct Image {
    Platform *platform;
    int references;
    int width;
    int height;
    uint32_t solid_alpha;       /* SOLID_ALPHA, faded as the pixels are. */
    Run core[IMAGE_CORE_BANDS]; /* Most of its solid pixels, in boxes that may be empty. */
} Image;

#define TAKES_NO_CLICKS (-1)

typedef struct Sprite {
    Image *image;
    int screen; /* An index into the desk's screens. */
    int x;
    int y;
    int target;       /* What pointer events on its solid pixels name, or TAKES_NO_CLICKS. */
    bool is_in_crowd; /* One of so many that only its core need take clicks, and a little late. */
} Sprite;

typedef enum InputKind {
    INPUT_POINTER, /* Sampled a few times a second, and in full on a target or while one is held. */
    INPUT_ENTER,
    INPUT_LEAVE,
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_RIGHT_PRESS,
    INPUT_SECOND_PRESS, /* Of the right button, while the main one is held. */
    INPUT_CAPTURED_KEY, /* Any key but a hotkey, while input is captured. It has no modifiers. */
    INPUT_SCROLL_UP,
    INPUT_SCROLL_DOWN,
    INPUT_TYPING,   /* About once a second while keys are pressed. Which keys is never known. */
    INPUT_ACTIVITY, /* While the user is busy, this or some other input comes every few seconds. */
    INPUT_KEY,      /* Only one that was asked for. */
    INPUT_DROP,     /* Of files, on a target that takes them. Their owner keeps them as they are. */
    INPUT_CLOSE,    /* The stream window's close button. */
} InputKind;

/* The keysyms of the keys that steer a menu. */
enum {
    KEY_BACKSPACE = 0xff08,
    KEY_TAB = 0xff09,
    KEY_ENTER = 0xff0d,
    KEY_ESCAPE = 0xff1b,
    KEY_LEFT = 0xff51,
    KEY_UP = 0xff52,
    KEY_RIGHT = 0xff53,
    KEY_DOWN = 0xff54,
};

typedef struct Key {
    uint32_t symbol; /* A keysym, which for a small letter or a digit is its character. */
    unsigned modifiers;
    const char *purpose; /* Of a hotkey, for a desktop that lists them. It lasts for ever. */
    const char
        *setting; /* That names it, and lasts too. NULL for one that is wanted now and then. */
} Key;

static inline bool hotkeys_equal(Key a, Key b) {
    return a.symbol == b.symbol && a.modifiers == b.modifiers;
}

typedef enum HotkeyFault {
    HOTKEY_WORKS, /* Or no answer has come yet. */
    HOTKEY_IS_HELD,
    HOTKEY_IS_ABSENT,  /* From the keyboard's layout. */
    HOTKEY_IS_UNBOUND, /* The desktop gave it no keys, and does not say why. */
    HOTKEY_IS_UNSUPPORTED,
} HotkeyFault;

#define PLATFORM_MAX_HOTKEYS 16

typedef struct Input {
    InputKind kind;
    Point pointer;
    int target;
    Key key;
    const char *const *paths; /* Of a drop: one or more, then NULL. They last for the call. */
} Input;

typedef struct PlatformListener {
    /* The platform's `desk` has changed. */
    void (*desk_changed)(void *user_data);
    void (*input)(void *user_data, Input input);
    /* Nothing is on show any more, and every image must be made again. */
    void (*images_lost)(void *user_data);
    void (*display_lost)(void *user_data);
    bool (*takes_files)(void *user_data, int target);
    void *user_data;
} PlatformListener;

typedef struct Abilities {
    bool sees_windows;
    bool sees_pointer;
    bool sees_typing;
    bool blends; /* Soft edges and shadows. */
    bool takes_hotkeys;
    const char *provider;   /* Of windows, under Wayland; or NULL. */
    char window_fault[200]; /* Why that gives none, and the way out; or empty. */
} Abilities;

/* How much it matters where other programs' windows are. */
typedef enum Interest {
    INTEREST_NONE, /* The pet is hidden or naps: nothing may be polled. */
    INTEREST_LOW,  /* It rests where no window's move can touch it. */
    INTEREST_HIGH, /* It stands on a window, or is on its way somewhere. */
} Interest;

typedef void (*PointerFound)(void *user_data, Point pointer);

typedef struct PlatformOps {
    const char *name;
    /* Fills in `desk`, and tells the listener nothing before it returns. */
    Platform *(*open)(const PlatformListener *listener, GError **error);
    void (*close)(Platform *platform);
    Image *(*upload)(Platform *platform, Pixels pixels);
    void (*discard)(Image *image);
    /* False while the display is too far behind to take a frame without blocking. */
    bool (*is_ready)(Platform *platform);
    /* True while nobody can see what is shown, as on an output that is off; `desk_changed` is
     * called when that ends. NULL where it is not known. */
    bool (*is_dark)(Platform *platform);
    /* Shows these sprites, bottom to top, and no others. */
    void (*present)(Platform *platform, const Sprite *sprites, int count);
    /* Finds the pointer afresh, and calls back now or later. */
    void (*locate_pointer)(Platform *platform, PointerFound found, void *user_data);
    /* With nothing on show, nobody needs to hear of the user's doings. */
    void (*follow_user)(Platform *platform, bool follows);
    /* Takes these keys from other programs, in place of those before. Holding one counts once. */
    void (*want_hotkeys)(Platform *platform, const Key *keys, int count);
    /* Of a wanted one; `desk_changed` is called when that changes. NULL where none can fail. */
    HotkeyFault (*check_hotkey)(Platform *platform, Key key);
    /* What the user presses for one of no setting, or "" if that is not known. NULL where they are
     * taken just as they were asked for. */
    const char *(*name_hotkey)(Platform *platform, uint32_t symbol);
    /* Takes the pointer and the keyboard from other programs, as a menu does, unless one holds
     * them. Presses on no sprite are then reported too. */
    void (*capture_input)(Platform *platform, bool captures);
    /* The process's ordinary windows, also those out of view. Returns how many it gave. */
    int (*list_windows_of)(Platform *platform, int pid, uint32_t *ids, int room);
    /* Brings it into view and gives it the keyboard. False if there is no such window. */
    bool (*raise_window)(Platform *platform, uint32_t id);
    /* Called when it changes. NULL where windows tell of their own moves. */
    void (*set_interest)(Platform *platform, Interest interest);
    /* From the first call on, sprites are shown in the stream window alone. It changes `desk` and
     * `blends` without telling the listener, and every image must be made again. May be NULL. */
    void (*stream)(Platform *platform, StreamWish wish);
} PlatformOps;

typedef struct Provider Provider;

struct Platform {
    const PlatformOps *ops;
    PlatformListener listener;
    Abilities abilities;
    Desk desk;
    Provider *provider; /* NULL but in a Wayland session. */
    bool is_streaming;
};

/* `name` is a back end's, or "auto". */
Platform *platform_open(const char *name, const PlatformListener *listener, GError **error);

Image *platform_upload(Platform *platform, Pixels pixels);
/* Fainter by `fade` percent, where the display blends. The same pixels take clicks. */
Image *platform_upload_faded(Platform *platform, Pixels pixels, int fade);

/* Inline, since modules do not link the back ends. */
static inline Image *image_ref(Image *image) {
    image->references++;
    return image;
}

/* Appends to an array of Sprite that holds its images. */
static inline void sprites_add(GArray *sprites, Sprite sprite) {
    image_ref(sprite.image);
    g_array_append_val(sprites, sprite);
}

/* NULL is fine. */
void image_unref(Image *image);

bool sprites_equal(const Sprite *a, const Sprite *b);
/* Makes `kept`, an array of Sprite, a copy that holds its images. */
void sprites_keep(GArray *kept, const Sprite *sprites, int count);
