// Has the kernel refuse internet sockets. That also binds what the library cannot see: the C
// library's own resolver, inlined system calls, and child processes that are static.
#include "preload.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "The virtual clock needs x86-64 or 64-bit Arm."
#endif

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF_EQUAL(value) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (value), 0, 1)
#define UNLESS_EQUAL(value) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (value), 1, 0)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE(error) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (error))

void forbid_internet(void) {
    // clang-format off
    struct sock_filter rules[] = {
        LOAD(arch),
        UNLESS_EQUAL(ARCHITECTURE), REFUSE(ENOSYS),
        LOAD(nr),
        IF_EQUAL(SYS_io_uring_setup), REFUSE(ENOSYS),
        UNLESS_EQUAL(SYS_socket), ALLOW,
        LOAD(args[0]),
        IF_EQUAL(AF_UNIX), ALLOW,
        // It lists the machine's interfaces.
        IF_EQUAL(AF_NETLINK), ALLOW,
        REFUSE(EACCES),
    };
    // clang-format on
    struct sock_fprog filter = {.len = COUNT(rules), .filter = rules};
    // Where the kernel has no filters, the library's own socket() is the only guard.
    if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0) {
        prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter);
    }
}
