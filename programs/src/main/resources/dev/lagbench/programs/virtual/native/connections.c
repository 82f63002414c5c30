// The calls that open, name and connect sockets.
#include "preload.h"

enum { TYPE_FLAGS = SOCK_NONBLOCK | SOCK_CLOEXEC };

static const char NO_NETWORK[] = "lagbench: a child process has no network on the virtual clock. "
                                 "End a start script in 'exec', or use 'clock: real'.\n";

EXPORT int socket(int family, int type, int protocol) {
    if (family == AF_UNIX || family == AF_NETLINK) {
        return REAL(socket)(family, type, protocol);
    }
    if (!has_turn()) {
        REAL(write)(STDERR_FILENO, NO_NETWORK, strlen(NO_NETWORK));
        return fail(EACCES);
    }
    if (family != AF_INET && family != AF_INET6) {
        return fail(EAFNOSUPPORT);
    }
    int kind = type & ~TYPE_FLAGS;
    bool udp = kind == SOCK_DGRAM && (protocol == 0 || protocol == IPPROTO_UDP);
    bool tcp = kind == SOCK_STREAM && (protocol == 0 || protocol == IPPROTO_TCP);
    if (!udp && !tcp) {
        return fail(EPROTONOSUPPORT);
    }
    // This frees the ports of those that have been closed.
    sockets_tend();
    struct socket *opened;
    return socket_open(family, kind, type & TYPE_FLAGS, &opened);
}

EXPORT int bind(int fd, const struct sockaddr *address, socklen_t length) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(bind)(fd, address, length);
    }
    sockets_tend();
    struct endpoint local;
    int error = endpoint_read(&local, address, length);
    return error != 0 ? fail(error) : socket_bind(socket, local);
}

EXPORT int listen(int fd, int backlog) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(listen)(fd, backlog);
    }
    return socket->type == SOCK_STREAM ? tcp_listen(socket) : fail(EOPNOTSUPP);
}

EXPORT int accept4(int fd, struct sockaddr *address, socklen_t *length, int flags) {
    struct socket *listener = socket_of(fd);
    if (listener == NULL) {
        if (has_turn() && may_block(fd, 0)) {
            await_descriptor(fd, POLLIN, NEVER);
        }
        return REAL(accept4)(fd, address, length, flags);
    }
    int family = listener->family;
    struct endpoint peer;
    int accepted = tcp_accept(listener, fd, flags, &peer);
    if (accepted >= 0) {
        endpoint_write(peer, family, address, length);
    }
    return accepted;
}

EXPORT int accept(int fd, struct sockaddr *address, socklen_t *length) {
    return accept4(fd, address, length, 0);
}

EXPORT int connect(int fd, const struct sockaddr *address, socklen_t length) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(connect)(fd, address, length);
    }
    if (socket->type == SOCK_DGRAM && address != NULL && length >= sizeof address->sa_family &&
        address->sa_family == AF_UNSPEC) {
        socket->state = FRESH;
        return 0;
    }
    struct endpoint peer;
    int error = endpoint_read(&peer, address, length);
    if (error != 0) {
        return fail(error);
    }
    if (socket->type == SOCK_STREAM) {
        return tcp_connect(socket, fd, peer);
    }
    socket_ensure_bound(socket);
    socket->local = loopback(socket->local.port);
    socket->peer = peer;
    socket->state = ESTABLISHED;
    return 0;
}

EXPORT int shutdown(int fd, int how) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(shutdown)(fd, how);
    }
    if (socket->type == SOCK_STREAM) {
        return tcp_shutdown(socket, how);
    }
    return how == SHUT_WR ? 0 : REAL(shutdown)(socket->far, SHUT_WR);
}

EXPORT int getsockname(int fd, struct sockaddr *address, socklen_t *length) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(getsockname)(fd, address, length);
    }
    endpoint_write(socket->local, socket->family, address, length);
    return 0;
}

EXPORT int getpeername(int fd, struct sockaddr *address, socklen_t *length) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(getpeername)(fd, address, length);
    }
    if (socket->state != ESTABLISHED) {
        return fail(ENOTCONN);
    }
    endpoint_write(socket->peer, socket->family, address, length);
    return 0;
}
