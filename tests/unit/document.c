#include <string.h>

#include "store/document.h"

static Document *parse(const char *text, GError **error) {
    return document_parse(text, strlen(text), error);
}

static int number_at(const Document *document, const char *key) {
    json_object *value = document_get(document, key);
    int number = value ? json_object_get_int(value) : -1;
    json_object_put(value);
    return number;
}

static void test_edits(void) {
    /* Before; with a.b set to 7; with a.b then removed. */
    static const char *const CASES[][3] = {
        {"{}", "{\n  \"a.b\": 7\n}", "{\n}"},
        {"{\"a\": {\"b\": 1, \"c\": 2}}", "{\"a\": {\"b\": 7, \"c\": 2}}", "{\"a\": { \"c\": 2}}"},
        {"{\r\n\t\"x\": 1 // one\r\n}\r\n", "{\r\n\t\"x\": 1, // one\r\n\t\"a.b\": 7\r\n}\r\n",
         "{\r\n\t\"x\": 1 // one\r\n}\r\n"},
        {"/* \"a.b\": 0 */ {\"a.b\": /* } */ [1, \"]\"], \"u\": \"//\",}",
         "/* \"a.b\": 0 */ {\"a.b\": /* } */ 7, \"u\": \"//\",}",
         "/* \"a.b\": 0 */ { \"u\": \"//\",}"},
        {"{\"a.b\": 1, \"a.b\": 2}", "{\"a.b\": 1, \"a.b\": 7}", "{ }"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Document) document = parse(CASES[i][0], NULL);
        document_set(document, "a.b", "7");
        g_assert_cmpstr(document_text(document), ==, CASES[i][1]);
        document_remove(document, "a.b");
        g_assert_cmpstr(document_text(document), ==, CASES[i][2]);
    }
}

static void test_faults(void) {
    static const char *const CASES[][2] = {
        {"{\n\"a\": 1\n\"b\": 2}", "line 3"}, {"{\"a\": ", "line 1"}, {"[1]", "one JSON object"},
        {"{}\n{}", "after the closing"},      {"{ /* }", "line 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(CASES[i][0], &error));
        g_assert_nonnull(strstr(error->message, CASES[i][1]));
    }
}

/* Whatever parses after a few slips of the hand can be edited without loss. */
static void test_mutations(void) {
    static const char BYTES[] = "{}[]\"',:/*#\\\n 1a";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int parsed = 0;
    for (int i = 0; i < 30000; i++) {
        char text[] = "{\"a\": {\"b\": 1, }, // c\n \"k\": 5, /* d */ \"z\": [\"x\", {}] }  ";
        for (int j = g_rand_int_range(random, 0, 3); j >= 0; j--) {
            text[g_rand_int_range(random, 0, sizeof text - 1)] =
                BYTES[g_rand_int_range(random, 0, sizeof BYTES - 1)];
        }
        g_autoptr(Document) document = parse(text, NULL);
        if (!document) {
            continue;
        }
        int kept = number_at(document, "k");
        document_remove(document, "z");
        document_set(document, "a.b", "7");
        g_autoptr(Document) again = parse(document_text(document), NULL);
        g_assert_cmpstr(again ? "" : text, ==, "");
        g_assert_cmpint(number_at(again, "a.b"), ==, 7);
        g_assert_cmpint(number_at(again, "k"), ==, kept);
        parsed++;
    }
    g_assert_cmpint(parsed, >, 1000);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/document/an-edit-changes-nothing-else", test_edits);
    g_test_add_func("/document/a-fault-is-named", test_faults);
    g_test_add_func("/document/what-parses-can-be-edited", test_mutations);
    return g_test_run();
}
