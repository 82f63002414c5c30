package dev.lagbench.programs.proxy;

/** Waits for the proxy's threads. */
final class Threads {
    private Threads() {}

    /** An interrupt does not cut the wait short, since the caller goes on to read what the thread wrote. */
    static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && !thread.equals(Thread.currentThread())) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
