#include "viewer/background_task.h"

#include "window/window.h"

enum { RUNNING, DONE, ABANDONED };

struct wh_background_task {
    wh_background_task_work *work;
    void (*discard)(void *state);
    void *state;
    wh_thread *thread;
    atomic_bool cancelled;
    atomic_int stage; /* whichever thread changes it second frees the task */
};

static void destroy(wh_background_task *task)
{
    if (task->discard)
        task->discard(task->state);
    free(task);
}

static void run(void *argument)
{
    wh_background_task *task = argument;
    task->work(task->state, &task->cancelled);
    if (atomic_exchange(&task->stage, DONE) == ABANDONED)
        destroy(task);
    else
        wh_window_wake();
}

wh_background_task *wh_background_task_start(wh_background_task_work *work,
                                             void (*discard)(void *state), void *state)
{
    wh_background_task *task = malloc(sizeof *task);
    if (task) {
        *task = (wh_background_task){.work = work, .discard = discard, .state = state};
        task->thread = wh_thread_start(run, task);
    }
    if (task && task->thread)
        return task;
    if (discard)
        discard(state);
    free(task);
    return NULL;
}

void *wh_background_task_result(const wh_background_task *task)
{
    return task && task->stage == DONE ? task->state : NULL;
}

void wh_background_task_end(wh_background_task *task, double seconds)
{
    if (!task)
        return;
    wh_thread *thread = task->thread;
    task->cancelled = task->stage == RUNNING;
    if (atomic_exchange(&task->stage, ABANDONED) == RUNNING) {
        wh_thread_join_within(thread, seconds);
        return;
    }
    wh_thread_join(thread);
    destroy(task);
}
