package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.exec.Runner;
import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.View;
import dev.lagbench.node.Client;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"intent", "replay", "tick"})
class ShotsTest {
    @Parameter
    String model;

    /** The target crosses the line of fire at 5m/s, from far enough to be nearly square to it. */
    private String range() {
        return """
                runs: 4
                duration: 10s
                netcode: {model: %s, interpolation: 100ms, rewind: 1s, tick_rate: 100Hz}
                players:
                  - {name: shooter, network: {latency: 100ms}, script: [{press: shoot, at: 1s, every: 503ms}]}
                  - {name: target, start: {x: -25m, z: 90m, heading: 90deg}, script: [{move: forward}]}
                """.formatted(model);
    }

    private Played play(String... settings) {
        return Played.play(range(), settings);
    }

    @Test
    void withEnoughRewindNoShotIsDenied() {
        Played played = play("players.target={start: {z: 40m}, script: [{move: wander}]}", "network.jitter=10ms");
        assertThat(played.count("shots")).isEqualTo(4 * 18);
        assertThat(played.count("shots.hit")).isEqualTo(4 * 18);
        assertThat(played.count("shots.denied")).isZero();
    }

    /** A target at 5m/s crosses its radius of 0.4m in 80ms. */
    @Test
    void aShotIsDeniedWhenTheTargetCrossesItsRadiusInTheTimeLeftOver() {
        Played enough = play();
        double slack = model.equals("tick") ? 40 : 0;
        assertThat(enough.min("rewind_depth")).isGreaterThanOrEqualTo(199.9);
        assertThat(enough.max("rewind_depth")).isLessThanOrEqualTo(220.1 + slack);
        Played nearly = play("netcode.rewind=" + (int) (enough.max("rewind_depth") - 75) + "ms");
        assertThat(nearly.count("shots.denied")).isZero();
        int limit = (int) (enough.min("rewind_depth") - 90);
        Played tooShort = play("netcode.rewind=" + limit + "ms");
        assertThat(tooShort.parts("shots.denied")).containsOnly(Map.entry("past_limit", 4 * 18L));
        assertThat(tooShort.max("rewind_depth")).isCloseTo(limit, within(0.2));
    }

    @Test
    void withNoRewindOnlyATargetThatStandsIsHit() {
        assertThat(play("netcode.rewind=off").parts("shots.denied")).containsOnly(Map.entry("no_rewind", 4 * 18L));
        assertThat(play("netcode.rewind=off", "players.target.script=[]").rate("shots.hit"))
                .isEqualTo(1);
    }

    @Test
    void aWallOrABodyStopsTheRay() {
        Played walled = play("game.walls=[{from: {x: -50m, z: 5m}, to: {x: 50m, z: 5m}}]");
        assertThat(walled.count("shots.on_screen") + walled.count("shots.hit")).isZero();
        Ending end = Ending.of(
                range(),
                "game.abilities.shoot.damage=1",
                "players=[{script: [{press: shoot, at: 1s, with: {aim: {x: 1}}}]}, {count: 2, script: []}]");
        assertThat(List.of(end.value(1, "health"), end.value(2, "health"))).containsExactly(99.0, 100.0);
    }

    /** The target passes the wall's end at 5s, and 150ms later on the shooter's screen. */
    @ParameterizedTest
    @CsvSource({"4s, 0", "5.05s, 4"})
    void aHitOnAPlayerWhoHasReachedCoverIsCounted(String at, long behindCover) {
        Played played = play(
                "game.walls=[{from: {x: 10m, z: 49m}, to: {x: 60m, z: 49m}}]",
                "players.shooter.start={x: 10m, z: -40m}",
                "players.shooter.script=[{press: shoot, at: " + at + "}]",
                "players.target.start={x: -15m, z: 50m, heading: 90deg}");
        assertThat(played.count("shots.hit")).isEqualTo(4);
        assertThat(played.count("shots.behind_cover")).isEqualTo(behindCover);
    }

    /** The target stops as a stall begins, and is carried on for 300ms. The shot leaves as the stall ends. */
    @Test
    void aGuessedPositionIsNotBelieved() {
        Played played = play(
                "netcode.extrapolation=1s",
                "players.shooter.script=[{press: shoot, at: 2.5s}]",
                "players.target.script=[{move: forward, for: 2.1s}]",
                "timeline=[{at: 2s, for: 600ms, player: shooter, network: {down: {loss: 100%}}}]");
        assertThat(played.parts("shots.denied")).containsOnly(Map.entry("guessed_position", 4L));
    }

    @Test
    void aShooterWhomTheServerHasMovedMisses() {
        Played played = play(
                "players.shooter.script=[{press: shoot, at: 2s}]",
                "players.target={start: {x: 20m, z: 0}, script: []}",
                "timeline=[{at: 2.045s, event: teleport, player: shooter}]",
                "netcode.snapshot_rate=1Hz");
        assertThat(played.parts("shots.denied")).containsOnly(Map.entry("own_position", 4L));
    }

