// UDP. In the pair, each datagram follows the endpoint that it came from.
#include "preload.h"

enum { LONGEST_DATAGRAM = 65507, MOST_PARTS = 1024 };

ssize_t udp_send(struct socket *socket, const struct msghdr *message) {
    struct endpoint to = socket->peer;
    if (message->msg_name != NULL && message->msg_namelen > 0) {
        int error = endpoint_read(&to, message->msg_name, message->msg_namelen);
        if (error != 0 || to.port == 0) {
            return fail(error != 0 ? error : EINVAL);
        }
    } else if (socket->state != ESTABLISHED) {
        return fail(EDESTADDRREQ);
    }
    size_t size = message_size(message);
    if (size > LONGEST_DATAGRAM) {
        return fail(EMSGSIZE);
    }
    socket_ensure_bound(socket);
    char *payload = step_reserve(DATAGRAM, socket->local.port, to.port, sizeof to.address + size);
    memcpy(payload, &to.address, sizeof to.address);
    message_copy(message, 0, payload + sizeof to.address, size);
    return (ssize_t)size;
}

ssize_t udp_receive(struct socket *socket, int fd, struct msghdr *message, int flags) {
    if (message->msg_iovlen >= MOST_PARTS) {
        return fail(EMSGSIZE);
    }
    struct endpoint from;
    struct iovec parts[MOST_PARTS];
    parts[0] = (struct iovec){&from, sizeof from};
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        parts[i + 1] = message->msg_iov[i];
    }
    struct msghdr whole = {.msg_iov = parts, .msg_iovlen = message->msg_iovlen + 1};
    int family = socket->family;
    ssize_t size = socket_read(socket, fd, &whole, flags);
    if (size < 0) {
        return -1;
    }
    message->msg_flags = whole.msg_flags & MSG_TRUNC;
    message->msg_controllen = 0;
    if ((size_t)size < sizeof from) {
        // It has been shut down.
        message->msg_namelen = 0;
        return 0;
    }
    endpoint_write(from, family, message->msg_name, &message->msg_namelen);
    return size - (ssize_t)sizeof from;
}

int udp_next_size(int fd) {
    ssize_t size = REAL(recv)(fd, NULL, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
    return size <= 0 ? 0 : (int)((size_t)size - sizeof(struct endpoint));
}

static struct socket *receiver_of(int port, struct endpoint from) {
    int family = IN6_IS_ADDR_V4MAPPED(&from.address) ? AF_INET : AF_INET6;
    struct socket *found = NULL;
    for (struct socket *socket = sockets_first(); socket != NULL; socket = socket->next) {
        if (socket->type == SOCK_DGRAM && socket->local.port == port &&
            (socket->state != ESTABLISHED || socket->peer.port == from.port) &&
            (found == NULL || socket->family == family)) {
            found = socket;
        }
    }
    return found;
}

void udp_deliver(const struct frame *frame, const char *payload) {
    struct endpoint from = {.port = frame->b};
    if (frame->length < sizeof from.address) {
        return;
    }
    memcpy(&from.address, payload, sizeof from.address);
    struct socket *socket = receiver_of(frame->a, from);
    if (socket != NULL) {
        struct iovec parts[] = {
            {&from, sizeof from},
            {(char *)payload + sizeof from.address, frame->length - sizeof from.address}};
        struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT(parts)};
        // A full buffer drops it, as a real one does.
        REAL(sendmsg)(socket->far, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
}
