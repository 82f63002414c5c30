package dev.lagbench.scenarios.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.sweep.Axis;
import dev.lagbench.scenarios.sweep.Grid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupExpectationsTest {
    private static final String TOP = "null: rollbacks.rate < 50%";
    private static final String PHONE = "phone: timeouts.rate < 5%";

    @TempDir
    Path folder;

    @BeforeEach
    void writeParent() throws IOException {
        Files.writeString(folder.resolve("parent.yaml"), """
                netcode: intent
                players: [ { name: phone, count: 2, expect: [ "timeouts.rate < 5%" ] }, { name: desk } ]
                expect: [ "rollbacks.rate < 50%" ]
                """);
    }

    private Source child(String text) throws IOException {
        return new Source.File(Files.writeString(folder.resolve("child.yaml"), "extends: parent.yaml\n" + text));
    }

    private List<String> lines(String child, String... assignments) throws IOException {
        return lines(Scenarios.load(
                child(child), Stream.of(assignments).map(SettingOverride::set).toList()));
    }

    private static List<String> lines(Experiment experiment) {
        return experiment.expectations().stream()
                .map(line -> line.group() + ": " + line.rule())
                .toList();
    }

    @Test
    void aRestatedGroupKeepsItsLinesAndAddsItsOwn() throws IOException {
        assertThat(lines("players: [ { name: phone, count: 4 } ]")).containsExactly(TOP, PHONE);
        assertThat(lines("players: [ { name: desk }, { name: Phone, expect: [ timeouts < 9 ] } ]"))
                .containsExactly(TOP, "Phone: timeouts.rate < 5%", "Phone: timeouts < 9");
    }

    @Test
    void linesPassThroughEveryLayer() throws IOException {
        assertThat(lines("players: { name: phone }", "players.1.expect=timeouts < 9", "players=[{name: phone}]"))
                .containsExactly(TOP, PHONE, "phone: timeouts < 9");
        assertThat(lines("", "players.phone.name=tablet")).containsExactly(TOP, "tablet: timeouts.rate < 5%");
        assertThat(lines("", "players.phone={count: 3, expect: []}")).containsExactly(TOP, PHONE);
        assertThat(lines(Scenarios.parse("players: { expect: corrections < 1 }", "players={count: 3}")))
                .containsExactly("player: corrections < 1");
    }

    @Test
    void everyCaseOfAGridKeepsThem() throws IOException {
        Axis axis = Axis.parse("players=[{name: phone}],[{name: phone, count: 3}]");
        assertThat(Grid.load(List.of(child("")), List.of(), List.of(axis)))
                .extracting(each -> lines(each.experiment()))
                .containsExactly(List.of(TOP, PHONE), List.of(TOP, PHONE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[ { name: tablet } ]", "[ { name: desk } ]", "{ count: 4 }"})
    void losingThemIsAnErrorThatSaysHowToDropThem(String players) {
        String[] parts = {"no group 'phone'", "'timeouts.rate < 5%'", "parent.yaml:2:", "{ name: phone, count: 0 }"};
        assertThatThrownBy(() -> lines("players: " + players)).hasMessageContainingAll(parts);
        assertThatThrownBy(() -> lines("", "players=" + players)).hasMessageContainingAll(parts);
    }

    @Test
    void theyCanBeDroppedOnPurpose() throws IOException {
        assertThat(lines("players: [ { name: phone, expect: off } ]")).containsExactly(TOP);
        assertThat(lines("players: [ { name: tablet }, { name: phone, count: 0 } ]"))
                .containsExactly(TOP);
        assertThat(lines("", "players=[{count: 3}, {name: phone, count: 0}]")).containsExactly(TOP);
        assertThat(lines("expect: off\nplayers: [ { name: phone } ]")).isEmpty();
        assertThat(lines("players: [ { name: tablet } ]", "expect=off")).isEmpty();
    }

    @Test
    void anEarlierExpectOffExcusesNoLaterLoss() throws IOException {
        assertThat(lines("expect: off", "players=[{name: phone}]")).containsExactly(PHONE);
    }

    @Test
    void noOtherCountOfZeroDropsThem() {
        assertThatThrownBy(() -> lines("", "players.phone.count=0")).hasMessageContaining("count");
        assertThatThrownBy(() -> lines("players: [ { name: phone }, { name: phnoe, count: 0 } ]"))
                .hasMessageContaining("count");
    }
}
