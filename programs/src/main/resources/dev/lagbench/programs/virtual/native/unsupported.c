// Calls that would escape the virtual clock. They end the run, so that it cannot mislead.
#include "preload.h"

#include <netdb.h>
#include <stdio.h>
#include <sys/time.h>
#include <threads.h>

static void refuse_if(bool used, const char *what) {
    if (used && has_turn()) {
        unsupported(what);
    }
}

static const char SIGNAL_TIMER[] = "it set a timer that sends a signal";

EXPORT unsigned alarm(unsigned seconds) {
    refuse_if(seconds > 0, SIGNAL_TIMER);
    return REAL(alarm)(seconds);
}

EXPORT int setitimer(__itimer_which_t which, const struct itimerval *setting,
                     struct itimerval *old) {
    refuse_if(setting != NULL && timerisset(&setting->it_value), SIGNAL_TIMER);
    return REAL(setitimer)(which, setting, old);
}

EXPORT int timer_settime(timer_t timer, int flags, const struct itimerspec *setting,
                         struct itimerspec *old) {
    refuse_if(duration_of(&setting->it_value) > 0, SIGNAL_TIMER);
    return REAL(timer_settime)(timer, flags, setting, old);
}

EXPORT int thrd_create(thrd_t *id, thrd_start_t start, void *argument) {
    refuse_if(true, "it started a thread with thrd_create");
    return REAL(thrd_create)(id, start, argument);
}

EXPORT int pthread_cancel(pthread_t id) {
    refuse_if(true, "it cancelled a thread");
    return REAL(pthread_cancel)(id);
}

EXPORT int pthread_barrier_wait(pthread_barrier_t *barrier) {
    refuse_if(true, "it waited at a pthread barrier");
    return REAL(pthread_barrier_wait)(barrier);
}

EXPORT FILE *fdopen(int fd, const char *mode) {
    refuse_if(socket_of(fd) != NULL, "it opened a socket as a FILE");
    return REAL(fdopen)(fd, mode);
}

EXPORT int getaddrinfo_a(int mode, struct gaicb *requests[], int count, struct sigevent *event) {
    (void)mode, (void)requests, (void)count, (void)event;
    refuse_if(true, "it looked up a name with getaddrinfo_a");
    return EAI_AGAIN;
}

// liburing makes its system calls inline.
EXPORT int io_uring_queue_init_params(unsigned entries, void *ring, void *parameters) {
    (void)entries, (void)ring, (void)parameters;
    refuse_if(true, "it used io_uring");
    return -ENOSYS;
}

EXPORT int io_uring_queue_init(unsigned entries, void *ring, unsigned flags) {
    (void)flags;
    return io_uring_queue_init_params(entries, ring, NULL);
}
