// Socket options. Most are only remembered, since the link is the scenario's to set.
#include "preload.h"

#include <stdarg.h>
#include <sys/ioctl.h>

enum { USUAL_BUFFER = 212992 };

static struct option_value *option_of(struct socket *socket, int level, int name) {
    for (size_t i = 0; i < socket->option_count; i++) {
        if (socket->options[i].level == level && socket->options[i].name == name) {
            return &socket->options[i];
        }
    }
    return NULL;
}

// Leaves the value as it is where the option was never set.
static void recall(struct socket *socket, int name, void *value, size_t size) {
    struct option_value *option = option_of(socket, SOL_SOCKET, name);
    if (option != NULL) {
        memcpy(value, option->bytes, smaller(size, option->length));
    }
}

nanos receive_deadline(struct socket *socket) {
    struct timeval timeout = {0};
    recall(socket, SO_RCVTIMEO, &timeout, sizeof timeout);
    struct timespec duration = {timeout.tv_sec, timeout.tv_usec % (SECOND / MICRO) * MICRO};
    return duration_of(&duration) == 0 ? NEVER : after(duration_of(&duration));
}

bool resets_on_close(struct socket *socket) {
    struct linger linger = {0};
    recall(socket, SO_LINGER, &linger, sizeof linger);
    return linger.l_onoff && linger.l_linger == 0;
}

EXPORT int setsockopt(int fd, int level, int name, const void *value, socklen_t length) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(setsockopt)(fd, level, name, value, length);
    }
    // These would have one call carry several datagrams. Programs test for them and do without.
    if (level == IPPROTO_UDP) {
        return fail(ENOPROTOOPT);
    }
    if (level == SOL_SOCKET && name == SO_RCVBUF) {
        REAL(setsockopt)(socket->far, SOL_SOCKET, SO_SNDBUF, value, length);
    }
    struct option_value *option = option_of(socket, level, name);
    if (option == NULL && socket->option_count < COUNT(socket->options)) {
        option = &socket->options[socket->option_count++];
    }
    if (option == NULL || value == NULL) {
        return fail(option == NULL ? ENOBUFS : EINVAL);
    }
    *option = (struct option_value){level, name, smaller(length, sizeof option->bytes), {0}};
    memcpy(option->bytes, value, option->length);
    return 0;
}

static int unset_value(struct socket *socket, int name) {
    int error = socket->error;
    switch (name) {
    case SO_ERROR:
        socket->error = 0;
        return error;
    case SO_TYPE:
        return socket->type;
    case SO_DOMAIN:
        return socket->family;
    case SO_PROTOCOL:
        return socket->type == SOCK_DGRAM ? IPPROTO_UDP : IPPROTO_TCP;
    case SO_ACCEPTCONN:
        return socket->state == LISTENING;
    case SO_RCVBUF:
    case SO_SNDBUF:
        return USUAL_BUFFER;
    default:
        return 0;
    }
}

EXPORT int getsockopt(int fd, int level, int name, void *value, socklen_t *length) {
    struct socket *socket = socket_of(fd);
    if (socket == NULL) {
        return REAL(getsockopt)(fd, level, name, value, length);
    }
    if (level == IPPROTO_UDP) {
        return fail(ENOPROTOOPT);
    }
    struct option_value *option = option_of(socket, level, name);
    struct option_value unset = {.length = sizeof unset.bytes};
    if (option == NULL) {
        int number = level == SOL_SOCKET ? unset_value(socket, name) : 0;
        memcpy(unset.bytes, &number, sizeof number);
        if (level != SOL_SOCKET ||
            (name != SO_LINGER && name != SO_RCVTIMEO && name != SO_SNDTIMEO)) {
            unset.length = level == IPPROTO_IP && name == IP_OPTIONS ? 0 : sizeof number;
        }
        option = &unset;
    }
    *length = smaller(*length, option->length);
    memcpy(value, option->bytes, *length);
    return 0;
}

EXPORT int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    struct socket *socket = request == FIONREAD ? socket_of(fd) : NULL;
    if (socket == NULL) {
        return REAL(ioctl)(fd, request, argument);
    }
    int *size = argument;
    if (socket->type == SOCK_DGRAM) {
        *size = udp_next_size(fd);
    } else if (REAL(ioctl)(fd, request, size) != 0) {
        return -1;
    }
    if (*size == 0) {
        spend(EMPTY_READ);
    }
    return 0;
}
