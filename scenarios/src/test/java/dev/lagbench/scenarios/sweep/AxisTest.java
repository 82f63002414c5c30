package dev.lagbench.scenarios.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.settings.Origin;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AxisTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a, b ,c                            | a;b;c
            0.1..0.3:0.1                       | 0.1;0.2;0.3
            500ms..1.5s:500ms                  | 500ms;1s;1.5s
            0..5%:2%                           | 0%;2%;4%
            50cm..1m:25CM                      | 50cm;75cm;1m
            30s..2min:45s                      | 30s;1.25min;2min
            20s..1min:20s                      | 20s;40s;1min
            -100ppm..100ppm:100ppm             | -100ppm;0ppm;100ppm
            off,1 ticks..2 ticks:1 ticks       | off;1 ticks;2 ticks
            2s..4s,1s                          | 2s..4s;1s
            {rate: 2%, burst: 1s},[a, [b, c]]  | {rate: 2%, burst: 1s};[a, [b, c]]
            'a, b',it's,c                      | 'a, b';it's;c
            """)
    void readsAList(String written, String values) {
        assertThat(Axis.parse("key=" + written).values()).containsExactly(values.split(";", -1));
    }

    @Test
    void roundValuesAreWithinOnePercentOfEachOther() {
        List<Double> values =
                round("3..7777", false).stream().map(Double::valueOf).toList();
        assertThat(values).startsWith(3.0).endsWith(7777.0).contains(1190.0).hasSizeLessThan(1500);
        for (int i = 1; i < values.size(); i++) {
            assertThat(values.get(i) / values.get(i - 1)).isGreaterThan(1).isLessThan(1.0101);
        }
    }

    @Test
    void roundValuesCrossZeroAndKeepToWholeNumbers() {
        assertThat(round("-2..2", true)).containsExactly("-2", "-1", "0", "1", "2");
        assertThat(round("5..5", false)).containsExactly("5");
    }

    private static List<String> round(String span, boolean whole) {
        return SteppedRange.of(span, Origin.DEFAULT).orElseThrow().roundValues(whole);
    }
}
