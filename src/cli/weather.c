/* perch weather. The running pet does the work and the wording. */
#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

/* Longer than the pet waits for the service. */
#define TIMEOUT_MS 15000

/* The spaces that fill a terminal's column after the text. */
static int padding(const char *text, int width) {
    for (; *text; text = g_utf8_next_char(text)) {
        width -= g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
    }
    return MAX(width, 1);
}

static void print_forecast(json_object *data) {
    json_object *now = peek(data, "now");
    json_object *days = peek(data, "days");
    cli_print_marked(MARK_BOLD, peek_text(data, "city"), "%s", "");
    if (*peek_text(data, "stale_text")) {
        cli_print_marked(MARK_DOUBTFUL, peek_text(data, "stale_text"), "%s", "");
    }
    if (*peek_text(data, "failure")) {
        cli_print("%s", peek_text(data, "failure"));
    }
    cli_print("%s", peek_text(now, "text"));
    cli_print("%s", peek_text(now, "detail"));
    for (size_t i = 0; i < peek_length(days); i++) {
        json_object *day = json_object_array_get_idx(days, i);
        const char *name = peek_text(day, "name");
        const char *range = peek_text(day, "range");
        cli_print("  %s%*s%s%*s%s", name, padding(name, 11), "", range, padding(range, 16), "",
                  peek_text(day, "text"));
    }
}

static void print_cities(json_object *cities) {
    for (size_t i = 0; i < peek_length(cities); i++) {
        json_object *city = json_object_array_get_idx(cities, i);
        cli_print("%c %-9d %s (%.2f, %.2f)",
                  json_object_get_boolean(peek(city, "main")) ? '*' : ' ', peek_int(city, "id"),
                  peek_text(city, "label"), json_object_get_double(peek(city, "latitude")),
                  json_object_get_double(peek(city, "longitude")));
    }
}

static void print_reply(json_object *data) {
    if (peek(data, "now")) {
        print_forecast(data);
    } else if (peek(data, "cities") && peek_length(peek(data, "cities")) == 0) {
        cli_print("%s", _("No cities yet."));
    }
    print_cities(peek(data, "cities"));
    print_cities(peek(data, "candidates"));
    if (peek(data, "credit")) {
        cli_print("%s <%s>", peek_text(data, "credit"), peek_text(data, "credit_url"));
    }
}

static int call(json_object *request, bool is_adding, bool as_json) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(request, TIMEOUT_MS, &error);
    if (error && as_json) {
        data = json_object_new_object();
        put_text(data, "failure", error->message);
    } else if (error) {
        return cli_fail("%s", error->message);
    }
    if (as_json) {
        cli_print_json(data);
    } else {
        print_reply(data);
    }
    if (is_adding && peek(data, "candidates")) {
        return cli_fail(_("nothing was added; say which one is meant with --id and its number"));
    }
    return error ? CLI_FAILED : CLI_DONE;
}

int command_weather(int argc, char **argv) {
    static const char *const ACTIONS[] = {"show", "list", "search", "add", "remove", "main", NULL};
    const char *id_text = NULL;
    bool as_json = false;
    int id = 0;
    const CliOption options[] = {{"--id", &id_text}, {"--json", .flag = &as_json}, {0}};
    if (!cli_parse(&argc, argv, options, 0, G_MAXINT) ||
        !cli_check_choice("ACTION", argv[1], ACTIONS) ||
        !cli_parse_int("--id", id_text, 1, G_MAXINT, &id)) {
        return CLI_WRONG_USAGE;
    }
    const char *action = argc > 1 ? argv[1] : "show";
    bool is_adding = g_str_equal(action, "add");
    if (!g_str_equal(action, "show") && g_str_equal(action, "list") != (argc == 2)) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), action);
    }
    if (id && !is_adding) {
        return cli_wrong_usage(_("--id goes only with add"));
    }
    g_autofree char *name = argc > 2 ? g_strjoinv(" ", argv + 2) : NULL;
    if (name && !g_utf8_validate(name, -1, NULL)) {
        return cli_fail(_("the name is not valid UTF-8; convert it with iconv"));
    }
    json_object *request = ipc_command_new("weather");
    put_text(request, "action", action);
    put_text(request, "name", name);
    if (id) {
        put_int(request, "city", id);
    }
    return call(request, is_adding, as_json);
}
