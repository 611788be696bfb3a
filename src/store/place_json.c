#include "store/place_json.h"

static bool read_shares(json_object *object, Point *point) {
    json_object *x = peek(object, "x");
    json_object *y = peek(object, "y");
    Point given = {(float)json_object_get_double(x), (float)json_object_get_double(y)};
    bool is_known = x && y && isfinite(given.x) && isfinite(given.y);
    *point = is_known ? box_clamp((Box){0, 0, 1, 1}, given) : (Point){0, 0};
    return is_known;
}

Place place_read(const Document *document) {
    json_object *feet = document_get(document, "place");
    json_object *home = document_get(document, "home");
    Place place = {.faces_left = g_str_equal(peek_text(feet, "facing"), "left")};
    place.peeks = json_object_get_boolean(peek(feet, "peeks"));
    if (read_shares(feet, &place.feet)) {
        g_strlcpy(place.screen, peek_text(feet, "screen"), sizeof place.screen);
    }
    place.has_home = read_shares(home, &place.home);
    double fondness = json_object_get_double(peek(home, "fondness"));
    place.fondness = place.has_home ? clamp((float)fondness, 1, 100) : 0;
    json_object_put(feet);
    json_object_put(home);
    return place;
}

static json_object *new_share(double share) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return json_object_new_double_s(share, g_ascii_formatd(text, sizeof text, "%.5f", share));
}

/* Starting from what is there keeps members that a later Perch may add. */
static json_object *open_spot(const Document *document, const char *key, const Place *place,
                              Point shares) {
    json_object *object = document_get(document, key);
    if (!json_object_is_type(object, json_type_object)) {
        json_object_put(object);
        object = json_object_new_object();
    }
    put_text(object, "screen", place->screen);
    json_object_object_add(object, "x", new_share(shares.x));
    json_object_object_add(object, "y", new_share(shares.y));
    return object;
}

static void close_spot(Document *document, const char *key, json_object *object) {
    document_set(document, key, json_object_to_json_string(object));
    json_object_put(object);
}

void place_write(Document *document, const Place *place) {
    json_object *feet = open_spot(document, "place", place, place->feet);
    put_text(feet, "facing", place->faces_left ? "left" : "right");
    json_object_object_del(feet, "peeks");
    if (place->peeks) {
        put_bool(feet, "peeks", true);
    }
    close_spot(document, "place", feet);
    if (!place->has_home) {
        document_remove(document, "home");
        return;
    }
    json_object *home = open_spot(document, "home", place, place->home);
    json_object_object_add(home, "fondness", new_share(place->fondness));
    close_spot(document, "home", home);
}

void place_remove(Document *document) {
    document_remove(document, "place");
    document_remove(document, "home");
}
