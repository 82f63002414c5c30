package dev.lagbench.settings;

import static dev.lagbench.settings.Trees.keys;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlockTest {
    private static final Amount MILLIS = Amount.time(0, 10_000_000_000L).bare("ms");
    private static final Setting<Double> RATE = Setting.of("rate", Amount.share(), 0.0, "");
    private static final Setting<Double> BURST = Setting.of("burst_length", MILLIS, 0.0, "");
    private static final Setting<Values> LOSS =
            Setting.of("loss", Block.of(RATE, BURST).orJust(RATE), "");
    private static final Setting<Double> LATENCY = Setting.of("latency", MILLIS, 0.0, "");
    private static final Setting<Double> DELAY = Setting.optional("delay", MILLIS, "");
    private static final Setting<List<Boolean>> FLAGS =
            Setting.of("flags", new ListOf<>("flag", Flag.TYPE, 3), List.of(), "");
    private static final NamedBlocks MOVES =
            new NamedBlocks("a move", Block.of(RATE, BURST), Map.of("dash", Values.NONE.with(RATE, 0.5)));
    private static final Setting<Map<String, Values>> NAMED = Setting.of("moves", MOVES, Map.of(), "");
    private static final Block LINK =
            Block.of(LATENCY, DELAY, LOSS, FLAGS, NAMED).either(LATENCY, DELAY);

    private final Reading reading = new Reading(60);

    private Values layered(Tree... layers) {
        Values values = Values.NONE;
        for (Tree layer : layers) {
            values = LINK.layer(values, LINK.read(layer, reading));
        }
        return values;
    }

    @Test
    void keysMatchWhateverTheirCaseAndSeparators() {
        for (String key : List.of("burst_length", "burst-length", "burstLength", "BURST LENGTH")) {
            assertThat(layered(keys("Loss", keys(key, "5"))).get(LOSS).get(BURST))
                    .isEqualTo(5e6);
        }
    }

    @Test
    void onePassReportsEveryProblem() {
        layered(keys("los", "1%", "latency", "5", "LATENCY", "6", "delay", "1", "flags", List.of("maybe")));
        assertThat(reading.problems())
                .extracting(Problem::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("did you mean 'loss'?"),
                        message -> assertThat(message).contains("given twice"),
                        message -> assertThat(message).contains("true or false"),
                        message -> assertThat(message).contains("not both"));
    }

    @Test
    void blocksMergeAndListsReplace() {
        Values values = layered(
                keys("loss", keys("rate", "1%", "burst_length", "9"), "flags", List.of("on", "on")),
                keys("loss", keys("rate", "2%"), "flags", List.of("off")));
        assertThat(LINK.writeKeys(values))
                .containsEntry("loss", Map.of("rate", "2%", "burst_length", "9ms"))
                .containsEntry("flags", List.of(false));
    }

    @Test
    void aSingleValueResetsItsBlock() {
        Values values = layered(keys("loss", keys("rate", "1%", "burst_length", "9")), keys("loss", "off"));
        assertThat(values.get(LOSS).get(RATE)).isZero();
        assertThat(values.get(LOSS).get(BURST)).isZero();
    }

    @Test
    void aLaterRivalReplacesAnEarlierOne() {
        assertThat(LINK.writeKeys(layered(keys("latency", "100"), keys("delay", "10"))))
                .containsEntry("delay", "10ms")
                .doesNotContainKey("latency");
        assertThat(reading.problems()).isEmpty();
    }

    @Test
    void namedBlocksLieOverTheBuiltInOnes() {
        Map<String, Values> moves =
                MOVES.resolve(layered(keys("moves", keys("DASH", keys("burst_length", "1"), "roll", "")))
                        .get(NAMED));
        assertThat(moves).containsOnlyKeys("dash", "roll");
        assertThat(moves.get("dash").get(RATE)).isEqualTo(0.5);
        assertThat(moves.get("dash").get(BURST)).isEqualTo(1e6);
    }

    @Test
    void readsBackWhatItWrote() {
        Random random = new Random(2);
        for (int i = 0; i < 500; i++) {
            List<Tree> layers = new ArrayList<>();
            for (int layer = random.nextInt(5); layer > 0; layer--) {
                String share = random.nextInt(100) + "%";
                layers.add(
                        switch (random.nextInt(5)) {
                            case 0 -> keys(random.nextBoolean() ? "latency" : "delay", random.nextInt(999));
                            case 1 -> keys("loss", share);
                            case 2 -> keys("loss", keys("burst_length", random.nextInt(999)));
                            case 3 -> keys("moves", keys(random.nextBoolean() ? "dash" : "roll", keys("rate", share)));
                            default -> keys("flags", List.of(random.nextBoolean()));
                        });
            }
            Values first = layered(layers.toArray(Tree[]::new));
            Values again = layered(Trees.of(LINK.write(first)));
            assertThat(LINK.write(again)).isEqualTo(LINK.write(first));
            assertThat(again.get(LOSS).get(BURST)).isEqualTo(first.get(LOSS).get(BURST));
            assertThat(again.find(DELAY)).isEqualTo(first.find(DELAY));
        }
        assertThat(reading.problems()).isEmpty();
    }

    @Test
    void refusesAListPastItsLimit() {
        layered(keys("flags", List.of(true, true, true, true)));
        assertThat(reading.problems()).singleElement().asString().contains("the limit is 3");
    }
}
