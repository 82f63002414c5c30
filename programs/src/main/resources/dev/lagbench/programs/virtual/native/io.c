// The calls that read and write.
#include "preload.h"

#include <sys/uio.h>

size_t message_size(const struct msghdr *message) {
    size_t size = 0;
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        size += smaller(message->msg_iov[i].iov_len, INT_MAX);
    }
    return size;
}

void message_copy(const struct msghdr *message, size_t skip, char *to, size_t size) {
    for (size_t i = 0; i < message->msg_iovlen && size > 0; i++) {
        struct iovec part = message->msg_iov[i];
        size_t skipped = smaller(skip, part.iov_len);
        size_t copied = smaller(size, part.iov_len - skipped);
        if (copied > 0) {
            memcpy(to, (char *)part.iov_base + skipped, copied);
        }
        skip -= skipped;
        to += copied;
        size -= copied;
    }
}

// Another thread may close the socket while this one waits, so it is not used after that.
ssize_t socket_read(struct socket *socket, int fd, struct msghdr *message, int flags) {
    nanos until = receive_deadline(socket);
    for (bool in_time = true;; in_time = await_descriptor(fd, POLLIN, until)) {
        ssize_t size = REAL(recvmsg)(fd, message, flags | MSG_DONTWAIT);
        if (size >= 0 || errno != EAGAIN || !in_time) {
            return size;
        }
        if (!may_block(fd, flags)) {
            spend(EMPTY_READ);
            return fail(EAGAIN);
        }
    }
}

// Before a call on a pipe or the like, which would block with the turn in hand.
static void await_real(int fd, short events, int flags) {
    if (has_turn() && may_block(fd, flags)) {
        struct pollfd watched = {.fd = fd, .events = events};
        while (poll_now(&watched, 1) == 0) {
            await_descriptor(fd, events, NEVER);
        }
    }
}

// A loop that reads a descriptor which has nothing is a busy loop.
static ssize_t charged(ssize_t result) {
    if (result < 0 && errno == EAGAIN && has_turn()) {
        spend(EMPTY_READ);
    }
    return result;
}

static ssize_t receive(struct socket *socket, int fd, struct msghdr *message, int flags) {
    if (flags & MSG_ERRQUEUE) {
        return fail(EAGAIN);
    }
    return socket->type == SOCK_DGRAM ? udp_receive(socket, fd, message, flags)
                                      : tcp_receive(socket, fd, message, flags);
}

static ssize_t transmit(struct socket *socket, const struct msghdr *message, int flags) {
    return socket->type == SOCK_DGRAM ? udp_send(socket, message)
                                      : tcp_send(socket, message, flags);
}

EXPORT ssize_t recvmsg(int fd, struct msghdr *message, int flags) {
    struct socket *socket = socket_of(fd);
    if (socket != NULL) {
        return receive(socket, fd, message, flags);
    }
    await_real(fd, POLLIN, flags);
    return charged(REAL(recvmsg)(fd, message, flags));
}

EXPORT ssize_t recvfrom(int fd, void *buffer, size_t size, int flags, struct sockaddr *address,
                        socklen_t *length) {
    struct msghdr message = {.msg_iov = &(struct iovec){buffer, size}, .msg_iovlen = 1};
    if (address != NULL && length != NULL) {
        message.msg_name = address;
        message.msg_namelen = *length;
    }
    ssize_t received = recvmsg(fd, &message, flags);
    if (received >= 0 && address != NULL && length != NULL) {
        *length = message.msg_namelen;
    }
    return received;
}

EXPORT ssize_t recv(int fd, void *buffer, size_t size, int flags) {
    return recvfrom(fd, buffer, size, flags, NULL, NULL);
}

EXPORT int recvmmsg(int fd, struct mmsghdr *messages, unsigned most, int flags,
                    struct timespec *timeout) {
    nanos until = has_turn() && timeout != NULL ? after(duration_of(timeout)) : NEVER;
    for (unsigned count = 0; count < most; count++) {
        int waiting = count > 0 && (flags & MSG_WAITFORONE) ? MSG_DONTWAIT : 0;
        ssize_t size = recvmsg(fd, &messages[count].msg_hdr, (flags & ~MSG_WAITFORONE) | waiting);
        if (size < 0) {
            return count > 0 ? (int)count : -1;
        }
        messages[count].msg_len = (unsigned)size;
        // Linux too looks at the timeout only after each datagram.
        if (until != NEVER && step_now() >= until) {
            return (int)count + 1;
        }
    }
    return (int)most;
}

EXPORT ssize_t sendmsg(int fd, const struct msghdr *message, int flags) {
    struct socket *socket = socket_of(fd);
    if (socket != NULL) {
        return transmit(socket, message, flags);
    }
    await_real(fd, POLLOUT, flags);
    return REAL(sendmsg)(fd, message, flags);
}

EXPORT ssize_t sendto(int fd, const void *buffer, size_t size, int flags,
                      const struct sockaddr *address, socklen_t length) {
    struct msghdr message = {.msg_name = (void *)address,
                             .msg_namelen = length,
                             .msg_iov = &(struct iovec){(void *)buffer, size},
                             .msg_iovlen = 1};
    return sendmsg(fd, &message, flags);
}

EXPORT ssize_t send(int fd, const void *buffer, size_t size, int flags) {
    return sendto(fd, buffer, size, flags, NULL, 0);
}

EXPORT int sendmmsg(int fd, struct mmsghdr *messages, unsigned most, int flags) {
    for (unsigned count = 0; count < most; count++) {
        ssize_t size = sendmsg(fd, &messages[count].msg_hdr, flags);
        if (size < 0) {
            return count > 0 ? (int)count : -1;
        }
        messages[count].msg_len = (unsigned)size;
    }
    return (int)most;
}

// False for an ordinary file, which needs nothing from the library.
static bool is_special(int fd, struct stat *file) {
    return has_turn() && fstat(fd, file) == 0 && !S_ISREG(file->st_mode);
}

EXPORT ssize_t readv(int fd, const struct iovec *parts, int count) {
    struct stat file;
    if (count <= 0 || !is_special(fd, &file)) {
        return REAL(readv)(fd, parts, count);
    }
    struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = (size_t)count};
    if (S_ISSOCK(file.st_mode)) {
        return recvmsg(fd, &message, 0);
    }
    if (is_random_device(&file)) {
        for (int i = 0; i < count; i++) {
            random_fill(parts[i].iov_base, parts[i].iov_len);
        }
        return (ssize_t)message_size(&message);
    }
    await_real(fd, POLLIN, 0);
    return charged(REAL(readv)(fd, parts, count));
}

EXPORT ssize_t read(int fd, void *buffer, size_t size) {
    return has_turn() && size > 0 ? readv(fd, &(struct iovec){buffer, size}, 1)
                                  : REAL(read)(fd, buffer, size);
}

EXPORT ssize_t writev(int fd, const struct iovec *parts, int count) {
    struct stat file;
    if (count > 0 && is_special(fd, &file)) {
        if (S_ISSOCK(file.st_mode)) {
            struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = (size_t)count};
            return sendmsg(fd, &message, 0);
        }
        if (S_ISFIFO(file.st_mode)) {
            await_real(fd, POLLOUT, 0);
        }
    }
    return REAL(writev)(fd, parts, count);
}

EXPORT ssize_t write(int fd, const void *buffer, size_t size) {
    return has_turn() ? writev(fd, &(struct iovec){(void *)buffer, size}, 1)
                      : REAL(write)(fd, buffer, size);
}
