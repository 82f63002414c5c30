package dev.lagbench.scenarios.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Tree;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlTest {
    private static String read(String yaml) {
        return show(Yaml.document("f", yaml));
    }

    private static String show(Tree tree) {
        if (tree instanceof Tree.Keys keys) {
            return keys.entries().stream()
                    .map(entry -> entry.key() + "=" + show(entry.value()))
                    .collect(Collectors.joining(" ", "{", "}"));
        }
        return tree instanceof Tree.Items list
                ? list.items().stream().map(YamlTest::show).toList().toString()
                : ((Tree.Text) tree).text();
    }

    @Test
    void keepsTextAsWrittenWithItsPlace() {
        assertThat(read("a: 010\nb: off\nc: ~\nd: 'null'\ne: 😀")).isEqualTo("{a=010 b=off c= d=null e=😀}");
        Tree.Keys document = (Tree.Keys) Yaml.document("f", "a: 1\r\n\r\nb:  2\r\n");
        assertThat(document.entries().get(1).value().origin()).isEqualTo(new Origin("f", 3, 5, "b:  2"));
    }

    @Test
    void readsJsonAndDocumentMarkers() {
        assertThat(read("{\n\t\"a\":[1,2],\n\t\"b\":\t{\"c\":null}\n}")).isEqualTo("{a=[1, 2] b={c=}}");
        assertThat(read("---\na: 1\n---\n")).isEqualTo("{a=1}");
    }

    @Test
    void ownKeysWinOverMergedOnesAndEarlierOverLater() {
        assertThat(read("[&x {a_b: 1, c: 1}, &y {c: 2, d: 2}, {<<: [*x, *y], aB: 3}, *y]"))
                .endsWith("{aB=3 c=1 d=2}, {c=2 d=2}]");
    }

    static List<Arguments> mistakes() {
        StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
        StringBuilder tower = new StringBuilder("a0: &a0 x\n");
        for (int i = 1; i < 40; i++) {
            bomb.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
            tower.append("a%d: &a%d [*a%d]\n".formatted(i, i, i - 1));
        }
        return List.of(
                arguments("# only a comment\n", "f: the file has no settings"),
                arguments("a: 1\n---\na: 2", "f:3:1: a second document"),
                arguments("a:\n\tb: 1", "f:2:1: YAML does not allow a tab"),
                arguments("a: 'x\nb: 1", "f:1:4: this quote is never closed"),
                arguments("a: { b: 1\nc: 2", "f:1:4: this bracket is not closed"),
                arguments("a: 1\nb:2\nc: 3", "f:2:1: expected 'key: value'"),
                arguments("a:\n    b: 1\n  c: 2", "Check the indentation"),
                arguments("a: 1\nb: \u0000", "f:2:4: the character U+0000"),
                arguments("a: &x 1\nb: &x [*x]", "inside its own anchor"),
                arguments("game:\n\u00a0\u00a0name: walker", "f:2:1: this line has a no-break space"),
                arguments("a: 1\nb:\u00a02\nc: 3", "f:2:1: this line has a no-break space"),
                arguments("```yaml\na: 1\n```", "Markdown fence"),
                arguments("[a]: 1", "a key must be a single word"),
                arguments("<<: 1", "takes a block"),
                arguments("[".repeat(100_000), "nested too deeply"),
                arguments(tower.toString(), "nested too deeply"),
                arguments(bomb.toString(), "too many values"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void explainsMistakes(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml)).isInstanceOf(BadScenario.class).hasMessageContaining(message);
    }

    @Test
    void aProblemShowsItsLineWithoutControlCharacters() {
        assertThat(new BadScenario(new Origin("f", 2, 3, "  los: \u001b1"), "wrong"))
                .hasMessage("f:2:3: wrong\n      los:  1\n      ^");
        assertThat(new BadScenario(new Origin("f", 1, 5001, "x".repeat(9000)), "y".repeat(9000)).getMessage())
                .hasSizeLessThan(1000);
    }
}
