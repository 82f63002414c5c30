// Starting, joining and ending threads.
#include "preload.h"

#include <sched.h>

static pthread_key_t ending;

// Its turn has to outlast the other destructors, so it asks to be called in every round of them.
static void end_thread(void *value) {
    static __thread int rounds __attribute__((tls_model("initial-exec")));
    if (++rounds < PTHREAD_DESTRUCTOR_ITERATIONS) {
        pthread_setspecific(ending, value);
    } else if (has_turn()) {
        turns_end();
    }
}

static void *run_thread(void *argument) {
    struct thread *thread = argument;
    turns_begin(thread);
    pthread_setspecific(ending, &ending);
    return thread->start(thread->argument);
}

EXPORT int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*start)(void *),
                          void *argument) {
    if (!has_turn()) {
        return REAL(pthread_create)(id, attributes, start, argument);
    }
    if (!turns_shared()) {
        pthread_key_create(&ending, end_thread);
        pthread_setspecific(ending, &ending);
    }
    struct thread *thread = turns_add();
    thread->start = start;
    thread->argument = argument;
    // The C library may wait for a lock in here, and the thread cannot take a turn until it exists.
    thread->wait.until = NEVER;
    thread->state = WAITING;
    int error = REAL(pthread_create)(id, attributes, run_thread, thread);
    thread->state = error == 0 ? RUNNABLE : UNUSED;
    if (error == 0) {
        thread->id = *id;
    }
    return error;
}

static int join_by(pthread_t id, void **result, nanos until) {
    struct thread *thread = pthread_equal(id, pthread_self()) ? NULL : turns_find(id);
    if (thread != NULL && !await_object(thread, until) && turns_find(id) == thread) {
        return ETIMEDOUT;
    }
    return REAL(pthread_join)(id, result);
}

EXPORT int pthread_join(pthread_t id, void **result) {
    return has_turn() ? join_by(id, result, NEVER) : REAL(pthread_join)(id, result);
}

EXPORT int pthread_timedjoin_np(pthread_t id, void **result, const struct timespec *time) {
    return has_turn() ? join_by(id, result, deadline_at(time))
                      : REAL(pthread_timedjoin_np)(id, result, time);
}

EXPORT int sched_yield(void) {
    if (!has_turn()) {
        return REAL(sched_yield)();
    }
    yield_turn();
    return 0;
}
