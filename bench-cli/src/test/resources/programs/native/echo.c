// An echo game: echo ROLE TRANSPORT STYLE. The client sends the time every 20ms, and the server
// returns it. The style is how the client waits.
#define _GNU_SOURCE
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

static const int64_t MILLI = 1000000;
static const int64_t SECOND = 1000000000;
static const int64_t TICK = 20000000;
static int server;

static void require(int holds, const char *what) {
    if (!holds) {
        perror(what);
        exit(1);
    }
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static struct timespec spec(int64_t time) {
    return (struct timespec){time / SECOND, time % SECOND};
}

static void *echo(void *argument) {
    int fd = (int)(intptr_t)argument;
    for (;;) {
        int64_t stamp;
        struct sockaddr_storage from;
        socklen_t length = sizeof from;
        struct sockaddr *address = (struct sockaddr *)&from;
        if (recvfrom(fd, &stamp, sizeof stamp, MSG_WAITALL, address, &length) <= 0) {
            return NULL;
        }
        sendto(fd, &stamp, sizeof stamp, 0, length > 0 ? address : NULL, length);
    }
}

static void serve(int fd, const struct addrinfo *address) {
    require(bind(fd, address->ai_addr, address->ai_addrlen) == 0, "bind");
    if (address->ai_socktype == SOCK_DGRAM) {
        echo((void *)(intptr_t)fd);
    }
    require(listen(fd, 8) == 0, "listen");
    for (pthread_t thread;;) {
        pthread_create(&thread, NULL, echo, (void *)(intptr_t)accept(fd, NULL, NULL));
    }
}

// A number from every source of chance.
static unsigned luck(void) {
    unsigned parts[4];
    static FILE *device;
    device = device != NULL ? device : fopen("/dev/urandom", "r");
    require(getrandom(&parts[0], 4, 0) == 4 && getentropy(&parts[1], 4) == 0 &&
                syscall(SYS_getrandom, &parts[2], 4, 0) == 4 && fread(&parts[3], 4, 1, device) == 1,
            "random");
    return (parts[0] ^ parts[1] ^ parts[2] ^ parts[3]) % 1000;
}

static void tick(void) {
    int64_t stamp = now();
    require(write(server, &stamp, sizeof stamp) == sizeof stamp, "write");
    printf("tick %u\n", luck());
}

static int hear(int flags) {
    int64_t stamp;
    int heard = recv(server, &stamp, sizeof stamp, flags) == sizeof stamp;
    if (heard) {
        printf("pong %.3f\n", (double)(now() - stamp) / (double)MILLI);
    }
    return heard;
}

static void *listen_for_ever(void *unused) {
    while (hear(MSG_WAITALL)) {
    }
    return unused;
}

static void *spin(void *unused) {
    for (volatile int stop = 0; !stop;) {
    }
    return unused;
}

static void play_with_epoll(void) {
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(timer, 0, &(struct itimerspec){spec(TICK), spec(TICK)}, NULL);
    int epoll = epoll_create1(0);
    epoll_ctl(epoll, EPOLL_CTL_ADD, timer, &(struct epoll_event){EPOLLIN, {.fd = timer}});
    epoll_ctl(epoll, EPOLL_CTL_ADD, server, &(struct epoll_event){EPOLLIN, {.fd = server}});
    for (struct epoll_event event; epoll_wait(epoll, &event, 1, -1) == 1;) {
        uint64_t expiries;
        if (event.data.fd == server) {
            hear(0);
        } else if (read(timer, &expiries, sizeof expiries) > 0) {
            tick();
        }
    }
}

static void wait_until(int64_t due, const char *style) {
    int64_t left = due - now();
    struct timespec timeout = spec(left > 0 ? left : 0);
    if (strcmp(style, "threads") == 0) {
        static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
        static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
        timeout = spec(due);
        pthread_mutex_lock(&mutex);
        pthread_cond_clockwait(&never, &mutex, CLOCK_MONOTONIC, &timeout);
        pthread_mutex_unlock(&mutex);
        return;
    }
    if (strcmp(style, "select") == 0) {
        fd_set reads;
        FD_ZERO(&reads);
        FD_SET(server, &reads);
        pselect(server + 1, &reads, NULL, NULL, &timeout, NULL);
    } else if (strcmp(style, "busy") != 0) {
        ppoll(&(struct pollfd){server, POLLIN, 0}, 1, &timeout, NULL);
    }
    hear(MSG_DONTWAIT);
}

static void play(const char *style) {
    pthread_t thread;
    if (strcmp(style, "epoll") == 0) {
        play_with_epoll();
    } else if (strcmp(style, "threads") == 0) {
        pthread_create(&thread, NULL, listen_for_ever, NULL);
    } else if (strcmp(style, "spin") == 0) {
        pthread_create(&thread, NULL, spin, NULL);
    } else if (strcmp(style, "io_uring") == 0) {
        syscall(SYS_io_uring_setup, 0, NULL);
    } else if (strcmp(style, "alarm") == 0) {
        alarm(1);
    }
    int64_t start = now();
    for (int64_t due = start;; due += TICK) {
        while (now() < due) {
            wait_until(due, style);
        }
        if (strcmp(style, "crash") == 0 && due - start == 100 * TICK) {
            abort();
        }
        tick();
    }
}

int main(int count, char **arguments) {
    require(count == 4, "arguments");
    struct addrinfo *address;
    struct addrinfo hints = {.ai_family = strchr(arguments[2], '6') ? AF_INET6 : AF_INET,
                             .ai_socktype = arguments[2][0] == 'u' ? SOCK_DGRAM : SOCK_STREAM};
    const char *port = getenv("FIXED_PORT") ? getenv("FIXED_PORT") : getenv("PORT");
    require(getaddrinfo("localhost", port, &hints, &address) == 0, "getaddrinfo");
    server = socket(address->ai_family, address->ai_socktype, 0);
    if (strcmp(arguments[1], "server") == 0) {
        serve(server, address);
    }
    require(connect(server, address->ai_addr, address->ai_addrlen) == 0, "connect");
    play(arguments[3]);
}
