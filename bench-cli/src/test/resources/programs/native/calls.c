// Asserts that each way to wait takes its time and no more, and then becomes the game of echo.c.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <errno.h>
#include <linux/futex.h>
#include <netdb.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#define TAKES(seconds, condition)                                                                  \
    do {                                                                                           \
        struct timespec start = in(0);                                                             \
        assert(condition);                                                                         \
        assert(in(0).tv_sec == start.tv_sec + (seconds) && in(0).tv_nsec == start.tv_nsec);        \
    } while (0)

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static sem_t semaphore;
static int word;
static int ends[2];

static struct timespec in(int seconds) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_sec += seconds;
    return time;
}

// It lets go of one thing every two seconds.
static void *hold(void *result) {
    pthread_mutex_lock(&mutex);
    pthread_rwlock_wrlock(&lock);
    sleep(2);
    pthread_mutex_unlock(&mutex);
    sleep(2);
    pthread_rwlock_unlock(&lock);
    sleep(2);
    sem_post(&semaphore);
    sleep(2);
    syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1);
    sleep(2);
    assert(write(ends[1], "x", 1) == 1);
    sleep(2);
    return result;
}

static void check_threads(void) {
    pthread_t thread;
    struct timespec due;
    struct timespec second = {1, 0};
    void *result;
    char byte;
    assert(sem_init(&semaphore, 0, 0) == 0 && pipe(ends) == 0);
    pthread_create(&thread, NULL, hold, &word);
    TAKES(0, sched_yield() == 0);
    TAKES(1, (due = in(1), pthread_mutex_timedlock(&mutex, &due) == ETIMEDOUT));
    TAKES(1, pthread_mutex_lock(&mutex) == 0);
    TAKES(1, (due = in(1), pthread_rwlock_timedwrlock(&lock, &due) == ETIMEDOUT));
    TAKES(1, pthread_rwlock_rdlock(&lock) == 0);
    TAKES(1, (due = in(1), sem_timedwait(&semaphore, &due) == -1 && errno == ETIMEDOUT));
    TAKES(1, sem_wait(&semaphore) == 0);
    TAKES(1, syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, &second) == -1);
    TAKES(1, syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, NULL) == 0);
    TAKES(2, read(ends[0], &byte, 1) == 1);
    TAKES(1, (due = in(1), pthread_timedjoin_np(thread, NULL, &due) == ETIMEDOUT));
    TAKES(1, pthread_join(thread, &result) == 0 && result == &word);
}

static void check_timers(void) {
    struct timeval timeout = {1, 0};
    struct itimerspec setting = {{1, 0}, in(2)};
    uint64_t expiries;
    sigset_t signals;
    sigemptyset(&signals);
    int timer = timerfd_create(CLOCK_REALTIME, 0);
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &setting, NULL);
    TAKES(2, read(timer, &expiries, sizeof expiries) == sizeof expiries && expiries == 1);
    TAKES(1, select(0, NULL, NULL, NULL, &timeout) == 0 && timeout.tv_sec == 0);
    TAKES(1, sigtimedwait(&signals, NULL, &setting.it_interval) == -1 && errno == EAGAIN);
    TAKES(1, usleep(1000000) == 0);
    TAKES(0, read(timer, &expiries, sizeof expiries) == sizeof expiries && expiries == 3);
    close(timer);
}

static void check_names(void) {
    struct hostent *host = gethostbyname("localhost");
    assert(strcmp(inet_ntoa(*(struct in_addr *)host->h_addr), "127.0.0.1") == 0);
}

int main(int count, char **arguments) {
    assert(count > 0);
    check_threads();
    check_timers();
    check_names();
    execv("./echo", arguments);
    return 1;
}
