#include "modules/weather/service.h"

#include "net/net.h"

#define DEADLINE_MS 10000
#define MAX_REPLY_BYTES 32768
#define MAX_REPLY_VALUES 5000
/* Its shortest limit is by the minute. */
#define USUAL_PAUSE_SECONDS 60

typedef struct Question {
    Weather *weather;
    char *base;
    NetJob *job;
    Answered answered;
    void *data;
} Question;

static void conclude(Question *question, json_object *reply, const char *failure) {
    g_queue_remove(&question->weather->questions, question);
    question->answered(reply, failure, question->data);
    g_free(question->base);
    g_free(question);
}

char *service_nonsense(void) {
    return net_explain(&(NetReply){NET_NONSENSE}, SERVICE_NAME);
}

static void on_done(const NetReply *reply, void *data) {
    Question *question = data;
    Weather *weather = question->weather;
    if (reply->failure == NET_RATE_LIMITED) {
        Time pause = SECONDS(reply->retry_after ? reply->retry_after : USUAL_PAUSE_SECONDS);
        cache_hold(weather->cache, question->base, weather_now(weather) + pause);
        cache_save(weather->cache, &weather->cities, weather->host);
    }
    g_autoptr(json_object) object =
        reply->body ? ipc_parse(reply->body, reply->length, MAX_REPLY_VALUES, NULL) : NULL;
    g_autofree char *failure = reply->failure ? net_explain(reply, SERVICE_NAME)
                               : object       ? NULL
                                              : service_nonsense();
    conclude(question, object, failure);
}

void service_ask(Weather *weather, const char *base, const char *url, Answered answered,
                 void *data) {
    Time now = weather_now(weather);
    if (now < cache_held_until(weather->cache, base, now)) {
        g_autofree char *failure = net_explain(&(NetReply){NET_RATE_LIMITED}, SERVICE_NAME);
        answered(NULL, failure, data);
        return;
    }
    Question *question = g_new(Question, 1);
    *question = (Question){weather, g_strdup(base), .answered = answered, .data = data};
    question->job =
        net_get(&(NetRequest){"weather", url, DEADLINE_MS, MAX_REPLY_BYTES}, on_done, question);
    g_queue_push_tail(&weather->questions, question);
}

void service_stop(Weather *weather) {
    Question *question = NULL;
    while ((question = g_queue_peek_head(&weather->questions))) {
        net_cancel(question->job);
        conclude(question, NULL, NULL);
    }
}
