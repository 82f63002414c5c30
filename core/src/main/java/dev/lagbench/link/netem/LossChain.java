package dev.lagbench.link.netem;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** netem's {@code loss gemodel} and {@code loss state}: Markov chains that take one step for each packet. */
public final class LossChain {
    public static final Type<LossChain> TYPE = new ChainType();

    private final String text;
    private final double[] lost;
    private final double[][] moves;
    private final double[] longRun;

    /** By state: the share lost there, the odds of each next state, and the weight of the time spent there. */
    private LossChain(String text, double[] lost, double[][] moves, double[] longRun) {
        this.text = text;
        this.lost = lost;
        this.moves = moves;
        this.longRun = longRun;
    }

    static LossChain read(TcWords words) {
        String model = words.word("loss");
        return switch (model) {
            case "gemodel" -> twoStates(shares(words, model, List.of("p", "r", "1-h", "1-k"), 0, 0, 1, 0));
            case "state" -> fourStates(shares(words, model, List.of("p13", "p31", "p32", "p23", "p14"), 0, 0, 0, 1, 0));
            default -> throw new BadValue(Names.unknown("loss model", model, List.of("gemodel", "state")));
        };
    }

    /** Reads over the defaults. The second's is what the first leaves. tc shows a label before each. */
    private static double[] shares(TcWords words, String model, List<String> labels, double... shares) {
        for (int i = 0; i < shares.length && (words.take(labels.get(i)) || i == 0 || words.hasNumber()); i++) {
            shares[i] = words.share(model);
            if (i == 0) {
                shares[1] =
                        BigDecimal.ONE.subtract(Dimension.shortest(shares[0])).doubleValue();
            }
        }
        return shares;
    }

    private static LossChain twoStates(double[] shares) {
        double p = shares[0];
        double r = shares[1];
        double[][] moves = {{1 - p, p}, {r, 1 - r}};
        return new LossChain(text("gemodel", shares), new double[] {shares[3], shares[2]}, moves, new double[] {r, p});
    }

    private static LossChain fourStates(double[] shares) {
        double p13 = shares[0];
        double p31 = shares[1];
        double p32 = shares[2];
        double p23 = p32 == 0 ? 1 : shares[3];
        double p14 = shares[4];
        if (p13 + p14 > 1 + 1e-9 || p31 + p32 > 1 + 1e-9) {
            throw new BadValue("in 'state', neither p13 + p14 nor p31 + p32 can be over 100%");
        }
        double[][] moves = {
            {1 - p13 - p14, 0, p13, p14}, {0, 1 - p23, p23, 0}, {p31, p32, 1 - p31 - p32, 0}, {1, 0, 0, 0}
        };
        double[] longRun = {p31 * p23, p13 * p32, p13 * p23, p14 * p31 * p23};
        return new LossChain(text("state", shares), new double[] {0, 0, 1, 1}, moves, longRun);
    }

    private static String text(String model, double[] shares) {
        return Arrays.stream(shares)
                .mapToObj(Dimension.SHARE::format)
                .collect(Collectors.joining(" ", model + " ", ""));
    }

    /** A state as the chain would be found after long use, so that a short run loses no less than a long one. */
    public int start(double draw) {
        return pick(longRun, draw * Arrays.stream(longRun).sum());
    }

    public int next(int state, double draw) {
        return pick(moves[state], draw);
    }

    public double shareLostIn(int state) {
        return lost[state];
    }

    private static int pick(double[] weights, double draw) {
        double sum = 0;
        for (int state = 0; state < weights.length; state++) {
            sum += weights[state];
            if (draw < sum) {
                return state;
            }
        }
        return 0;
    }

    @Override
    public String toString() {
        return text;
    }

    private static final class ChainType implements Type<LossChain> {
        @Override
        public LossChain read(Tree tree, Reading reading) {
            TcWords words = new TcWords(TcLines.options(textOf(tree)));
            LossChain chain = LossChain.read(words);
            if (words.hasMore()) {
                throw new BadValue("cannot read '" + words.word("chain") + "'; expected " + describe());
            }
            return chain;
        }

        @Override
        public Object write(LossChain value) {
            return value.toString();
        }

        @Override
        public String describe() {
            return "'gemodel' with up to four percentages, or 'state' with up to five, as netem takes them";
        }
    }
}
