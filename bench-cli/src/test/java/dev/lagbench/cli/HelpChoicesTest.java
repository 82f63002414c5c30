package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HelpChoicesTest {
    @ParameterizedTest
    @CsvSource({
        "explain kart-bump --kind bogus, --kind=",
        "import x --unit bogus, --unit=",
        "import x --unclear bogus, --unclear=",
        "import x --loss-column bogus, --loss_column=",
        "new --game bogus, --game=",
        "new --netcode bogus, --netcode=",
        "list bogus, [TOPIC...]"
    })
    void theHelpNamesEveryChoiceThatARefusalDoes(String line, String label) {
        String[] words = line.split(" ", -1);
        String refusal = Bench.call((Object[]) words).exits(2).err();
        String[] allowed =
                refusal.replaceFirst("(?s).*Allowed: ([\\w, ]+).*", "$1").split(", ", -1);
        String help = Bench.call(words[0], "--help").exits(0).out();
        String entry = help.substring(help.lastIndexOf(label)).split("\\R +-", 2)[0];
        assertThat(entry.split("\\W+", -1)).contains(allowed);
    }
}
