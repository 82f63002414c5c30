package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.exec.Runner;
import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.RecordingLimits;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ExplainTest {
    private static final int CASES = Integer.getInteger("lagbench.cases", 200);
    private static final long MS = Nanos.MILLI;
    private static final String SHOVED = """
            duration: 4s
            network: { latency: 100ms }
            game: arena
            players: [ { script: [ { move: still } ] } ]
            timeline: [ { at: 1s, event: teleport } ]
            """;

    static List<Incident> explain(String yaml, String... settings) {
        List<Incident> incidents = new ArrayList<>();
        explainer(yaml, settings).explain(1, incidents::add, null, nanos -> {});
        return incidents;
    }

    private static Explainer explainer(String yaml, String... settings) {
        return new Explainer(Scenarios.parse(yaml, settings).scenario());
    }

    @Test
    void theEventsAreTheReportsCountsAndRecordingChangesNothing() {
        Set<String> models = new TreeSet<>();
        for (int seed = 1; seed <= CASES; seed++) {
            String yaml = RandomScenarios.yaml(seed);
            Scenario scenario = Scenarios.parse(yaml).scenario();
            Explainer explainer = new Explainer(scenario);
            List<Incident> incidents = new ArrayList<>();
            Results recorded = explainer.explain(1, incidents::add, stretch -> {}, nanos -> {});
            Results plain = new Runner(scenario).play(1);
            Played played = new Played(plain, plain.total().pooled());

            assertThat(recorded.total().pooled()).as(yaml).isEqualTo(played.tally());
            assertThat(recorded.violations()).as(yaml).isEqualTo(plain.violations());
            assertThat(causes(incidents, Incident.Kind.TIMEOUT)).as(yaml).isEqualTo(played.parts("timeouts"));
            assertThat(causes(incidents, Incident.Kind.CORRECTION)).as(yaml).isEqualTo(played.parts("corrections"));
            List<Incident> rollbacks = incidents.stream()
                    .filter(each -> each.kind() == Incident.Kind.ROLLBACK)
                    .toList();
            assertThat(rollbacks.size()).as(yaml).isEqualTo(played.count("rollbacks"));
            if (!scenario.model().serverless()) {
                assertThat(rollbacks.stream()
                                .filter(each -> each.facts().toString().contains("although the server kept"))
                                .count())
                        .as(yaml)
                        .isEqualTo(played.count("rollbacks.false"));
            }
            assertThat(incidents.stream()
                            .allMatch(each -> each.facts().size() >= (each.kind() == Incident.Kind.FAULT ? 1 : 2)))
                    .as(yaml)
                    .isTrue();
            if (played.count("downtime") > 0) {
                assertThat(causes(incidents, Incident.Kind.DOWNTIME)).as(yaml).isNotEmpty();
            }
            assertThat(incidents).as(yaml).isSortedAccordingTo(Comparator.comparingLong(Incident::at));
            assertThat(explainer
                            .record(1, new RecordingLimits(4, 10, Long.MAX_VALUE))
                            .incidentsSeen())
                    .as(yaml)
                    .isEqualTo(incidents.size());
            if (!incidents.isEmpty()) {
                models.add(scenario.model().name());
            }
        }
        assertThat(models).contains("intent", "replay", "tick", "peer");
    }

    private static Map<String, Long> causes(List<Incident> incidents, Incident.Kind kind) {
        return incidents.stream()
                .filter(each -> each.kind() == kind)
                .collect(Collectors.groupingBy(Incident::cause, Collectors.counting()));
    }

    @Test
    void aLostAckIsToldWithItsTimes() {
        Incident timeout = explain("""
                duration: 5s
                network: { latency: 100ms }
                netcode: { model: intent, flush: immediate }
                players: [ { script: [ { press: blink, at: 1s } ] } ]
                timeline: [ { at: 1.08s, for: 120ms, event: outage } ]
                """).get(0);
        assertThat(timeout.facts())
                .containsExactly(
                        new Incident.Fact(1000 * MS, "pressed blink; the client ran it"),
                        new Incident.Fact(1050 * MS, "the request arrived after 50ms"),
                        new Incident.Fact(1050 * MS, "the server applied it"),
                        new Incident.Fact(1050 * MS, "the ack was lost in an outage from 1.080s to 1.200s"),
                        new Incident.Fact(3000 * MS, "timed out after 2s"),
                        new Incident.Fact(3000 * MS, "pulled back 6m although the server kept the blink"));
        assertThat(timeout.messages())
                .containsExactly(
                        new Incident.Exchange(true, "request", 1000 * MS, 1050 * MS, ""),
                        new Incident.Exchange(
                                false, "ack", 1050 * MS, null, "lost in an outage from 1.080s to 1.200s"));
        assertThat(timeout.remedy()).isNull();
    }

    @Test
    void aMessageWrittenAfterAnOutageNamesItWhileTheStreamIsStillHeld() {
        List<String> arrivals = explain("""
                        duration: 12s
                        network: { latency: 100ms, transport: tcp }
                        netcode: { model: intent, timeout: 1s }
                        players: [ { script: [ { press: dash, every: 1100ms } ] } ]
                        timeline: [ { at: 4s, for: 1.5s, event: outage } ]
                        """).stream()
                .flatMap(incident -> incident.facts().stream())
                .map(Incident.Fact::text)
                .filter(text -> text.startsWith("the request arrived"))
                .distinct()
                .toList();

        // Each request took the link's 50ms, or says what held it. One was written in the outage and one after it.
        assertThat(arrivals)
                .contains("the request arrived after 50ms")
                .filteredOn(text -> !text.endsWith("after 50ms"))
                .hasSize(2)
                .allMatch(text -> text.endsWith("an outage from 4.000s to 5.500s"));
    }

    /** How far from the prediction the player is drawn, this long after the first correction, as a share of it. */
    private static double leftAfter(long nanos, String yaml, String... settings) {
        Story story = explainer(yaml, settings).record(1, new RecordingLimits(48, 10, Long.MAX_VALUE));
        Incident correction = story.incidents().get(0);
        Stretch.Sample sample = story.stretches().get(0).samples().stream()
                .filter(each -> each.at() > correction.at() + nanos)
                .findFirst()
                .orElseThrow();
        assertThat(correction.metres()).isPositive();
        return Math.hypot(
                        sample.drawn().x() - sample.predicted().x(),
                        sample.drawn().z() - sample.predicted().z())
                / correction.metres();
    }

    @Test
    void theDrawnPositionSlidesOrJumps() {
        // A sample comes up to a thirtieth of a second after the time asked for.
        String neverSnap = "netcode.smoothing.snap_distance=off";
        assertThat(leftAfter(0, SHOVED, neverSnap)).isBetween(0.66, 1.0);
        assertThat(leftAfter(100 * MS, SHOVED, neverSnap)).isZero();
        assertThat(leftAfter(0, SHOVED, neverSnap, "netcode.smoothing.max=off")).isZero();
        assertThat(leftAfter(0, SHOVED, "netcode.smoothing.snap_distance=1cm")).isZero();
        assertThat(leftAfter(0, SHOVED, "netcode.model=intent")).isZero();

        String drifting =
                "{ duration: 4s, game: { name: walker, drift: 1% }, players: [ { script: [ { move: forward } ] } ] }";
        assertThat(leftAfter(200 * MS, drifting)).isBetween(0.41, 0.5);
        assertThat(leftAfter(400 * MS, drifting)).isZero();
    }

    @Test
    void aPageKeepsTheWorstPartWithItsNeighboursAndStopsAtItsBudget() {
        Explainer explainer = explainer(SHOVED, "duration=2min", "timeline.1.at=62s");
        Story story = explainer.record(1, new RecordingLimits(1, 10, Long.MAX_VALUE));
        assertThat(story.complete()).isTrue();
        assertThat(story.incidents())
                .singleElement()
                .satisfies(each -> assertThat(each.facts().get(0))
                        .isEqualTo(new Incident.Fact(62_000 * MS, "the timeline's teleport fell due")));
        Stretch stretch = story.stretches().get(0);
        assertThat(story.stretches()).hasSize(1);
        assertThat(List.of(stretch.start(), stretch.end())).containsExactly(55_000 * MS, 70_000 * MS);
        assertThat(stretch.samples()).hasSize(15 * 60);
        assertThat(stretch.packets()).hasSize(15 * (60 + 20)).allMatch(trip -> trip.delay() == 50 * MS);

        Story cut = explainer.record(1, new RecordingLimits(48, 10, 20 * 60));
        assertThat(cut.recordedUntil()).isEqualTo(20_000 * MS);
        assertThat(cut.stretches())
                .singleElement()
                .satisfies(each -> assertThat(each.end()).isEqualTo(20_000 * MS));
    }

    @Test
    void aStretchHasItsHitchesLossesAndLead() {
        Stretch stretch = explainer("""
                duration: 12s
                network: { latency: 100ms }
                netcode: { model: tick, lead: 10 ticks }
                timeline: [ { at: 4.5s, for: 1s, event: outage }, { at: 8s, for: 1s, event: freeze } ]
                """)
                .record(1, new RecordingLimits(48, 10, Long.MAX_VALUE))
                .stretches()
                .get(0);
        assertThat(stretch.hitches())
                .containsExactly(
                        new Stretch.Hitch("outage", 4500 * MS, 5500 * MS),
                        new Stretch.Hitch("freeze", 8000 * MS, 9000 * MS));
        assertThat(stretch.packets().stream().filter(trip -> trip.lost() && !trip.up()))
                .hasSize(20);
        assertThat(stretch.samples().get(60).lead()).isCloseTo(10, within(1f));
    }
}
