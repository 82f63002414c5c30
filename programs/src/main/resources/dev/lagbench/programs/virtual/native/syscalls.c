// System calls that programs make by number, as Rust, C++ and Python do.
#include "preload.h"

#include <linux/futex.h>
#include <stdarg.h>
#include <sys/random.h>

union argument {
    long number;
    void *pointer;
};

enum { ARGUMENTS = 6 };

static long futex(const int *word, int operation, int value, const struct timespec *time) {
    int command = operation & FUTEX_CMD_MASK;
    if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) {
        // A wait may end without cause, so waking all is right whatever their bit sets.
        return wake(word, command == FUTEX_WAKE && value > 0 ? value : INT_MAX);
    }
    if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) {
        unsupported("it used a futex for more than waiting and waking");
    }
    if (__atomic_load_n(word, __ATOMIC_SEQ_CST) != value) {
        return fail(EAGAIN);
    }
    nanos until = NEVER;
    if (time != NULL) {
        until = command == FUTEX_WAIT ? after(duration_of(time)) : deadline_at(time);
    }
    return await_object(word, until) ? 0 : fail(ETIMEDOUT);
}

static long real_syscall(long number, const union argument *a) {
    return REAL(syscall)(number, a[0].number, a[1].number, a[2].number, a[3].number, a[4].number,
                         a[5].number);
}

static long simulated_syscall(long number, const union argument *a) {
    int first = (int)a[0].number;
    switch (number) {
    case SYS_futex:
        return futex(a[0].pointer, (int)a[1].number, (int)a[2].number, a[3].pointer);
    case SYS_getrandom:
        return getrandom(a[0].pointer, (size_t)a[1].number, (unsigned)a[2].number);
    case SYS_clock_gettime:
        return clock_gettime(first, a[1].pointer);
    case SYS_nanosleep:
        return nanosleep(a[0].pointer, a[1].pointer);
    case SYS_sched_yield:
        return sched_yield();
    case SYS_accept4:
        return accept4(first, (struct sockaddr *)a[1].pointer, a[2].pointer, (int)a[3].number);
    case SYS_sendmmsg:
        return sendmmsg(first, a[1].pointer, (unsigned)a[2].number, (int)a[3].number);
    case SYS_recvmmsg:
        return recvmmsg(first, a[1].pointer, (unsigned)a[2].number, (int)a[3].number, a[4].pointer);
    case SYS_io_uring_setup:
        unsupported("it used io_uring");
    default:
        return real_syscall(number, a);
    }
}

// Like the C library's, it takes six arguments however many were passed.
EXPORT long syscall(long number, ...) {
    union argument a[ARGUMENTS];
    va_list rest;
    va_start(rest, number);
    for (size_t i = 0; i < ARGUMENTS; i++) {
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses the va_start above.
        a[i].number = va_arg(rest, long);
    }
    va_end(rest);
    if (number == SYS_socket) {
        return socket((int)a[0].number, (int)a[1].number, (int)a[2].number);
    }
    return has_turn() ? simulated_syscall(number, a) : real_syscall(number, a);
}
