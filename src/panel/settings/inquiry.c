#include "panel/settings/inquiry.h"

#include "ipc/fields.h"

#define INQUIRY_KEY "perch-inquiry"

ChatServer server_view_now(const ServerView *view) {
    return chat_server(&view->model->now->global, view->purpose);
}

static bool inquiry_is_busy(const Inquiry *inquiry) {
    return inquiry->is_wanted || inquiry->errand;
}

static const char *typed_key(const ServerView *view) {
    return gtk_editable_get_text(GTK_EDITABLE(view->key_entry));
}

static void answer(Inquiry *inquiry, json_object *result, const char *error) {
    row_remark(inquiry->row, error, "error");
    if (inquiry->answered) {
        inquiry->answered(inquiry, error ? NULL : result);
    }
}

static void on_done(json_object *result, const char *error, void *data) {
    Inquiry *inquiry = data;
    inquiry->errand = NULL;
    answer(inquiry, result, error);
    model_announce(inquiry->view->model);
}

static void start(Inquiry *inquiry) {
    static const char *const PURPOSES[] = PURPOSE_NAMES;
    const ServerView *view = inquiry->view;
    ChatServer server = server_view_now(view);
    json_object *request = errand_request(inquiry->action);
    put_text(request, "purpose", PURPOSES[view->purpose]);
    put_text(request, "origin", server.origin);
    if (inquiry == view->key_saving) {
        put_text(request, "key", typed_key(view));
    }
    inquiry->errand = errand_start(ERRAND_TALK, request, (ErrandListener){NULL, on_done, inquiry});
}

static void forget_if_stale(Inquiry *inquiry) {
    ChatServer server = server_view_now(inquiry->view);
    char *subject =
        g_strdup_printf("%d\n%s\n%s\n%s", server.provider, server.address, server.key_variable,
                        inquiry->is_of_the_model ? server.model : "");
    g_autofree char *before = inquiry->subject;
    inquiry->subject = subject;
    if (before && !g_str_equal(before, subject)) {
        errand_abandon(g_steal_pointer(&inquiry->errand));
        inquiry->is_wanted = false;
        answer(inquiry, NULL, NULL);
    }
}

static void follow(GtkWidget *spinner) {
    Inquiry *inquiry = g_object_get_data(G_OBJECT(spinner), INQUIRY_KEY);
    const ServerView *view = inquiry->view;
    forget_if_stale(inquiry);
    if (inquiry->is_wanted && !inquiry->errand && model_is_settled(view->model) &&
        (inquiry->is_of_the_key || !inquiry_is_busy(view->key_saving))) {
        inquiry->is_wanted = false;
        /* A key that is still in its field could not be saved, and its row says why. */
        if (inquiry->is_of_the_key || !*typed_key(view)) {
            start(inquiry);
        }
    }
    g_object_set(spinner, "spinning", inquiry_is_busy(inquiry), "visible", inquiry_is_busy(inquiry),
                 NULL);
}

void inquiry_want(Inquiry *inquiry) {
    ServerView *view = inquiry->view;
    if (!inquiry->is_of_the_key && *typed_key(view) && !inquiry_is_busy(view->key_saving)) {
        inquiry_want(view->key_saving);
    }
    errand_abandon(g_steal_pointer(&inquiry->errand));
    forget_if_stale(inquiry);
    inquiry->is_wanted = true;
    row_remark(inquiry->row, NULL, NULL);
    follow(inquiry->spinner);
}

static void inquiry_free(void *data) {
    g_autofree Inquiry *inquiry = data;
    errand_abandon(inquiry->errand);
    g_free(inquiry->subject);
}

Inquiry *inquiry_add(Inquiry inquiry) {
    Inquiry *self = g_memdup2(&inquiry, sizeof inquiry);
    self->spinner = gtk_spinner_new();
    gtk_box_prepend(GTK_BOX(self->row->controls), self->spinner);
    g_object_set_data_full(G_OBJECT(self->spinner), INQUIRY_KEY, self, inquiry_free);
    model_follow(self->view->model, self->spinner, follow);
    return self;
}

GtkWidget *inquiry_add_button(Inquiry *inquiry, const char *label) {
    GtkWidget *button = gtk_button_new_with_label(label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(inquiry_want), inquiry);
    row_add(inquiry->row, button);
    return button;
}
