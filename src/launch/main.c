/* perch-launch name|open TARGET: GIO's part of quick_launch, which keeps its threads, its plugins
 * and its waiting out of the pet. It prints {"name": ...}, {} or {"error": ...}. */
#include <fcntl.h>
#include <gio/gdesktopappinfo.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "ipc/fields.h"
#include "language/language.h"
#include "store/launch_list.h"

static GAppInfo *find_application(const char *target, GError **error) {
    GDesktopAppInfo *info = g_path_is_absolute(target)
                                ? g_desktop_app_info_new_from_filename(target)
                                : g_desktop_app_info_new(target);
    if (!info) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("the application %s is not installed"),
                    target);
    }
    return G_APP_INFO(info);
}

static GFile *find_file(const char *target, GError **error) {
    if (!g_file_test(target, G_FILE_TEST_EXISTS)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("the file %s is not there"), target);
        return NULL;
    }
    return g_file_new_for_path(target);
}

static char *name_of(const char *target, GError **error) {
    if (launch_kind_of(target) == LAUNCH_APPLICATION) {
        g_autoptr(GAppInfo) application = find_application(target, error);
        return application ? g_strdup(g_app_info_get_name(application)) : NULL;
    }
    if (launch_kind_of(target) == LAUNCH_FILE) {
        g_autoptr(GFile) file = find_file(target, error);
        return file ? g_filename_display_basename(target) : NULL;
    }
    g_autoptr(GUri) uri = g_uri_parse(target, G_URI_FLAGS_PARSE_RELAXED, NULL);
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    return g_strdup(!host || !*host                  ? target
                    : g_str_has_prefix(host, "www.") ? host + strlen("www.")
                                                     : host);
}

static void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *kept) {
    *(GAsyncResult **)kept = g_object_ref(result);
}

static GAsyncResult *wait_for(GAsyncResult **result) {
    while (!*result) {
        g_main_context_iteration(NULL, true);
    }
    return *result;
}

/* Only the asynchronous calls wait for an application that D-Bus starts. */
static void open_target(const char *target, GError **error) {
    g_autoptr(GAsyncResult) result = NULL;
    if (launch_kind_of(target) == LAUNCH_APPLICATION) {
        g_autoptr(GAppInfo) application = find_application(target, error);
        if (application) {
            g_app_info_launch_uris_async(application, NULL, NULL, NULL, keep_result, &result);
            g_app_info_launch_uris_finish(application, wait_for(&result), error);
        }
        return;
    }
    g_autoptr(GFile) file = launch_kind_of(target) == LAUNCH_FILE ? find_file(target, error) : NULL;
    g_autofree char *uri = file ? g_file_get_uri(file) : g_strdup(target);
    if (!*error) {
        g_app_info_launch_default_for_uri_async(uri, NULL, NULL, keep_result, &result);
        g_app_info_launch_default_for_uri_finish(wait_for(&result), error);
    }
    /* GIO says only "Operation not supported". */
    if (g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED)) {
        g_clear_error(error);
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("your desktop has no application that opens %s"), target);
    }
}

/* What is started must neither hold the caller's pipes nor end with its terminal. Returns what was
 * the standard output. */
static int detach(void) {
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int fd = STDIN_FILENO; nothing >= 0 && fd <= STDERR_FILENO; fd++) {
        dup2(nothing, fd);
    }
    setsid();
    return output;
}

int main(int argc, char **argv) {
    language_start();
    if (argc != 3) {
        fputs("usage: perch-launch name|open TARGET\n", stderr);
        return 2;
    }
    int output = detach();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) answer = json_object_new_object();
    if (strcmp(argv[1], "open") == 0) {
        open_target(argv[2], &error);
    } else {
        g_autofree char *name = name_of(argv[2], &error);
        put_text(answer, "name", name);
    }
    if (error) {
        g_autofree char *message = g_utf8_make_valid(error->message, -1);
        put_text(answer, "error", message);
    }
    return dprintf(output, "%s", ipc_format(answer)) < 0;
}
