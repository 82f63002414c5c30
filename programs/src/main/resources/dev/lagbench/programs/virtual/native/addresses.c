// Socket addresses, to and from the protocol's form, in which IPv4 is ::ffff:a.b.c.d.
#include "preload.h"

static struct endpoint mapped(in_addr_t address, int port) {
    struct endpoint endpoint = {.port = port};
    endpoint.address.s6_addr16[5] = 0xffff;
    endpoint.address.s6_addr32[3] = address;
    return endpoint;
}

struct endpoint loopback(int port) {
    return mapped(htonl(INADDR_LOOPBACK), port);
}

int endpoint_read(struct endpoint *to, const struct sockaddr *address, socklen_t length) {
    struct sockaddr_in four;
    struct sockaddr_in6 six;
    if (address == NULL || length < sizeof four) {
        return EINVAL;
    }
    memcpy(&four, address, sizeof four);
    if (four.sin_family == AF_INET) {
        *to = mapped(four.sin_addr.s_addr, ntohs(four.sin_port));
        return 0;
    }
    if (four.sin_family != AF_INET6) {
        return EAFNOSUPPORT;
    }
    if (length < sizeof six) {
        return EINVAL;
    }
    memcpy(&six, address, sizeof six);
    *to = (struct endpoint){six.sin6_addr, ntohs(six.sin6_port)};
    return 0;
}

void endpoint_write(struct endpoint from, int family, struct sockaddr *address, socklen_t *length) {
    if (address == NULL || length == NULL) {
        return;
    }
    in_port_t port = htons((uint16_t)from.port);
    struct sockaddr_in four = {AF_INET, port, {from.address.s6_addr32[3]}, {0}};
    struct sockaddr_in6 six = {AF_INET6, port, 0, from.address, 0};
    socklen_t size = family == AF_INET ? sizeof four : sizeof six;
    memcpy(address, family == AF_INET ? (void *)&four : (void *)&six, smaller(size, *length));
    *length = size;
}
