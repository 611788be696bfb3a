/* Usage: fetch URL DEADLINE_MS MAX_BYTES system|direct-first
 * Runs one job of the network layer, and prints Retry-After and then the body or the sentence. */
#include "net/net.h"

static void on_done(const NetReply *reply, void *loop) {
    g_autofree char *sentence = reply->failure ? net_explain(reply, "Mock") : NULL;
    g_print("%d %s", reply->retry_after, sentence ? sentence : reply->body);
    g_main_loop_quit(loop);
}

int main(int argc, char **argv) {
    g_return_val_if_fail(argc == 5, 2);
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, false);
    NetRequest request = {"mock", argv[1], (int)g_ascii_strtoll(argv[2], NULL, 10),
                          g_ascii_strtoull(argv[3], NULL, 10),
                          g_str_equal(argv[4], "system") ? NET_AS_SYSTEM : NET_DIRECT_FIRST};
    net_get(&request, on_done, loop);
    g_main_loop_run(loop);
    return 0;
}
