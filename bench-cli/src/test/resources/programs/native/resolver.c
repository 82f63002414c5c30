// Stands between the preload and the C library, and notes every name that would be looked up.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <netdb.h>
#include <stdio.h>

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found) {
    int numeric = hints != NULL && (hints->ai_flags & AI_NUMERICHOST);
    FILE *log = fopen("resolver.log", "a");
    fprintf(log, "%s %s\n", numeric ? "parsed" : "resolved", name);
    fclose(log);
    __typeof__(&getaddrinfo) real = dlsym(RTLD_NEXT, "getaddrinfo");
    return numeric ? real(name, service, hints, found) : EAI_FAIL;
}
