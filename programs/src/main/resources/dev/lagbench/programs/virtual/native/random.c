// Random bytes, which all come from the seed.
#include "preload.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/random.h>
#include <sys/sysmacros.h>

enum { STREAM_BYTES = 1 << 20, MOST_ENTROPY = 256, MOST_SKIPPED_PAGES = 1 << 14 };

// SplitMix64.
static uint64_t next_random(void) {
    static uint64_t seed;
    static uint64_t drawn;
    if (drawn == 0) {
        seed = (uint64_t)number_in("LAGBENCH_SEED");
    }
    uint64_t mixed = seed + ++drawn * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

void random_fill(void *buffer, size_t size) {
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t bytes = next_random();
        memcpy((char *)buffer + done, &bytes, smaller(sizeof bytes, size - done));
    }
}

// Programs take chance from addresses too: Godot makes a player's id from one. So they have to be
// the same for one seed and differ for another.
void seed_addresses(void) {
    // It holds from the next exec, and the bench starts each program through one.
    personality((unsigned)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
    size_t skipped = (1 + next_random() % MOST_SKIPPED_PAGES) * (size_t)getpagesize();
    (void)mmap(NULL, skipped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    (void)sbrk((intptr_t)skipped);
}

// Linux gives /dev/random and /dev/urandom these numbers.
bool is_random_device(const struct stat *file) {
    return S_ISCHR(file->st_mode) &&
           (file->st_rdev == makedev(1, 8) || file->st_rdev == makedev(1, 9));
}

EXPORT ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
    if (!has_turn()) {
        return REAL(syscall)(SYS_getrandom, buffer, size, flags);
    }
    random_fill(buffer, size);
    return (ssize_t)size;
}

EXPORT int getentropy(void *buffer, size_t size) {
    return size <= MOST_ENTROPY && getrandom(buffer, size, 0) == (ssize_t)size ? 0 : fail(EIO);
}

EXPORT void arc4random_buf(void *buffer, size_t size) {
    for (size_t done = 0; done < size; done += MOST_ENTROPY) {
        if (getentropy((char *)buffer + done, smaller(MOST_ENTROPY, size - done)) != 0) {
            abort();
        }
    }
}

EXPORT uint32_t arc4random(void) {
    uint32_t value;
    arc4random_buf(&value, sizeof value);
    return value;
}

EXPORT uint32_t arc4random_uniform(uint32_t bound) {
    uint64_t value;
    arc4random_buf(&value, sizeof value);
    return bound == 0 ? 0 : (uint32_t)(value % bound);
}

// The std::random_device of libstdc++, which would ask the processor.
EXPORT unsigned random_device_value(void *device) __asm__("_ZNSt13random_device9_M_getvalEv");

unsigned random_device_value(void *device) {
    (void)device;
    return arc4random();
}

// A stream reads without calling read(), so it gets a file of random bytes in the device's place.
static FILE *seeded(FILE *stream) {
    struct stat file;
    if (stream == NULL || !has_turn() || fstat(fileno(stream), &file) != 0 ||
        !is_random_device(&file)) {
        return stream;
    }
    int fd = memfd_create("random", MFD_CLOEXEC);
    void *bytes = MAP_FAILED;
    if (fd >= 0 && ftruncate(fd, STREAM_BYTES) == 0) {
        bytes = mmap(NULL, STREAM_BYTES, PROT_WRITE, MAP_SHARED, fd, 0);
    }
    if (bytes == MAP_FAILED || dup2(fd, fileno(stream)) < 0) {
        unsupported("it opened a random device that could not be replaced");
    }
    random_fill(bytes, STREAM_BYTES);
    munmap(bytes, STREAM_BYTES);
    close(fd);
    return stream;
}

EXPORT FILE *fopen(const char *path, const char *mode) { return seeded(REAL(fopen)(path, mode)); }

EXPORT FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }
