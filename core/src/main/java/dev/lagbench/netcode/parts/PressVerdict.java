package dev.lagbench.netcode.parts;

import dev.lagbench.game.Verdict;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;

/** The server's verdict on an order. */
public record PressVerdict(NumberedPress order, Verdict verdict) {
    /** An id, the tick that it ran on, and a reason. */
    public static final int BYTES = 7;

    public static List<Press> presses(List<PressVerdict> owedVerdicts) {
        if (owedVerdicts.isEmpty()) {
            return List.of();
        }
        List<Press> presses = new ArrayList<>(owedVerdicts.size());
        for (PressVerdict ruling : owedVerdicts) {
            presses.add(ruling.order().press());
        }
        return presses;
    }
}
