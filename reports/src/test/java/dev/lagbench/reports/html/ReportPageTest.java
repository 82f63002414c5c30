package dev.lagbench.reports.html;

import static dev.lagbench.settings.Nanos.MILLI;
import static dev.lagbench.settings.Nanos.SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.reports.Examples;
import dev.lagbench.reports.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportPageTest {
    /** One player who sends every 2ms and is corrected each second, furthest at two thirds of the way. */
    private static Story story(int seconds, int durationSeconds) {
        Random random = new Random(1);
        List<Stretch.Trip> packets = new ArrayList<>();
        for (long at = 0; at < seconds * SECOND; at += 2 * MILLI) {
            packets.add(new Stretch.Trip(true, at, at == 4 * MILLI ? Stretch.LOST : random.nextInt(900) * MILLI));
        }
        List<Incident> incidents = new ArrayList<>();
        List<Stretch.Sample> samples = new ArrayList<>();
        for (int second = 0; second < seconds; second++) {
            double metres = second == seconds * 2 / 3 ? 9 : 1;
            incidents.add(new Incident(
                    Incident.Kind.CORRECTION,
                    "drift",
                    1,
                    second * SECOND,
                    "ずれ".repeat(50),
                    metres,
                    List.of(),
                    List.of(),
                    null,
                    List.of()));
            Stretch.Place place = new Stretch.Place(1.5f * second, 0, -2);
            samples.add(new Stretch.Sample(second * SECOND, place, place, null, null, Float.NaN, List.of()));
        }
        Stretch stretch = new Stretch(1, 0, seconds * SECOND, packets, List.of(), samples, List.of(), List.of());
        return new Story(
                7,
                List.of("all"),
                false,
                durationSeconds * SECOND,
                seconds * SECOND,
                incidents,
                seconds,
                List.of(stretch),
                List.of(),
                List.of(),
                null);
    }

    private static String page(Story story) {
        return HtmlRenderer.of(Summary.of(Examples.ungated(Examples.report("dash", 4)), story));
    }

    private static JsonNode stretchOf(String page) {
        int start = page.indexOf("id=\"data\">") + "id=\"data\">".length();
        return JsonMapper.shared()
                .readTree(page.substring(start, page.indexOf("</script>", start)))
                .findValue("stretches")
                .get(0);
    }

    @Test
    void aShortRunIsWhole() {
        String page = page(story(3, 3));

        assertThat(page).doesNotContain("part of the run");
        // As in source maps: 1000 is w+B, 1500 is 49C, -2000 is h9D, 2000 is g9D and 4 is I.
        assertThat(stretchOf(page).at("/samples").asString()).isEqualTo("Aw+Bw+B");
        assertThat(stretchOf(page).at("/drawn")).hasToString("{\"missed\":\"AAA\",\"x\":\"A49CA\",\"z\":\"h9Dg9DA\"}");
        assertThat(stretchOf(page).at("/up/lost").asString()).isEqualTo("I");
        assertThat(stretchOf(page).at("/up/at").asString()).hasSize(1499);
    }

    @Test
    void aLongRunIsCutAroundItsGravestEventAndSaysSo() {
        String page = page(story(900, 900));

        assertThat(page.getBytes(UTF_8).length).isLessThan(2_000_000);
        assertThat(page).contains("This is part of the run", "of the 900 events", "--run 7");
        JsonNode stretch = stretchOf(page);
        assertThat(stretch.path("focus").asLong())
                .isEqualTo(600_000)
                .isStrictlyBetween(
                        stretch.path("start").asLong(), stretch.path("end").asLong());
    }

    @Test
    void aRecordingThatStoppedEarlySaysSo() {
        assertThat(page(story(3, 60))).contains("the first 3s of 60s");
    }
}
