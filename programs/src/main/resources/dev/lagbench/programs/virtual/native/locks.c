// Locks, condition variables and semaphores. They stay real, but a thread that would block on one
// passes its turn.
#include "preload.h"

#include <semaphore.h>

// Tries for a lock until it is free or the deadline has passed.
#define ACQUIRE(attempt, lock, deadline)                                                           \
    ({                                                                                             \
        int result_ = attempt(lock);                                                               \
        for (bool in_time_ = true; result_ == EBUSY && in_time_; result_ = attempt(lock)) {        \
            in_time_ = await_object((const void *)(lock), deadline);                               \
        }                                                                                          \
        result_ == EBUSY ? ETIMEDOUT : result_;                                                    \
    })

static void wake_waiters(const volatile void *object, int most) {
    if (turns_shared()) {
        wake((const void *)object, most);
    }
}

EXPORT int pthread_mutex_lock(pthread_mutex_t *mutex) {
    return turns_shared() ? ACQUIRE(pthread_mutex_trylock, mutex, NEVER)
                          : REAL(pthread_mutex_lock)(mutex);
}

EXPORT int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock,
                                   const struct timespec *time) {
    return has_turn() ? ACQUIRE(pthread_mutex_trylock, mutex, deadline_at(time))
                      : REAL(pthread_mutex_clocklock)(mutex, clock, time);
}

EXPORT int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *time) {
    return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, time);
}

EXPORT int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    wake_waiters(mutex, INT_MAX);
    return REAL(pthread_mutex_unlock)(mutex);
}

EXPORT int pthread_spin_lock(pthread_spinlock_t *lock) {
    return turns_shared() ? ACQUIRE(pthread_spin_trylock, lock, NEVER)
                          : REAL(pthread_spin_lock)(lock);
}

EXPORT int pthread_spin_unlock(pthread_spinlock_t *lock) {
    wake_waiters(lock, INT_MAX);
    return REAL(pthread_spin_unlock)(lock);
}

EXPORT int pthread_rwlock_rdlock(pthread_rwlock_t *lock) {
    return turns_shared() ? ACQUIRE(pthread_rwlock_tryrdlock, lock, NEVER)
                          : REAL(pthread_rwlock_rdlock)(lock);
}

EXPORT int pthread_rwlock_wrlock(pthread_rwlock_t *lock) {
    return turns_shared() ? ACQUIRE(pthread_rwlock_trywrlock, lock, NEVER)
                          : REAL(pthread_rwlock_wrlock)(lock);
}

EXPORT int pthread_rwlock_clockrdlock(pthread_rwlock_t *lock, clockid_t clock,
                                      const struct timespec *time) {
    return has_turn() ? ACQUIRE(pthread_rwlock_tryrdlock, lock, deadline_at(time))
                      : REAL(pthread_rwlock_clockrdlock)(lock, clock, time);
}

EXPORT int pthread_rwlock_clockwrlock(pthread_rwlock_t *lock, clockid_t clock,
                                      const struct timespec *time) {
    return has_turn() ? ACQUIRE(pthread_rwlock_trywrlock, lock, deadline_at(time))
                      : REAL(pthread_rwlock_clockwrlock)(lock, clock, time);
}

EXPORT int pthread_rwlock_timedrdlock(pthread_rwlock_t *lock, const struct timespec *time) {
    return pthread_rwlock_clockrdlock(lock, CLOCK_REALTIME, time);
}

EXPORT int pthread_rwlock_timedwrlock(pthread_rwlock_t *lock, const struct timespec *time) {
    return pthread_rwlock_clockwrlock(lock, CLOCK_REALTIME, time);
}

EXPORT int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
    wake_waiters(lock, INT_MAX);
    return REAL(pthread_rwlock_unlock)(lock);
}

static int await_condition(pthread_cond_t *condition, pthread_mutex_t *mutex, nanos until) {
    int error = pthread_mutex_unlock(mutex);
    if (error != 0) {
        return error;
    }
    bool signalled = await_object(condition, until);
    pthread_mutex_lock(mutex);
    return signalled ? 0 : ETIMEDOUT;
}

EXPORT int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    return has_turn() ? await_condition(condition, mutex, NEVER)
                      : REAL(pthread_cond_wait)(condition, mutex);
}

EXPORT int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *time) {
    return has_turn() ? await_condition(condition, mutex, deadline_at(time))
                      : REAL(pthread_cond_timedwait)(condition, mutex, time);
}

EXPORT int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  clockid_t clock, const struct timespec *time) {
    return has_turn() ? await_condition(condition, mutex, deadline_at(time))
                      : REAL(pthread_cond_clockwait)(condition, mutex, clock, time);
}

EXPORT int pthread_cond_signal(pthread_cond_t *condition) {
    wake_waiters(condition, 1);
    return REAL(pthread_cond_signal)(condition);
}

EXPORT int pthread_cond_broadcast(pthread_cond_t *condition) {
    wake_waiters(condition, INT_MAX);
    return REAL(pthread_cond_broadcast)(condition);
}

static int try_semaphore(sem_t *semaphore) { return sem_trywait(semaphore) == 0 ? 0 : EBUSY; }

static int await_semaphore(sem_t *semaphore, nanos until) {
    return ACQUIRE(try_semaphore, semaphore, until) == 0 ? 0 : fail(ETIMEDOUT);
}

EXPORT int sem_wait(sem_t *semaphore) {
    return has_turn() ? await_semaphore(semaphore, NEVER) : REAL(sem_wait)(semaphore);
}

EXPORT int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *time) {
    return has_turn() ? await_semaphore(semaphore, deadline_at(time))
                      : REAL(sem_clockwait)(semaphore, clock, time);
}

EXPORT int sem_timedwait(sem_t *semaphore, const struct timespec *time) {
    return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

EXPORT int sem_post(sem_t *semaphore) {
    wake_waiters(semaphore, INT_MAX);
    return REAL(sem_post)(semaphore);
}
