#include "desktop/worker.h"

#include <glib.h>

typedef struct Task {
    JobStep work; /* NULL ends the thread. */
    JobStep finish;
    void *job;
} Task;

struct Worker {
    bool is_inline;
    GThread *thread;
    GAsyncQueue *to_do;
    GAsyncQueue *done;
};

Worker *worker_new(bool is_inline) {
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){is_inline, NULL, g_async_queue_new(), g_async_queue_new()};
    return worker;
}

static void finish_task(Task task) {
    if (task.finish) {
        task.finish(task.job);
    }
}

static gboolean finish_tasks(void *user_data) {
    Worker *worker = user_data;
    Task *task = NULL;
    while ((task = g_async_queue_try_pop(worker->done))) {
        finish_task(*task);
        g_free(task);
    }
    return G_SOURCE_REMOVE;
}

static void *work_through_tasks(void *user_data) {
    Worker *worker = user_data;
    Task *task = NULL;
    while ((task = g_async_queue_pop(worker->to_do))->work) {
        task->work(task->job);
        g_async_queue_push(worker->done, task);
        g_idle_add_full(G_PRIORITY_DEFAULT, finish_tasks, worker, NULL);
    }
    g_free(task);
    return NULL;
}

void worker_run(Worker *worker, JobStep work, JobStep finish, void *job) {
    if (worker->is_inline) {
        work(job);
        finish_task((Task){work, finish, job});
        return;
    }
    if (!worker->thread) {
        worker->thread = g_thread_new("worker", work_through_tasks, worker);
    }
    g_async_queue_push(worker->to_do, g_memdup2(&(Task){work, finish, job}, sizeof(Task)));
}

void worker_drain(Worker *worker) {
    if (worker->thread) {
        g_async_queue_push(worker->to_do, g_new0(Task, 1));
        g_thread_join(g_steal_pointer(&worker->thread));
    }
    worker->is_inline = true;
    finish_tasks(worker);
    while (g_idle_remove_by_data(worker)) {
    }
}

void worker_free(Worker *worker) {
    worker_drain(worker);
    g_async_queue_unref(worker->to_do);
    g_async_queue_unref(worker->done);
    g_free(worker);
}
