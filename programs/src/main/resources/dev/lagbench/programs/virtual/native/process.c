// The start and the end of the process.
#include "preload.h"

#include <signal.h>

enum { FIRST_OWN_DESCRIPTOR = 512 };

static bool started;
static pid_t program;

void *real_function(void **cache, const char *name) {
    void *found = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (found == NULL) {
        // On x86-64, dlsym can give an older kind of condition variable.
        if (strncmp(name, "pthread_cond_", strlen("pthread_cond_")) == 0) {
            found = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
        }
        if (found == NULL) {
            found = dlsym(RTLD_NEXT, name);
        }
        if (found == NULL) {
            abort();
        }
        __atomic_store_n(cache, found, __ATOMIC_RELAXED);
    }
    return found;
}

int64_t number_in(const char *variable) {
    const char *text = getenv(variable);
    return text == NULL ? 0 : strtoll(text, NULL, 10);
}

static void forked(void) { program = 0; }

// Another library's constructor may call in before this one has run.
__attribute__((constructor)) static void start(void) {
    if (started || environ == NULL) {
        return;
    }
    started = true;
    int error = errno;
    forbid_internet();
    if (getppid() == number_in("LAGBENCH_PARENT")) {
        seed_addresses();
        program = getpid();
        turns_start();
        pthread_atfork(NULL, NULL, forked);
    }
    errno = error;
}

bool takes_part(void) {
    start();
    return program != 0;
}

bool is_program(void) { return takes_part() && getpid() == program; }

int set_aside(int fd) {
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR);
    if (moved < 0) {
        return fd;
    }
    REAL(close)(fd);
    return moved;
}

void *resize(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (resized == NULL) {
        unsupported("it ran out of memory");
    }
    return resized;
}

__attribute__((destructor)) static void leave(void) {
    if (is_program()) {
        step_leave();
    }
}

static void crashed(int number) {
    leave();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

// Without this, a crash would be dated at the start of its step.
void report_crashes(void) {
    static const int fatal[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGSEGV, SIGTRAP};
    for (size_t i = 0; i < COUNT(fatal); i++) {
        struct sigaction action;
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = crashed;
            sigaction(fatal[i], &action, NULL);
        }
    }
}

EXPORT void _exit(int status) {
    leave();
    REAL(_exit)(status);
    __builtin_unreachable();
}

EXPORT void _Exit(int status) { _exit(status); }

EXPORT int execve(const char *path, char *const arguments[], char *const environment[]) {
    leave();
    return REAL(execve)(path, arguments, environment);
}

EXPORT int execv(const char *path, char *const arguments[]) {
    return execve(path, arguments, environ);
}

EXPORT int execvp(const char *file, char *const arguments[]) {
    leave();
    return REAL(execvp)(file, arguments);
}
