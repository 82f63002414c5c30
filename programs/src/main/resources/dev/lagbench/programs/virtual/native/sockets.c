// The list of simulated sockets and their ports. A socket is known by the inode of the program's
// end, so that dup, close and fcntl work as they are.
#include "preload.h"

#include <sys/epoll.h>

enum {
    FIRST_FREE_PORT = 49152,
    FREE_PORTS = 16384,
    // The kernel doubles it, which gives Linux's usual receive buffer.
    HALF_BUFFER = 106496,
    EVENTS_AT_ONCE = 64
};

static struct socket *sockets;
// An epoll of the library's ends.
static int watcher = -1;

struct socket *sockets_first(void) {
    return sockets;
}

int socket_open(int family, int type, int flags, struct socket **opened) {
    if (watcher < 0) {
        watcher = set_aside(epoll_create1(EPOLL_CLOEXEC));
    }
    // Unlike a pair for datagrams, one for packets tells when its other end is closed.
    int kind = type == SOCK_DGRAM ? SOCK_SEQPACKET : SOCK_STREAM;
    int pair[2];
    struct stat file;
    if (socketpair(AF_UNIX, kind | flags, 0, pair) != 0 || fstat(pair[0], &file) != 0) {
        return -1;
    }
    struct socket *socket = resize(NULL, sizeof *socket);
    *socket = (struct socket){.inode = file.st_ino, .family = family, .type = type};
    socket->far = set_aside(pair[1]);
    REAL(setsockopt)(socket->far, SOL_SOCKET, SO_SNDBUF, &(int){HALF_BUFFER}, sizeof(int));
    epoll_ctl(watcher, EPOLL_CTL_ADD, socket->far, &(struct epoll_event){.data.ptr = socket});
    struct socket **last = &sockets;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = socket;
    *opened = socket;
    return pair[0];
}

static struct socket *socket_of_file(const struct stat *file) {
    struct socket *socket = S_ISSOCK(file->st_mode) ? sockets : NULL;
    while (socket != NULL && socket->inode != file->st_ino) {
        socket = socket->next;
    }
    return socket;
}

struct socket *socket_of(int fd) {
    struct stat file;
    return has_turn() && sockets != NULL && fstat(fd, &file) == 0 ? socket_of_file(&file) : NULL;
}

// IPv4 and IPv6 may each have a socket on a port, and accepted streams share their listener's.
static bool is_taken(const struct socket *socket, int port, bool by_either_family) {
    for (struct socket *other = sockets; other != NULL; other = other->next) {
        if (other != socket && other->type == socket->type && other->local.port == port &&
            other->stream >= 0 && (by_either_family || other->family == socket->family)) {
            return true;
        }
    }
    return false;
}

static int free_port(const struct socket *socket) {
    static int next;
    for (int tried = 0; tried < FREE_PORTS; tried++) {
        int port = FIRST_FREE_PORT + next;
        next = (next + 1) % FREE_PORTS;
        if (!is_taken(socket, port, true)) {
            return port;
        }
    }
    unsupported("it used up its ports");
}

int socket_bind(struct socket *socket, struct endpoint local) {
    if (socket->local.port != 0) {
        return fail(EINVAL);
    }
    if (local.port == 0) {
        local.port = free_port(socket);
    } else if (is_taken(socket, local.port, false)) {
        return fail(EADDRINUSE);
    }
    socket->local = local;
    if (socket->type == SOCK_DGRAM) {
        step_send(BIND, local.port, 0);
    }
    return 0;
}

void socket_ensure_bound(struct socket *socket) {
    if (socket->local.port == 0) {
        socket_bind(socket, (struct endpoint){0});
    }
}

void socket_watch(struct socket *socket, uint32_t events) {
    epoll_ctl(watcher, EPOLL_CTL_MOD, socket->far, &(struct epoll_event){events, {.ptr = socket}});
}

static void forget(struct socket *socket) {
    if (socket->type == SOCK_STREAM) {
        tcp_closed(socket);
    }
    int port = socket->local.port;
    if (port != 0 && (socket->type == SOCK_DGRAM || socket->state == LISTENING) &&
        !is_taken(socket, port, true)) {
        step_send(socket->type == SOCK_DGRAM ? UNBIND : UNLISTEN, port, 0);
    }
    for (struct socket **link = &sockets; *link != NULL; link = &(*link)->next) {
        if (*link == socket) {
            *link = socket->next;
            break;
        }
    }
    epoll_ctl(watcher, EPOLL_CTL_DEL, socket->far, NULL);
    REAL(close)(socket->far);
    free(socket->backlog);
    free(socket);
}

void sockets_tend(void) {
    struct epoll_event events[EVENTS_AT_ONCE];
    for (bool again = sockets != NULL; again;) {
        int count = REAL(epoll_wait)(watcher, events, EVENTS_AT_ONCE, 0);
        again = false;
        for (int i = 0; i < count; i++) {
            if (events[i].events & EPOLLHUP) {
                forget(events[i].data.ptr);
                again = true;
            } else {
                tcp_tend(events[i].data.ptr);
                again |= count == EVENTS_AT_ONCE;
            }
        }
    }
}

void sockets_deliver(const struct frame *frame, const char *payload) {
    if (frame->kind == DATAGRAM) {
        udp_deliver(frame, payload);
    } else {
        tcp_deliver(frame, payload);
    }
}
