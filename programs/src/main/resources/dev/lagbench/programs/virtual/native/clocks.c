// Reading the time, and sleeping.
#include "preload.h"

#include <sys/time.h>

// What the monotonic clocks read at the start. Some programs take zero to mean "not set".
static const nanos UPTIME = 1000 * SECOND;

static nanos epoch(void) {
    static nanos date;
    if (date == 0) {
        date = number_in("LAGBENCH_EPOCH");
    }
    return date;
}

bool is_valid(const struct timespec *time) {
    return time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < SECOND;
}

nanos duration_of(const struct timespec *time) {
    if (!is_valid(time)) {
        return 0;
    }
    return time->tv_sec >= NEVER / SECOND ? NEVER : time->tv_sec * SECOND + time->tv_nsec;
}

struct timespec timespec_of(nanos duration) {
    return (struct timespec){.tv_sec = duration / SECOND, .tv_nsec = duration % SECOND};
}

nanos after(nanos duration) { return duration >= NEVER / 2 ? NEVER : step_now() + duration; }

// A condition variable does not tell its clock, but dates and uptimes lie decades apart.
nanos deadline_at(const struct timespec *time) {
    nanos reading = duration_of(time);
    if (reading == NEVER) {
        return NEVER;
    }
    return reading - (reading >= epoch() ? epoch() : UPTIME);
}

static nanos origin_of(clockid_t clock) {
    switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_REALTIME_ALARM:
    case CLOCK_TAI:
        return epoch();
    case CLOCK_PROCESS_CPUTIME_ID:
    case CLOCK_THREAD_CPUTIME_ID:
        return 0;
    default:
        return UPTIME;
    }
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!takes_part()) {
        return REAL(clock_gettime)(clock, time);
    }
    if (has_turn()) {
        spend(CLOCK_READ);
    }
    *time = timespec_of(origin_of(clock) + step_now());
    return 0;
}

EXPORT int gettimeofday(struct timeval *time, void *zone) {
    struct timespec date;
    clock_gettime(CLOCK_REALTIME, &date);
    TIMESPEC_TO_TIMEVAL(time, &date);
    if (zone != NULL) {
        memset(zone, 0, sizeof(struct timezone));
    }
    return 0;
}

EXPORT time_t time(time_t *seconds) {
    struct timespec date;
    clock_gettime(CLOCK_REALTIME, &date);
    if (seconds != NULL) {
        *seconds = date.tv_sec;
    }
    return date.tv_sec;
}

EXPORT int timespec_get(struct timespec *time, int base) {
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

EXPORT clock_t clock(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return duration_of(&used) / (SECOND / CLOCKS_PER_SEC);
}

EXPORT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                           struct timespec *left) {
    if (!has_turn()) {
        return REAL(clock_nanosleep)(clock, flags, time, left);
    }
    if (!is_valid(time)) {
        return EINVAL;
    }
    nanos until = flags & TIMER_ABSTIME ? deadline_at(time) : after(duration_of(time));
    if (until <= step_now()) {
        yield_turn();
    } else {
        await((struct wait){.until = until});
    }
    return 0;
}

EXPORT int nanosleep(const struct timespec *duration, struct timespec *left) {
    int error = clock_nanosleep(CLOCK_MONOTONIC, 0, duration, left);
    return error == 0 ? 0 : fail(error);
}

EXPORT int usleep(useconds_t micros) {
    struct timespec duration = timespec_of(micros * MICRO);
    return nanosleep(&duration, NULL);
}

EXPORT unsigned sleep(unsigned seconds) {
    struct timespec duration = {.tv_sec = seconds};
    return nanosleep(&duration, &duration) == 0 ? 0 : (unsigned)duration.tv_sec;
}
