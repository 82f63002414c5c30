// What programs built with _FORTIFY_SOURCE call. The C library's own would pass this library by.
#include "preload.h"

static void check(size_t wanted, size_t room) {
    if (wanted > room) {
        abort();
    }
}

EXPORT ssize_t __read_chk(int fd, void *buffer, size_t size, size_t room) {
    check(size, room);
    return read(fd, buffer, size);
}

EXPORT ssize_t __recv_chk(int fd, void *buffer, size_t size, size_t room, int flags) {
    check(size, room);
    return recv(fd, buffer, size, flags);
}

EXPORT ssize_t __recvfrom_chk(int fd, void *buffer, size_t size, size_t room, int flags,
                              struct sockaddr *address, socklen_t *length) {
    check(size, room);
    return recvfrom(fd, buffer, size, flags, address, length);
}

EXPORT int __poll_chk(struct pollfd *fds, nfds_t count, int millis, size_t room) {
    check(count, room / sizeof *fds);
    return poll(fds, count, millis);
}

EXPORT int __ppoll_chk(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                       const sigset_t *mask, size_t room) {
    check(count, room / sizeof *fds);
    return ppoll(fds, count, timeout, mask);
}
