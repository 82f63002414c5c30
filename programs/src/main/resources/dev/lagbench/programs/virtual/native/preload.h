// What the files of the native preload share. docs/lock-step.md describes its protocol.
//
// Only the thread whose turn it is touches the library's state, so there are no locks.
#ifndef LAGBENCH_PRELOAD_H
#define LAGBENCH_PRELOAD_H

// These would rename or inline the functions that the library has to define.
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// Marks a function that takes the place of the C library's.
#define EXPORT __attribute__((visibility("default")))

// The C library's own function of this name.
#define REAL(name)                                                                                 \
    ({                                                                                             \
        static void *found_;                                                                       \
        (__typeof__(&(name)))real_function(&found_, #name);                                        \
    })

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef int64_t nanos;
#define NEVER INT64_MAX
#define MICRO ((nanos)1000)
#define MILLI (1000 * MICRO)
#define SECOND (1000 * MILLI)

static inline int fail(int error) {
    errno = error;
    return -1;
}

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static inline nanos earlier(nanos a, nanos b) { return a < b ? a : b; }

// process.c
void *real_function(void **cache, const char *name);
// False in the program's child processes, which keep the real clock and have no network.
bool takes_part(void);
// Unlike takes_part, it also knows a child of vfork, which shares the program's memory.
bool is_program(void);
int64_t number_in(const char *variable);
// Moves a descriptor of the library's own away from the numbers that programs expect.
int set_aside(int fd);
void *resize(void *memory, size_t size);
void report_crashes(void);

// confine.c
void forbid_internet(void);

// step.c
enum kind {
    HELLO,
    GO,
    WAIT,
    BIND,
    LISTEN,
    UNBIND,
    UNLISTEN,
    DATAGRAM,
    CONNECT,
    ACCEPT,
    CONNECTED,
    WRITE,
    SHUTDOWN,
    RESET,
    PRINTED,
    LOOKUP,
    UNSUPPORTED
};

struct frame {
    int32_t kind, a, b;
    uint32_t length;
    nanos time;
};

enum { LONGEST_PAYLOAD = 1 << 20 };

nanos step_now(void);
// Starts a frame, and gives the place for its payload, which is valid until the next one.
char *step_reserve(enum kind kind, int a, int b, size_t length);
void step_send(enum kind kind, int a, int b);
// Moves the clock to this time or to an earlier delivery, and says whether it made one.
bool step_advance(nanos until);
// Sends all that is still held, before the process ends or calls exec.
void step_leave(void);
_Noreturn void unsupported(const char *what);

// turns.c
struct wait {
    nanos until;
    // It ends when this is woken,
    const void *object;
    // or when one of these is ready,
    struct pollfd *fds;
    nfds_t count;
    // or, if this is set, when anything is delivered.
    bool any_delivery;
};

struct thread {
    enum { UNUSED, RUNNABLE, WAITING } state;
    struct wait wait;
    uint64_t waiting_since;
    bool timed_out;
    // A futex, on which it sleeps until its turn.
    int resumed;
    pthread_t id;
    void *(*start)(void *);
    void *argument;
};

// What a call that does not wait costs. A thousand in one instant make the caller pause.
enum cost { CLOCK_READ = 1, EMPTY_READ = 10, YIELD = 50, EMPTY_POLL = 100 };

void turns_start(void);
// False outside the program, and in a signal handler that interrupts a waiting thread.
bool has_turn(void);
struct thread *turns_add(void);
struct thread *turns_find(pthread_t id);
bool turns_shared(void);
void turns_begin(struct thread *thread);
void turns_end(void);
// Lets the other threads and the clock go on. False where the time ran out.
bool await(struct wait wait);
bool await_object(const void *object, nanos until);
bool await_descriptor(int fd, short events, nanos until);
int wake(const void *object, int most);
void spend(enum cost cost);
void yield_turn(void);

// children.c
bool await_children(bool has_timer);

// clocks.c
nanos duration_of(const struct timespec *time);
struct timespec timespec_of(nanos duration);
bool is_valid(const struct timespec *time);
nanos after(nanos duration);
// The deadline that a reading of any clock stands for.
nanos deadline_at(const struct timespec *time);

// timers.c
nanos timers_next(void);
void timers_fire(void);

// random.c
void seed_addresses(void);
void random_fill(void *buffer, size_t size);
bool is_random_device(const struct stat *file);

// waits.c
int poll_now(struct pollfd *fds, nfds_t count);
bool may_block(int fd, int flags);

// addresses.c
struct endpoint {
    struct in6_addr address;
    int port;
};

struct endpoint loopback(int port);
// Gives 0 or an error number.
int endpoint_read(struct endpoint *to, const struct sockaddr *address, socklen_t length);
void endpoint_write(struct endpoint from, int family, struct sockaddr *address, socklen_t *length);

// sockets.c
struct option_value {
    int level, name;
    socklen_t length;
    char bytes[16];
};

// The program holds one end of a pair of Unix sockets, so the kernel knows when it is ready.
struct socket {
    struct socket *next;
    ino_t inode;
    // The library's end.
    int far;
    int family, type;
    struct endpoint local, peer;
    enum { FRESH, LISTENING, CONNECTING, ESTABLISHED, BROKEN } state;
    int error;
    struct option_value options[24];
    size_t option_count;

    // The rest is for TCP.
    int stream;
    bool sent_end, received_end;
    // What has arrived and does not fit in the pair yet.
    char *backlog;
    size_t backlog_size;
    // Until the program accepts it: who listened, and the program's end.
    struct socket *listener;
    int unaccepted;
};

struct socket *sockets_first(void);
// Gives the program's end, or -1.
int socket_open(int family, int type, int flags, struct socket **opened);
// NULL for any descriptor that is not a simulated socket.
struct socket *socket_of(int fd);
int socket_bind(struct socket *socket, struct endpoint local);
void socket_ensure_bound(struct socket *socket);
void socket_watch(struct socket *socket, uint32_t events);
// Notices the sockets that the program has closed, read or written behind the library's back.
void sockets_tend(void);
void sockets_deliver(const struct frame *frame, const char *payload);

// options.c
nanos receive_deadline(struct socket *socket);
bool resets_on_close(struct socket *socket);

// io.c
size_t message_size(const struct msghdr *message);
void message_copy(const struct msghdr *message, size_t skip, char *to, size_t size);
// Reads from the program's end, and waits in virtual time where the call would block.
ssize_t socket_read(struct socket *socket, int fd, struct msghdr *message, int flags);

// udp.c
ssize_t udp_send(struct socket *socket, const struct msghdr *message);
ssize_t udp_receive(struct socket *socket, int fd, struct msghdr *message, int flags);
int udp_next_size(int fd);
void udp_deliver(const struct frame *frame, const char *payload);

// tcp.c
int tcp_listen(struct socket *socket);
int tcp_accept(struct socket *listener, int fd, int flags, struct endpoint *peer);
int tcp_connect(struct socket *socket, int fd, struct endpoint peer);
ssize_t tcp_send(struct socket *socket, const struct msghdr *message, int flags);
ssize_t tcp_receive(struct socket *socket, int fd, struct msghdr *message, int flags);
int tcp_shutdown(struct socket *socket, int how);
void tcp_tend(struct socket *socket);
void tcp_closed(struct socket *socket);
void tcp_deliver(const struct frame *frame, const char *payload);

#endif
