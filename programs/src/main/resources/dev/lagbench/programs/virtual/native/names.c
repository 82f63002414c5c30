// Host names. The C library is only ever given numeric addresses, so it never asks a resolver.
#include "preload.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <strings.h>

static bool is_own_name(const char *name) {
    char own[HOST_NAME_MAX + 1] = "";
    gethostname(own, sizeof own - 1);
    return strcasecmp(name, "localhost") == 0 || strcasecmp(name, own) == 0;
}

static const char *loopback_text(int family) { return family == AF_INET6 ? "::1" : "127.0.0.1"; }

static void report(const char *name) {
    if (has_turn()) {
        size_t length = strnlen(name, NI_MAXHOST);
        memcpy(step_reserve(LOOKUP, 0, 0, length), name, length);
    }
}

EXPORT int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                       struct addrinfo **found) {
    struct addrinfo numeric = hints == NULL ? (struct addrinfo){0} : *hints;
    bool is_lookup = name != NULL && !(numeric.ai_flags & AI_NUMERICHOST);
    // AI_ADDRCONFIG would make the answer depend on the machine's interfaces.
    numeric.ai_flags = (numeric.ai_flags | AI_NUMERICHOST) & ~AI_ADDRCONFIG;
    if (is_lookup && is_own_name(name)) {
        name = loopback_text(numeric.ai_family);
    }
    int error = REAL(getaddrinfo)(name, service, &numeric, found);
    if (error == EAI_NONAME && is_lookup) {
        report(name);
    }
    return error;
}

EXPORT int getnameinfo(const struct sockaddr *address, socklen_t length, char *host,
                       socklen_t host_size, char *service, socklen_t service_size, int flags) {
    return REAL(getnameinfo)(address, length, host, host_size, service, service_size,
                             flags | NI_NUMERICHOST);
}

// What a hostent points to.
struct host_storage {
    char *addresses[2];
    char *aliases[1];
    struct in6_addr address;
    char name[HOST_NAME_MAX + 1];
};

EXPORT int gethostbyname2_r(const char *name, int family, struct hostent *host, char *buffer,
                            size_t size, struct hostent **found, int *error) {
    *found = NULL;
    size_t padding = -(uintptr_t)buffer % _Alignof(struct host_storage);
    if (size < padding + sizeof(struct host_storage)) {
        *error = NETDB_INTERNAL;
        return errno = ERANGE;
    }
    struct host_storage *storage = (struct host_storage *)(buffer + padding);
    *storage = (struct host_storage){.addresses = {(char *)&storage->address}};
    const char *text = is_own_name(name) ? loopback_text(family) : name;
    if (inet_pton(family, text, &storage->address) != 1) {
        report(name);
        *error = HOST_NOT_FOUND;
        return 0;
    }
    memcpy(storage->name, name, strnlen(name, HOST_NAME_MAX));
    int length = family == AF_INET6 ? sizeof(struct in6_addr) : sizeof(struct in_addr);
    *host = (struct hostent){storage->name, storage->aliases, family, length, storage->addresses};
    *found = host;
    return 0;
}

EXPORT int gethostbyname_r(const char *name, struct hostent *host, char *buffer, size_t size,
                           struct hostent **found, int *error) {
    return gethostbyname2_r(name, AF_INET, host, buffer, size, found, error);
}

EXPORT struct hostent *gethostbyname2(const char *name, int family) {
    static struct hostent host;
    static struct host_storage storage;
    struct hostent *found;
    gethostbyname2_r(name, family, &host, (char *)&storage, sizeof storage, &found, &h_errno);
    return found;
}

EXPORT struct hostent *gethostbyname(const char *name) { return gethostbyname2(name, AF_INET); }

// No address has a name.
EXPORT int gethostbyaddr_r(const void *address, socklen_t length, int family, struct hostent *host,
                           char *buffer, size_t size, struct hostent **found, int *error) {
    (void)address, (void)length, (void)family, (void)host, (void)buffer, (void)size;
    *found = NULL;
    *error = HOST_NOT_FOUND;
    return 0;
}

EXPORT struct hostent *gethostbyaddr(const void *address, socklen_t length, int family) {
    (void)address, (void)length, (void)family;
    h_errno = HOST_NOT_FOUND;
    return NULL;
}