    @Test
    void aShotThatNeverArrivesInTimeIsDenied() {
        Played played = play(
                "players.shooter.script=[{press: shoot, at: 2s}]",
                "timeline=[{at: 1.9s, for: 1s, player: shooter, network: {up: {loss: 100%}}}]");
        assertThat(played.parts("shots.denied"))
                .containsOnly(Map.entry(model.equals("tick") ? "command_late" : "command_lost", 4L));
    }

    /** The target is in range on the screen, and a metre further on by the time that the press arrives. */
    @ParameterizedTest
    @CsvSource({"off, 0", "1s, 4"})
    void aStrikesRangeIsJudgedAsItWasSeen(String rewind, long accepted) {
        Played played = play(
                "netcode.rewind=" + rewind,
                "players.shooter.script=[{press: strike, at: 1.6s}]",
                "players.target={start: {x: 0.4m, z: 0, heading: 90deg}, script: [{move: forward, at: 1s}]}");
        assertThat(played.count("commands.accepted")).isEqualTo(accepted);
        assertThat(played.count("rollbacks.unfair")).isEqualTo(4 - accepted);
    }

    /** The client draws the target where they were 2s ago, or will be, and says so. */
    @ParameterizedTest
    @ValueSource(doubles = {-200, 200, Double.NEGATIVE_INFINITY})
    void aClientThatClaimsAnImpossibleMomentGainsNothing(double ticks) {
        Played played = Played.play(new Tampering(Client.class, "view", call -> {
                    View honest = (View) call.proceed();
                    if (honest == null) {
                        return null;
                    }
                    Crowd players = honest.players();
                    players.get(1).move(Math.max(-10, 5 * ticks / 100), 0, 0);
                    return View.of(Math.max(-1e9, honest.tick() + ticks), players, true);
                })
                .of(range(), "netcode.rewind=300ms"));
        assertThat(played.rate("shots.on_screen")).isEqualTo(1);
        assertThat(played.count("shots.hit")).isZero();
        assertThat(played.max("rewind_depth")).isLessThan(300.2);
    }

    @Test
    void aViewThatHasStoppedIsStarvedWhateverItSays() {
        List<View> first = new ArrayList<>();
        Played played = Played.play(new Tampering(Client.class, "view", call -> {
                    View honest = (View) call.proceed();
                    if (first.isEmpty() && honest != null) {
                        first.add(View.of(honest.tick(), honest.players(), false));
                    }
                    return first.isEmpty() ? null : first.get(0);
                })
                .of(range(), "runs=1"));
        assertThat(played.rate("remote.starved.not_drawn")).isGreaterThan(0.97);
    }

    @Test
    void aViewOfTheFutureBreaksAnInvariant() {
        Scenario ahead = new Tampering(Client.class, "view", call -> {
                    View honest = (View) call.proceed();
                    return honest == null ? null : View.of(honest.tick() + 600, honest.players(), false);
                })
                .of(range(), "runs=1");
        assertThat(new Runner(ahead).playAll(1, nanos -> {}).violations())
                .extracting(Violation::check)
                .containsOnly("views_are_past");
    }

    /** The shooter aims straight ahead as the target passes there on the server, a metre on from where they are seen. */
    @Test
    void aHitThatTheShooterDidNotSeeIsCounted() {
        Played played =
                play("netcode.rewind=off", "players.shooter.script=[{press: shoot, at: 4.95s, with: {aim: {z: 1}}}]");
        assertThat(played.count("shots.unseen")).isEqualTo(4);
    }

    @Test
    void explainTellsEachDeniedShotWithARewindThatCountsIt() {
        List<Incident> told = new ArrayList<>();
        new Explainer(Scenarios.parse(range(), "netcode.rewind=50ms").scenario())
                .explain(1, told::add, null, nanos -> {});
        assertThat(told).hasSize(18).allSatisfy(incident -> {
            assertThat(incident.cause()).isEqualTo("past_limit");
            assertThat(incident.facts().toString())
                    .contains("on the shooter's screen", "went back 50ms", "from their middle");
        });
        Incident.Remedy remedy = told.get(0).remedy();
        assertThat(play(remedy.key() + "=" + remedy.value()).count("shots.denied"))
                .isZero();
    }

    /** Playing checks that the causes add up. Every shot on the screen has to end as a hit or a denial. */
    @ParameterizedTest
    @ValueSource(strings = {"udp", "tcp"})
    void onABadLinkEveryShotIsAccountedFor(String transport) {
        Played played = play(
                "runs=10",
                "network={preset: bad-wifi, loss: 20%, duplicate: 5%, transport: " + transport + "}",
                "netcode.interpolation=adaptive",
                "netcode.rewind=250ms",
                "timeline=[{every: 4s, for: 500ms, event: disconnect}, {every: 5s, for: 400ms, event: freeze}]");
        assertThat(played.count("shots.denied")).isPositive();
        assertThat(played.count("shots.hit") + played.count("shots.denied"))
                .isBetween(played.count("shots.on_screen"), played.count("shots"));
        assertThat(played.count("shots"))
                .isGreaterThanOrEqualTo(played.count("commands.accepted"))
                .isLessThanOrEqualTo(played.count("commands"));
    }
}
