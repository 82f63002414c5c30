// The lock step: frames to and from the bench, and the clock that they move.
#include "preload.h"

#include <sys/un.h>

enum { READ_SIZE = 1 << 16 };

static int bench = -1;
static int output = -1;
static off_t output_dated;
static nanos now;
static nanos horizon;

static char outbox[sizeof(struct frame) + LONGEST_PAYLOAD];
static size_t outbox_size;

// The frames of this step. Those from next_delivery to last_delivery have yet to take effect.
static char *inbox;
static size_t inbox_capacity;
static size_t next_delivery;
static size_t last_delivery;

static _Noreturn void bench_gone(void) {
    static const char why[] = "lagbench: the program closed or lost its socket to the bench, which "
                              "the virtual clock needs. Use 'clock: real'.\n";
    REAL(write)(STDERR_FILENO, why, strlen(why));
    REAL(_exit)(EXIT_FAILURE);
    __builtin_unreachable();
}

static void flush(void) {
    for (size_t sent = 0; sent < outbox_size;) {
        ssize_t count = REAL(send)(bench, outbox + sent, outbox_size - sent, MSG_NOSIGNAL);
        if (count >= 0) {
            sent += (size_t)count;
        } else if (errno != EINTR) {
            bench_gone();
        }
    }
    outbox_size = 0;
}

static char *put(struct frame frame) {
    if (frame.length > LONGEST_PAYLOAD) {
        abort();
    }
    if (sizeof frame + frame.length > sizeof outbox - outbox_size) {
        flush();
    }
    char *place = outbox + outbox_size;
    memcpy(place, &frame, sizeof frame);
    outbox_size += sizeof frame + frame.length;
    return place + sizeof frame;
}

// Reads until the inbox holds as much as is needed, and gives its new size.
static size_t fill_inbox(size_t size, size_t needed) {
    if (needed > inbox_capacity) {
        inbox_capacity = 2 * needed + READ_SIZE;
        inbox = resize(inbox, inbox_capacity);
    }
    while (size < needed) {
        ssize_t count = REAL(read)(bench, inbox + size, inbox_capacity - size);
        if (count > 0) {
            size += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            bench_gone();
        }
    }
    return size;
}

static struct frame frame_at(size_t offset) {
    struct frame frame;
    memcpy(&frame, inbox + offset, sizeof frame);
    return frame;
}

// Sends HELLO or WAIT, and takes the bench's answer up to its GO.
static void take_step(enum kind kind, nanos time) {
    put((struct frame){.kind = kind, .time = time});
    flush();
    next_delivery = 0;
    last_delivery = 0;
    for (size_t size = 0;;) {
        size_t payload = last_delivery + sizeof(struct frame);
        size = fill_inbox(size, payload);
        struct frame frame = frame_at(last_delivery);
        if (frame.length > LONGEST_PAYLOAD) {
            bench_gone();
        }
        size = fill_inbox(size, payload + frame.length);
        if (frame.kind == GO && frame.length == sizeof horizon) {
            memcpy(&horizon, inbox + payload, sizeof horizon);
            now = frame.time > now ? frame.time : now;
            return;
        }
        last_delivery = payload + frame.length;
    }
}

// It waits until it is needed, since most of what starts a program only calls exec.
static void ensure_connected(void) {
    if (bench >= 0) {
        return;
    }
    int error = errno;
    const char *path = getenv("LAGBENCH_SOCKET");
    const char *printed = getenv("LAGBENCH_OUTPUT");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (path == NULL || printed == NULL || strlen(path) >= sizeof address.sun_path) {
        bench_gone();
    }
    memcpy(address.sun_path, path, strlen(path) + 1);
    bench = set_aside(REAL(socket)(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    output = set_aside(open(printed, O_RDONLY | O_CLOEXEC));
    if (REAL(connect)(bench, (struct sockaddr *)&address, sizeof address) != 0) {
        bench_gone();
    }
    report_crashes();
    take_step(HELLO, 0);
    errno = error;
}

nanos step_now(void) {
    ensure_connected();
    return now;
}

char *step_reserve(enum kind kind, int a, int b, size_t length) {
    return put((struct frame){kind, a, b, (uint32_t)length, step_now()});
}

void step_send(enum kind kind, int a, int b) { step_reserve(kind, a, b, 0); }

static void send_printed(bool always) {
    int64_t size = lseek(output, 0, SEEK_END);
    if (always || size > output_dated) {
        output_dated = size;
        memcpy(step_reserve(PRINTED, 0, 0, sizeof size), &size, sizeof size);
    }
}

static nanos next_delivery_time(void) {
    return next_delivery < last_delivery ? frame_at(next_delivery).time : NEVER;
}

bool step_advance(nanos until) {
    ensure_connected();
    send_printed(false);
    while (earlier(until, next_delivery_time()) >= horizon) {
        take_step(WAIT, until);
    }
    nanos next = earlier(until, next_delivery_time());
    now = next > now ? next : now;
    bool delivered = false;
    while (next_delivery_time() <= now) {
        struct frame frame = frame_at(next_delivery);
        const char *payload = inbox + next_delivery + sizeof frame;
        next_delivery += sizeof frame + frame.length;
        sockets_deliver(&frame, payload);
        delivered = true;
    }
    return delivered;
}

void step_leave(void) {
    if (bench >= 0) {
        send_printed(true);
        flush();
    }
}

void unsupported(const char *what) {
    memcpy(step_reserve(UNSUPPORTED, 0, 0, strlen(what)), what, strlen(what));
    for (;;) {
        take_step(WAIT, NEVER);
    }
}
