// Child processes run in real time, so the clock holds still for one that the program may be
// waiting for, as a start script does for `dirname`.
#include "preload.h"

#include <sys/wait.h>

// A child that outlasts this many rounds of a millisecond is taken to run in the background.
enum { MOST_ROUNDS = 2000 };

// Says whether it waited, or a child has just ended, after which a descriptor may be ready.
bool await_children(bool has_timer) {
    static int rounds;
    static bool looked_again;
    siginfo_t ended = {0};
    if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) {
        rounds = 0;
        return false;
    }
    if (ended.si_pid != 0) {
        rounds = 0;
        looked_again = !looked_again;
        return looked_again;
    }
    // With no timer and no socket, nothing else could wake the program.
    if (rounds >= MOST_ROUNDS && (has_timer || sockets_first() != NULL)) {
        return false;
    }
    rounds++;
    REAL(poll)(NULL, 0, 1);
    return true;
}
