package dev.lagbench.link.config;

import dev.lagbench.link.netem.LossChain;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code loss} block. */
final class LossKeys {
    private static final Setting<Double> RATE = Setting.of(
            "rate",
            Amount.share().word(TraceKeys.RECORDED_WORD, TraceKeys.RECORDED),
            0.0,
            "The share of packets that are lost.");
    private static final Setting<Double> BURST = Setting.of(
            "burst",
            Amount.time(Nanos.MILLI, Nanos.HOUR).off(0),
            0.0,
            "The mean length of the spells in which all is lost. With off, each packet is lost independently.");
    private static final Setting<LossChain> CHAIN =
            Setting.optional("chain", LossChain.TYPE, "One of netem's loss models, in place of rate and burst.");

    static final Block BLOCK =
            Block.of(RATE, BURST, CHAIN).orJust(RATE).either(CHAIN, RATE, BURST).checkedBy(LossKeys::requireRate);

    private LossKeys() {}

    /** The share that is lost independently. */
    static double independent(Values loss) {
        return isBursty(loss) || isRecorded(loss) ? 0 : loss.get(RATE);
    }

    static BurstPattern bursts(Values loss) {
        return isBursty(loss) ? new BurstPattern(loss.get(RATE), loss.nanos(BURST)) : BurstPattern.NONE;
    }

    static @Nullable LossChain chain(Values loss) {
        return loss.find(CHAIN).orElse(null);
    }

    static boolean isRecorded(Values loss) {
        return loss.get(RATE) == TraceKeys.RECORDED;
    }

    private static boolean isBursty(Values loss) {
        return loss.get(BURST) > 0 && loss.get(RATE) > 0 && loss.get(RATE) < 1;
    }

    private static void requireRate(Values loss, Reading reading) {
        if (loss.get(BURST) > 0 && (!loss.has(RATE) || isRecorded(loss))) {
            reading.problem(loss.origin(), "loss: 'burst' needs 'rate', as in { rate: 2%, burst: 100ms }");
        }
    }
}
