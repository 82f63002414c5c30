package dev.lagbench.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountTest {
    private static final Type<Range> RANGE = Range.type(Amount.time(0, 60_000_000_000L));

    private static Amount wide(Dimension dimension) {
        return Amount.of(dimension, -1e15, 1e15);
    }

    @ParameterizedTest
    @CsvSource({
        "TIME,150ms,150e6",
        "TIME,150 MS,150e6",
        "TIME,150\u00a0ms,150e6",
        "TIME,2.5s,2.5e9",
        "TIME,.5 seconds,5e8",
        "TIME,5min,3e11",
        "TIME,5m,3e11",
        "TIME,1h,3.6e12",
        "TIME,30 ticks,5e8",
        "TIME,0,0",
        "TICKS,0.5s,30",
        "TICKS,17,17",
        "TICKS,8 frames,8",
        "SHARE,2 %,0.02",
        "SKEW,+200ppm,0.0002",
        "RATE,60hz,60",
        "RATE,4 / s,4",
        "LENGTH,5cm,0.05",
        "LENGTH,2m,2",
        "SPEED,12m/s,12",
        "BANDWIDTH,256kbit/s,256000",
        "SIZE,64kB,64000",
        "NUMBER,1e3,1000"
    })
    void readsUnits(Dimension dimension, String text, double expected) {
        assertThat(wide(dimension).parse(text, 60)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SHARE|0.02|2% or 0.02%",
                "TIME|2|2ms or 2s",
                "TIME|1,5s|with a point",
                "TIME|1 000ms|cannot read",
                "TIME|1m30s|cannot read",
                "TIME|5cm|units: ms, s, min, h",
                "LENGTH|5ms|cannot read",
                "NUMBER|NaN|cannot read",
                "NUMBER|0x10|cannot read",
                "NUMBER|1e99|not allowed",
                "BANDWIDTH|1MB/s|cannot read"
            })
    void refusesWhatIsAmbiguousOrWrong(Dimension dimension, String text, String message) {
        assertThatThrownBy(() -> wide(dimension).parse(text, 60))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(message);
    }

    @Test
    void roundsOnlyDurationsToWholeTicks() {
        Amount ticks = Amount.of(Dimension.TICKS, 0, 60).wholeOnly();
        assertThat(ticks.parse("110ms", 60)).isEqualTo(7);
        for (String fraction : new String[] {"1.5", "1.5 ticks", "1.5 frames"}) {
            assertThatThrownBy(() -> ticks.parse(fraction, 60)).isInstanceOf(BadValue.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"LENGTH,0m", "TIME,0ms", "SHARE,0%", "SIZE,0B", "SKEW,0ppm"})
    void writesZeroInTheUsualUnit(Dimension dimension, String expected) {
        assertThat(wide(dimension).off(0).write(0.0)).isEqualTo(expected);
    }

    @Test
    void readsAndWritesWords() {
        Amount limit = Amount.count(1, 9).off(Amount.UNLIMITED).word("at_once", 0);
        assertThat(limit.parse("OFF", 60)).isInfinite();
        assertThat(limit.parse("false", 60)).isInfinite();
        assertThat(limit.parse("atOnce", 60)).isZero();
        assertThat(limit.write(Amount.UNLIMITED)).isEqualTo("off");
    }

    @ParameterizedTest
    @EnumSource(Dimension.class)
    void readsBackExactlyWhatItWrote(Dimension dimension) {
        Random random = new Random(dimension.name().hashCode());
        for (int i = 0; i < 2000; i++) {
            double drawn = (random.nextDouble() - 0.1) * Math.pow(10, random.nextInt(24) - 9);
            double value = (dimension == Dimension.TIME ? Math.rint(drawn) : drawn) + 0.0;
            assertThat(wide(dimension).parse(wide(dimension).write(value).toString(), 60))
                    .isEqualTo(value);
        }
    }

    @Test
    void anyTextGivesAValueInBoundsOrAMessage() {
        Random random = new Random(1);
        String[] parts = {"0", "1", "99", ".", "-", "+", "e", " ", "ms", "s", "%", ",", "ticks", "off", "/", "µ", "😀"};
        for (int i = 0; i < 5000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(1 + random.nextInt(5), 0, parts.length).forEach(part -> text.append(parts[part]));
            Dimension dimension = Dimension.values()[random.nextInt(Dimension.values().length)];
            try {
                assertThat(Amount.of(dimension, 0, 1e9).parse(text.toString(), 60))
                        .isBetween(0.0, 1e9);
            } catch (BadValue bad) {
                assertThat(bad.getMessage()).containsAnyOf("expected", "needs a unit");
            }
        }
    }

    @Test
    void readsRanges() {
        Range range = RANGE.read(Trees.of("500ms .. 4 s"), new Reading(60));
        assertThat(range).isEqualTo(new Range(500_000_000, 4_000_000_000L));
        assertThat(RANGE.write(range)).isEqualTo("500ms..4s");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0...5s", "2s-4s", "2s to 4s", "4s..2s"})
    void showsHowToWriteARange(String text) {
        assertThatThrownBy(() -> RANGE.read(Trees.of(text), new Reading(60))).hasMessageContaining("2s..4s");
    }
}
