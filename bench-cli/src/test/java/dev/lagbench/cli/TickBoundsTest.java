package dev.lagbench.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickBoundsTest {
    @ParameterizedTest
    @CsvSource({
        "netcode.late_ticks=61, 60",
        "netcode.commands.dash.late_ticks=61, 60",
        "netcode.rate_limit=61/s, 60",
        "netcode.burst=17, 16",
        "netcode.repeat_ticks=-1, 1000",
        "netcode.lead=31s, 30s",
        "netcode.tolerance.stamna=1, stamina",
        "netcode.tolerance.blocking=1, exact",
        "players.1.clock=+20%, 100000ppm",
        "players.1.frame_rate=0Hz, 1000"
    })
    void aSettingOutOfBoundsIsRefusedWithWhatIsAllowed(String setting, String allowed, @TempDir Path folder) {
        new Bench(folder).play("run", "dash-open-ground", "--set", setting).isRefused(allowed);
    }
}
