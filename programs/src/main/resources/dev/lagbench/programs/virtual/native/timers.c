// A timerfd is an eventfd, to which the library adds each expiry.
#include "preload.h"

#include <sys/eventfd.h>
#include <sys/timerfd.h>

enum { MOST_TIMERS = 1024 };

struct timer {
    int fd;
    nanos due, interval;
};

static struct timer timers[MOST_TIMERS];
static size_t timer_count;

static struct timer *timer_of(int fd) {
    for (size_t i = 0; i < timer_count; i++) {
        if (timers[i].fd == fd) {
            return &timers[i];
        }
    }
    return NULL;
}

nanos timers_next(void) {
    nanos next = NEVER;
    for (size_t i = 0; i < timer_count; i++) {
        next = earlier(next, timers[i].due);
    }
    return next;
}

void timers_fire(void) {
    for (struct timer *timer = timers; timer < timers + timer_count; timer++) {
        nanos late = step_now() - timer->due;
        if (late >= 0) {
            bool repeats = timer->interval > 0 && timer->interval < NEVER / 2;
            int64_t expiries = repeats ? 1 + late / timer->interval : 1;
            timer->due = repeats ? timer->due + expiries * timer->interval : NEVER;
            eventfd_write(timer->fd, (eventfd_t)expiries);
        }
    }
}

EXPORT int timerfd_create(int clock, int flags) {
    if (!has_turn()) {
        return REAL(timerfd_create)(clock, flags);
    }
    if (timer_count == MOST_TIMERS) {
        unsupported("it opened more than 1024 timers");
    }
    // The two kinds have the same flags.
    int fd = eventfd(0, flags);
    if (fd >= 0) {
        timers[timer_count++] = (struct timer){.fd = fd, .due = NEVER};
    }
    return fd;
}

EXPORT int timerfd_gettime(int fd, struct itimerspec *setting) {
    struct timer *timer = has_turn() ? timer_of(fd) : NULL;
    if (timer == NULL) {
        return REAL(timerfd_gettime)(fd, setting);
    }
    setting->it_value = timespec_of(timer->due == NEVER ? 0 : timer->due - step_now());
    setting->it_interval = timespec_of(timer->interval);
    return 0;
}

EXPORT int timerfd_settime(int fd, int flags, const struct itimerspec *setting,
                           struct itimerspec *old) {
    struct timer *timer = has_turn() ? timer_of(fd) : NULL;
    if (timer == NULL) {
        return REAL(timerfd_settime)(fd, flags, setting, old);
    }
    struct itimerspec wanted = *setting;
    if (!is_valid(&wanted.it_value) || !is_valid(&wanted.it_interval)) {
        return fail(EINVAL);
    }
    if (old != NULL) {
        timerfd_gettime(fd, old);
    }
    struct pollfd expired = {.fd = fd, .events = POLLIN};
    eventfd_t dropped;
    if (poll_now(&expired, 1) > 0) {
        eventfd_read(fd, &dropped);
    }
    nanos value = duration_of(&wanted.it_value);
    timer->interval = duration_of(&wanted.it_interval);
    timer->due = NEVER;
    if (value > 0) {
        timer->due = flags & TFD_TIMER_ABSTIME ? deadline_at(&wanted.it_value) : after(value);
    }
    timers_fire();
    return 0;
}

EXPORT int close(int fd) {
    struct timer *timer = has_turn() ? timer_of(fd) : NULL;
    if (timer != NULL && is_program()) {
        *timer = timers[--timer_count];
    }
    return REAL(close)(fd);
}
