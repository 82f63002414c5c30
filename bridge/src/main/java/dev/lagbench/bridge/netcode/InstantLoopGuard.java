package dev.lagbench.bridge.netcode;

/**
 * Notices an end whose timers or messages set each other off for ever at one instant. The watchdog cannot see a loop
 * that keeps answering. What was on its way before the instant, such as the backlog of a stall, is no such loop.
 */
final class InstantLoopGuard {
    private static final int MOST_SET_OFF = 20_000;
    private static final int MORE_FOR_EACH_OTHER = 100;
    private static final int TRACED = 100;

    private long instant = Long.MIN_VALUE;
    private long firstEvent;
    private long left;

    /**
     * Counts a timer or a message. Events are numbered through the run.
     *
     * @param cause the number of the event in which this timer was set or this message sent
     */
    void count(long now, long event, long cause) {
        if (now != instant) {
            instant = now;
            firstEvent = event;
            left = MOST_SET_OFF;
        }
        left += cause >= firstEvent ? -1 : MORE_FOR_EACH_OTHER;
    }

    boolean near() {
        return left < TRACED;
    }

    boolean reached() {
        return left < 0;
    }
}
