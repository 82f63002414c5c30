// TCP. What arrives is written to the pair. A listener's pair holds a byte for each stream that
// waits to be accepted.
#include "preload.h"

#include <signal.h>
#include <sys/epoll.h>

enum { CHUNK = 1 << 16, MOST_BACKLOG = 64 << 20, QUIETLY = MSG_DONTWAIT | MSG_NOSIGNAL };

static char chunk[CHUNK];

static int take_error(struct socket *socket, int otherwise) {
    int error = socket->error != 0 ? socket->error : otherwise;
    socket->error = 0;
    return error;
}

int tcp_listen(struct socket *socket) {
    if (socket->state != FRESH) {
        return socket->state == LISTENING ? 0 : fail(EINVAL);
    }
    socket_ensure_bound(socket);
    socket->state = LISTENING;
    step_send(LISTEN, socket->local.port, 0);
    return 0;
}

int tcp_accept(struct socket *listener, int fd, int flags, struct endpoint *peer) {
    char token;
    struct msghdr message = {.msg_iov = &(struct iovec){&token, 1}, .msg_iovlen = 1};
    ssize_t count = listener->state == LISTENING ? socket_read(listener, fd, &message, 0) : 0;
    if (count <= 0) {
        return count < 0 ? -1 : fail(EINVAL);
    }
    for (struct socket *socket = sockets_first(); socket != NULL; socket = socket->next) {
        if (socket->listener == listener) {
            int accepted =
                fcntl(socket->unaccepted, flags & SOCK_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, 0);
            fcntl(socket->unaccepted, F_SETFL, flags & SOCK_NONBLOCK);
            REAL(close)(socket->unaccepted);
            socket->listener = NULL;
            *peer = socket->peer;
            return accepted;
        }
    }
    return fail(ECONNABORTED);
}

int tcp_connect(struct socket *socket, int fd, struct endpoint peer) {
    static int streams;
    if (socket->state == BROKEN) {
        return fail(take_error(socket, ECONNABORTED));
    }
    if (socket->state != FRESH) {
        return fail(socket->state == CONNECTING ? EALREADY : EISCONN);
    }
    socket_ensure_bound(socket);
    socket->local = loopback(socket->local.port);
    socket->peer = peer;
    socket->stream = ++streams;
    socket->state = CONNECTING;
    memcpy(step_reserve(CONNECT, socket->stream, peer.port, sizeof peer.address), &peer.address,
           sizeof peer.address);
    // With half of its buffer in use, the program's end is not writable until the answer comes.
    REAL(setsockopt)(fd, SOL_SOCKET, SO_SNDBUF, &(int){CHUNK}, sizeof(int));
    REAL(send)(fd, chunk, CHUNK, QUIETLY);
    if (!may_block(fd, 0)) {
        return fail(EINPROGRESS);
    }
    await_descriptor(fd, POLLOUT, NEVER);
    if (socket_of(fd) != socket) {
        return fail(EBADF);
    }
    return socket->state == ESTABLISHED ? 0 : fail(take_error(socket, ECONNREFUSED));
}

// Takes what was written to the program's end itself, as sendfile does.
static void drain(struct socket *socket) {
    for (ssize_t size; (size = REAL(recv)(socket->far, chunk, CHUNK, MSG_DONTWAIT)) > 0;) {
        if (socket->state == ESTABLISHED && !socket->sent_end) {
            memcpy(step_reserve(WRITE, socket->stream, 0, (size_t)size), chunk, (size_t)size);
        }
    }
}

ssize_t tcp_send(struct socket *socket, const struct msghdr *message, int flags) {
    if (socket->state == CONNECTING) {
        return fail(EAGAIN);
    }
    if (socket->state != ESTABLISHED || socket->sent_end) {
        int error = take_error(socket, EPIPE);
        if (error == EPIPE && !(flags & MSG_NOSIGNAL)) {
            (void)raise(SIGPIPE);
        }
        return fail(error);
    }
    drain(socket);
    size_t size = message_size(message);
    for (size_t sent = 0; sent < size; sent += CHUNK) {
        size_t part = smaller(CHUNK, size - sent);
        message_copy(message, sent, step_reserve(WRITE, socket->stream, 0, part), part);
    }
    return (ssize_t)size;
}

static void feed(struct socket *socket) {
    if (socket->backlog_size > 0) {
        ssize_t sent = REAL(send)(socket->far, socket->backlog, socket->backlog_size, QUIETLY);
        if (sent > 0) {
            socket->backlog_size -= (size_t)sent;
            memmove(socket->backlog, socket->backlog + sent, socket->backlog_size);
        }
    }
    if (socket->backlog_size == 0 && socket->received_end) {
        REAL(shutdown)(socket->far, SHUT_WR);
    }
    socket_watch(socket, socket->backlog_size > 0 ? EPOLLIN | EPOLLOUT : EPOLLIN);
}

void tcp_tend(struct socket *socket) {
    drain(socket);
    feed(socket);
}

