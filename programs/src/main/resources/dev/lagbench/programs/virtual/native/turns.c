// Threads take turns, in a fixed order. The clock moves only when all of them wait.
#include "preload.h"

#include <linux/futex.h>
#include <sched.h>

enum { MOST_THREADS = 4096, BUDGET = 1000 };

// How long a busy loop pauses each time that it has spent the budget.
static const nanos PAUSE = 250 * MICRO;

static struct thread threads[MOST_THREADS];
static size_t thread_count;
static __thread struct thread *self __attribute__((tls_model("initial-exec")));
static __thread bool running __attribute__((tls_model("initial-exec")));
static uint64_t waits;
static int spent;
// A thread that has had its last turn, and may still be giving back its memory.
static pid_t leaving;

void turns_start(void) {
    self = turns_add();
    self->id = pthread_self();
    running = true;
}

bool has_turn(void) { return takes_part() && running; }

bool turns_shared(void) { return thread_count > 1 && has_turn(); }

struct thread *turns_add(void) {
    size_t index = 0;
    while (index < thread_count && threads[index].state != UNUSED) {
        index++;
    }
    if (index == MOST_THREADS) {
        unsupported("it started more than 4096 threads");
    }
    if (index == thread_count) {
        thread_count++;
    }
    threads[index] = (struct thread){.state = RUNNABLE};
    return &threads[index];
}

struct thread *turns_find(pthread_t id) {
    for (size_t i = 0; i < thread_count; i++) {
        if (threads[i].state != UNUSED && pthread_equal(threads[i].id, id)) {
            return &threads[i];
        }
    }
    return NULL;
}

static void resume(struct thread *thread) {
    __atomic_store_n(&thread->resumed, 1, __ATOMIC_RELEASE);
    REAL(syscall)(SYS_futex, &thread->resumed, FUTEX_WAKE_PRIVATE, 1);
}

static void suspend(void) {
    while (!__atomic_exchange_n(&self->resumed, 0, __ATOMIC_ACQUIRE)) {
        REAL(syscall)(SYS_futex, &self->resumed, FUTEX_WAIT_PRIVATE, 0, NULL);
    }
    while (leaving != 0 && REAL(syscall)(SYS_tgkill, getpid(), leaving, 0) == 0) {
        REAL(sched_yield)();
    }
    leaving = 0;
}

static struct thread *next_runnable(void) {
    for (size_t i = 1; i <= thread_count; i++) {
        struct thread *thread = &threads[((size_t)(self - threads) + i) % thread_count];
        if (thread->state == RUNNABLE) {
            return thread;
        }
    }
    return NULL;
}

static nanos next_deadline(void) {
    nanos until = timers_next();
    for (struct thread *thread = threads; thread < threads + thread_count; thread++) {
        if (thread->state == WAITING) {
            until = earlier(until, thread->wait.until);
        }
    }
    return until;
}

// Wakes the threads whose descriptors are ready, and says whether to look again before the clock
// moves.
static bool check_descriptors(void) {
    bool watched = false;
    bool woken = false;
    for (struct thread *thread = threads; thread < threads + thread_count; thread++) {
        if (thread->state == WAITING && thread->wait.count > 0) {
            watched = true;
            if (poll_now(thread->wait.fds, thread->wait.count) != 0) {
                thread->state = RUNNABLE;
                woken = true;
            }
        }
    }
    return woken || (watched && await_children(next_deadline() != NEVER));
}

static void move_clock(void) {
    bool delivered = step_advance(next_deadline());
    timers_fire();
    spent = 0;
    for (struct thread *thread = threads; thread < threads + thread_count; thread++) {
        if (thread->state == WAITING) {
            thread->timed_out = thread->wait.until <= step_now();
            if (thread->timed_out || (delivered && thread->wait.any_delivery)) {
                thread->state = RUNNABLE;
            }
        }
    }
}

static struct thread *choose_next(void) {
    for (;;) {
        struct thread *next = next_runnable();
        if (next != NULL) {
            return next;
        }
        sockets_tend();
        if (!check_descriptors()) {
            move_clock();
        }
    }
}

static void pass_turn(void) {
    int error = errno;
    running = false;
    struct thread *next = choose_next();
    if (next != self) {
        resume(next);
        suspend();
    }
    running = true;
    errno = error;
}

void turns_begin(struct thread *thread) {
    self = thread;
    suspend();
    running = true;
}

void turns_end(void) {
    wake(self, INT_MAX);
    self->state = UNUSED;
    running = false;
    for (size_t i = 0; i < thread_count; i++) {
        if (threads[i].state != UNUSED) {
            struct thread *next = choose_next();
            // The main thread stays listed for as long as the process lives.
            pid_t id = (pid_t)REAL(syscall)(SYS_gettid);
            leaving = id == getpid() ? 0 : id;
            resume(next);
            return;
        }
    }
}

bool await(struct wait wait) {
    // A loop of waits that have already run out must not hold the clock still.
    if (wait.until != NEVER && wait.until <= step_now()) {
        wait.until = after(MICRO);
    }
    self->wait = wait;
    self->waiting_since = waits++;
    self->timed_out = false;
    self->state = WAITING;
    pass_turn();
    return !self->timed_out;
}

bool await_object(const void *object, nanos until) {
    return await((struct wait){.until = until, .object = object});
}

bool await_descriptor(int fd, short events, nanos until) {
    struct pollfd watched = {.fd = fd, .events = events};
    return poll_now(&watched, 1) != 0 ||
           await((struct wait){.until = until, .fds = &watched, .count = 1});
}

// Those that have waited longest go first.
int wake(const void *object, int most) {
    int woken = 0;
    for (; woken < most; woken++) {
        struct thread *first = NULL;
        for (struct thread *thread = threads; thread < threads + thread_count; thread++) {
            if (thread->state == WAITING && thread->wait.object == object &&
                (first == NULL || thread->waiting_since < first->waiting_since)) {
                first = thread;
            }
        }
        if (first == NULL) {
            break;
        }
        first->state = RUNNABLE;
    }
    return woken;
}

void spend(enum cost cost) {
    spent += (int)cost;
    if (spent > BUDGET) {
        await((struct wait){.until = after(PAUSE), .any_delivery = true});
    }
}

void yield_turn(void) {
    spend(YIELD);
    pass_turn();
}
