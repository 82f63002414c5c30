// Waiting for descriptors and signals. The kernel says what is ready, and is never left to wait.
#include "preload.h"

#include <signal.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/signalfd.h>
#include <sys/time.h>

int poll_now(struct pollfd *fds, nfds_t count) {
    int ready;
    do {
        ready = REAL(poll)(fds, count, 0);
    } while (ready < 0 && errno == EINTR);
    return ready;
}

bool may_block(int fd, int flags) {
    return !(flags & MSG_DONTWAIT) && !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

static nanos millis_timeout(int millis) { return millis < 0 ? NEVER : millis * MILLI; }

static nanos timespec_timeout(const struct timespec *timeout) {
    return timeout == NULL ? NEVER : duration_of(timeout);
}

static int poll_for(struct pollfd *fds, nfds_t count, nanos timeout) {
    int ready = poll_now(fds, count);
    if (ready == 0 && timeout == 0) {
        spend(EMPTY_POLL);
        return 0;
    }
    struct wait wait = {.until = after(timeout), .fds = fds, .count = count};
    for (bool in_time = true; ready == 0 && in_time; ready = poll_now(fds, count)) {
        in_time = await(wait);
    }
    // A loop around a descriptor that is always ready is a busy loop too.
    spend(CLOCK_READ);
    return ready;
}

EXPORT int poll(struct pollfd *fds, nfds_t count, int millis) {
    return has_turn() ? poll_for(fds, count, millis_timeout(millis))
                      : REAL(poll)(fds, count, millis);
}

EXPORT int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask) {
    return has_turn() ? poll_for(fds, count, timespec_timeout(timeout))
                      : REAL(ppoll)(fds, count, timeout, mask);
}

// For the sets to read, to write and of exceptions: what to ask poll, and which answers count.
static const short ASKED[] = {POLLIN, POLLOUT, POLLPRI};
static const short ANSWERS[] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};

static int select_for(int limit, fd_set *sets[3], nanos timeout) {
    struct pollfd fds[FD_SETSIZE];
    nfds_t count = 0;
    for (int fd = 0; fd < limit && fd < FD_SETSIZE; fd++) {
        int events = 0;
        for (size_t set = 0; set < COUNT(ASKED); set++) {
            events |= sets[set] != NULL && FD_ISSET(fd, sets[set]) ? ASKED[set] : 0;
        }
        if (events != 0) {
            fds[count++] = (struct pollfd){.fd = fd, .events = (short)events};
        }
    }
    if (limit < 0 || poll_for(fds, count, timeout) < 0) {
        return fail(EINVAL);
    }
    int ready = 0;
    for (struct pollfd *each = fds; each < fds + count; each++) {
        if (each->revents & POLLNVAL) {
            return fail(EBADF);
        }
        for (size_t set = 0; set < COUNT(ASKED); set++) {
            if ((each->events & ASKED[set]) && (each->revents & ANSWERS[set])) {
                ready++;
            } else if (sets[set] != NULL) {
                FD_CLR(each->fd, sets[set]);
            }
        }
    }
    return ready;
}

EXPORT int select(int limit, fd_set *reads, fd_set *writes, fd_set *errors,
                  struct timeval *timeout) {
    if (!has_turn()) {
        return REAL(select)(limit, reads, writes, errors, timeout);
    }
    fd_set *sets[] = {reads, writes, errors};
    if (timeout == NULL) {
        return select_for(limit, sets, NEVER);
    }
    if (timeout->tv_sec < 0 || timeout->tv_usec < 0) {
        return fail(EINVAL);
    }
    // Linux takes more than a second of microseconds, and writes back the time that is left.
    nanos duration = earlier(timeout->tv_sec, INT_MAX) * SECOND;
    duration += earlier(timeout->tv_usec, INT_MAX) * MICRO;
    nanos until = after(duration);
    int ready = select_for(limit, sets, duration);
    struct timespec left = timespec_of(until - earlier(until, step_now()));
    TIMESPEC_TO_TIMEVAL(timeout, &left);
    return ready;
}

EXPORT int pselect(int limit, fd_set *reads, fd_set *writes, fd_set *errors,
                   const struct timespec *timeout, const sigset_t *mask) {
    fd_set *sets[] = {reads, writes, errors};
    return has_turn() ? select_for(limit, sets, timespec_timeout(timeout))
                      : REAL(pselect)(limit, reads, writes, errors, timeout, mask);
}

static int epoll_for(int epoll, struct epoll_event *events, int most, nanos timeout) {
    struct pollfd any = {.fd = epoll, .events = POLLIN};
    int ready = poll_for(&any, 1, timeout);
    return ready <= 0 ? ready : REAL(epoll_wait)(epoll, events, most, 0);
}

EXPORT int epoll_pwait(int epoll, struct epoll_event *events, int most, int millis,
                       const sigset_t *mask) {
    return has_turn() ? epoll_for(epoll, events, most, millis_timeout(millis))
                      : REAL(epoll_pwait)(epoll, events, most, millis, mask);
}

EXPORT int epoll_wait(int epoll, struct epoll_event *events, int most, int millis) {
    return epoll_pwait(epoll, events, most, millis, NULL);
}

EXPORT int epoll_pwait2(int epoll, struct epoll_event *events, int most,
                        const struct timespec *timeout, const sigset_t *mask) {
    return has_turn() ? epoll_for(epoll, events, most, timespec_timeout(timeout))
                      : REAL(epoll_pwait2)(epoll, events, most, timeout, mask);
}

EXPORT int sigtimedwait(const sigset_t *signals, siginfo_t *info, const struct timespec *timeout) {
    if (!has_turn()) {
        return REAL(sigtimedwait)(signals, info, timeout);
    }
    struct pollfd pending = {.fd = signalfd(-1, signals, SFD_CLOEXEC), .events = POLLIN};
    poll_for(&pending, 1, timespec_timeout(timeout));
    close(pending.fd);
    return REAL(sigtimedwait)(signals, info, &(struct timespec){0});
}

EXPORT int sigwaitinfo(const sigset_t *signals, siginfo_t *info) {
    return sigtimedwait(signals, info, NULL);
}

EXPORT int sigwait(const sigset_t *signals, int *number) {
    do {
        *number = sigwaitinfo(signals, NULL);
    } while (*number < 0 && errno == EINTR);
    return *number < 0 ? errno : 0;
}

EXPORT int pause(void) { return poll(NULL, 0, -1); }