static ssize_t receive_some(int fd, struct msghdr *message, int flags) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return fail(EBADF);
    }
    if (socket->backlog_size > 0) {
        feed(socket);
    }
    ssize_t size = socket_read(socket, fd, message, flags & ~MSG_WAITALL);
    if (size == 0 && socket_of(fd) == socket && socket->error != 0) {
        return fail(take_error(socket, 0));
    }
    return size;
}

ssize_t tcp_receive(struct socket *socket, int fd, struct msghdr *message, int flags) {
    if (socket->state == FRESH || socket->state == LISTENING) {
        return fail(ENOTCONN);
    }
    message->msg_namelen = 0;
    if ((flags & (MSG_WAITALL | MSG_PEEK)) != MSG_WAITALL) {
        return receive_some(fd, message, flags);
    }
    ssize_t total = 0;
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        for (struct iovec rest = message->msg_iov[i]; rest.iov_len > 0;) {
            struct msghdr part = {.msg_iov = &rest, .msg_iovlen = 1};
            ssize_t size = receive_some(fd, &part, flags);
            if (size <= 0) {
                return total > 0 ? total : size;
            }
            total += size;
            rest = (struct iovec){(char *)rest.iov_base + size, rest.iov_len - (size_t)size};
        }
    }
    return total;
}

static void send_end(struct socket *socket) {
    drain(socket);
    if (!socket->sent_end) {
        socket->sent_end = true;
        step_send(SHUTDOWN, socket->stream, 0);
    }
}

// The program's end is never shut down, since the library would take that for a close.
int tcp_shutdown(struct socket *socket, int how) {
    if (socket->state == LISTENING) {
        return REAL(shutdown)(socket->far, SHUT_WR);
    }
    if (socket->state != ESTABLISHED) {
        return fail(ENOTCONN);
    }
    if (how != SHUT_RD) {
        send_end(socket);
    }
    if (how != SHUT_WR) {
        socket->received_end = true;
        feed(socket);
    }
    return 0;
}

void tcp_closed(struct socket *socket) {
    if (socket->state == ESTABLISHED && !resets_on_close(socket)) {
        send_end(socket);
    } else if (socket->state == ESTABLISHED || socket->state == CONNECTING) {
        step_send(RESET, socket->stream, 0);
    }
    for (struct socket *other = sockets_first(); other != NULL; other = other->next) {
        if (other->listener == socket) {
            other->listener = NULL;
            REAL(close)(other->unaccepted);
        }
    }
}

static void take_stream(int stream, int port) {
    struct socket *listener = NULL;
    for (struct socket *each = sockets_first(); each != NULL; each = each->next) {
        if (each->state == LISTENING && each->local.port == port &&
            (listener == NULL || each->family == AF_INET)) {
            listener = each;
        }
    }
    struct socket *socket = NULL;
    int fd = -1;
    if (listener != NULL) {
        fd = socket_open(listener->family, SOCK_STREAM, SOCK_CLOEXEC, &socket);
    }
    if (fd < 0) {
        step_send(RESET, stream, 0);
        return;
    }
    socket->unaccepted = set_aside(fd);
    socket->listener = listener;
    socket->stream = stream;
    socket->local = loopback(port);
    socket->peer = loopback(-stream);
    socket->state = ESTABLISHED;
    feed(socket);
    if (REAL(send)(listener->far, "", 1, QUIETLY) != 1 && errno == EAGAIN) {
        unsupported("it left hundreds of connections waiting to be accepted");
    }
}

static void take_data(struct socket *socket, const char *data, size_t size) {
    if (socket->backlog_size + size > MOST_BACKLOG) {
        unsupported("it left more than 64MB unread on a connection");
    }
    if (size > 0 && !socket->received_end) {
        socket->backlog = resize(socket->backlog, socket->backlog_size + size);
        memcpy(socket->backlog + socket->backlog_size, data, size);
        socket->backlog_size += size;
    }
}

void tcp_deliver(const struct frame *frame, const char *payload) {
    if (frame->kind == ACCEPT) {
        take_stream(frame->a, frame->b);
        return;
    }
    struct socket *socket = sockets_first();
    while (socket != NULL && socket->stream != frame->a) {
        socket = socket->next;
    }
    if (socket == NULL) {
        if (frame->kind == WRITE) {
            step_send(RESET, frame->a, 0);
        }
        return;
    }
    if (socket->state == CONNECTING) {
        drain(socket);
    }
    if (frame->kind == CONNECTED) {
        socket->state = ESTABLISHED;
    } else if (frame->kind == WRITE) {
        take_data(socket, payload, frame->length);
    } else if (frame->kind == SHUTDOWN) {
        socket->received_end = true;
    } else if (frame->kind == RESET) {
        // After an orderly end, reads go on giving that, and only writes fail.
        if (!socket->received_end) {
            socket->error = socket->state == CONNECTING ? ECONNREFUSED : ECONNRESET;
        }
        socket->state = BROKEN;
        socket->received_end = true;
    }
    feed(socket);
}
