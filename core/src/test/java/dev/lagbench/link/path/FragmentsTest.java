package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Probe;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FragmentsTest {
    /** At 1500, a fragment holds 1480 bytes behind its header of 20. At 1006 it holds 984, but the last holds 986. */
    @ParameterizedTest
    @CsvSource({
        "1500, 1500, 1",
        "1501, 1500, 2",
        "2980, 1500, 2",
        "2981, 1500, 3",
        "8028, 1500, 6",
        "1990, 1006, 2",
        "1991, 1006, 3"
    })
    void areCountedAsIpv4Does(int bytes, int mtu, int fragments) {
        assertThat(Fragments.count(bytes, mtu)).isEqualTo(fragments);
    }

    /** Six fragments lose 1 - 0.98^6, and nine lose 1 - 0.98^9. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loss: 2%                           | FRAGMENT | 0.1142
            loss: 2%, mtu: 1000                | FRAGMENT | 0.1663
            loss: 2%, mtu: off                 | RANDOM   | 0.02
            corrupt: 2%                        | CORRUPT  | 0.1142
            netem: loss gemodel 2% 98%         | CHAIN    | 0.1142
            loss: { rate: 2%, burst: 20ms }    | BURST    | 0.02
            """)
    void aDatagramIsLostIfAnyFragmentIs(String network, LossReason reason, double share) {
        assertThat(Probe.of(network, 100_000, 50, 8028).share(reason)).isCloseTo(share, Offset.offset(0.004));
    }

    @Test
    void eachFragmentsHeaderCrossesTheBottleneck() {
        // 8028 bytes and five more headers, at a byte a microsecond.
        assertThat(Probe.of("bandwidth: 8Mbit/s", 1, 50, 8028).trips()).containsExactly(8.128);
    }

    /** A second datagram is put together only from a second copy of each fragment. */
    @ParameterizedTest
    @CsvSource({"0.5, 1, 0.5", "0.5, 3, 0.125", "0, 3, 0"})
    void aDatagramIsDuplicatedOnlyIfEveryFragmentIs(double share, int fragments, double whole) {
        assertThat(Fragments.all(share, fragments)).isEqualTo(whole);
    }

    /** Both states lose half, so six fragments lose 1 - 0.5^6. */
    @Test
    void aChainThatLosesAShareStrikesEachFragment() {
        assertThat(Probe.of("netem: loss gemodel 10% 10% 50% 50%", 20_000, 50, 8028)
                        .share(LossReason.CHAIN))
                .isCloseTo(1 - 1.0 / 64, Offset.offset(0.004));
    }
}
