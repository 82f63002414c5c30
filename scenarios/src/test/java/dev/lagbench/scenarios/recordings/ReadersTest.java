package dev.lagbench.scenarios.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.link.config.SampleChoice;
import dev.lagbench.link.trace.RecordedCapacity;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadersTest {
    private static final long MS = Nanos.MILLI;
    private static final String LINUX = """
            PING example.org (192.0.2.1) 56(84) bytes of data.
            64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=10.5 ms
            64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=99 ms (DUP!)
            no answer yet for icmp_seq=3
            64 bytes from 192.0.2.1: icmp_seq=4 ttl=57 time=20 ms
            64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=1500 ms
            From 192.0.2.9 icmp_seq=5 Destination Host Unreachable
            ^C
            --- example.org ping statistics ---
            6 packets transmitted, 3 received, +1 duplicates, 50% packet loss, time 1000ms
            rtt min/avg/max/mdev = 10.5/407/1500/600 ms
            """;
    private static final String WINDOWS = """
            C:\\>ping -t 192.0.2.1

            Обмен пакетами с 192.0.2.1 по с 32 байтами данных:
            Ответ от 192.0.2.1: число байт=32 время=30мс TTL=57
            Превышен интервал ожидания для запроса.
            Ответ от 192.0.2.9: Заданный узел недоступен.
            Ответ от 192.0.2.1: число байт=32 время<1мс TTL=57

            Статистика Ping для 192.0.2.1:
                Пакетов: отправлено = 4, получено = 3, потеряно = 1
                (25% потерь)
            Приблизительное время приема-передачи в мс:
                Минимальное = 0мсек, Максимальное = 30 мсек, Среднее = 15 мсек
            Control-C
            """;
    private static final String IRTT = """
            {"version": {"irtt": "0.9"}, "round_trips": [
            {"lost": "false", "timestamps": {"client": {"send": {"monotonic": 0}}}, "delay": {"rtt": 20000000, "send": -4990000000}},
            {"lost": "true_up", "timestamps": {"client": {"send": {"monotonic": 10000000}}, "server": {}}, "delay": {}},
            {"lost": "false", "timestamps": {"client": {"send": {"monotonic": 20000000}}}, "delay": {"rtt": 50000000, "send": -4960000000}}
            ]}
            """;
    private static final String MTR = """
            HOST: pc          Loss%   Snt   Last   Avg  Best  Wrst StDev
              1.|-- 192.0.2.9 50.0%   100    0.9   1.0   0.8   3.0   0.3
              2.|-- 192.0.2.1 19.0%   100   41.0  44.0  40.0  90.0 7.071
            """;
    private static final String TABLE = "time_s,seq,rtt_ms\n0,1,10\n0.5,2,\n1.5,4,30.5\n";

    @TempDir
    Path folder;

    private ImportedRecording read(byte[] bytes, TraceFile.Hints hints) throws IOException {
        return ImportedRecording.read(Files.write(folder.resolve("log"), bytes), hints);
    }

    private ImportedRecording read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8), TraceFile.Hints.NONE);
    }

    /** Sent, received, and the least and greatest round trip and the length in milliseconds. */
    private static void has(ImportedRecording imported, int sent, int received, double min, double max, double length) {
        RecordedDelays delays = (RecordedDelays) imported.recording();
        assertThat(new double[] {
                    delays.sent(),
                    delays.received(),
                    delays.roundTripNanos(0) / 1e6,
                    delays.roundTripNanos(1) / 1e6,
                    delays.lengthNanos() / 1e6
                })
                .containsExactly(sent, received, min, max, length);
    }

    @Test
    void linuxCountsLossesAtBothEndsAndLateReplies() throws IOException {
        has(read(LINUX), 6, 3, 10.5, 1500, 1200);
        has(read(LINUX + LINUX), 12, 6, 10.5, 1500, 2400);
        assertThat(((RecordedDelays) read(LINUX).recording()).losses())
                .isEqualTo(new RecordedDelays.Losses(3, 0, 0, 0));
    }

    @Test
    void sequenceNumbersWrapAndStampsGiveTheInterval() throws IOException {
        has(read("""
                [1700000000.010] 64 bytes from h: icmp_seq=65534 ttl=5 time=10 ms
                [1700000000.230] 64 bytes from h: icmp_seq=65535 ttl=5 time=30 ms
                [1700000000.610] 64 bytes from h: icmp_seq=1 ttl=5 time=10 ms
                """), 4, 3, 10, 30, 800);
    }

    @Test
    void macosAndBusyBoxNumberFromZero() throws IOException {
        String header = "PING h (192.0.2.1): 56 data bytes\n";
        has(
                read(header + "Request timeout for icmp_seq 0\n64 bytes from h: icmp_seq=1 ttl=5 time=7 ms"),
                2,
                1,
                7,
                7,
                2000);
        has(read(header + "64 bytes from h: seq=2 ttl=5 time=7 ms"), 3, 1, 7, 7, 3000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "IBM866", "windows-1251"})
    void windowsIsReadInAnyEncoding(String charset) throws IOException {
        ImportedRecording imported = read(WINDOWS.replace("\n", "\r\n").getBytes(charset), TraceFile.Hints.NONE);
        has(imported, 4, 2, 0, 30, 4000);
        assertThat(imported.notes()).anyMatch(note -> note.contains("2 lines") && note.contains("line 1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IBM850    | Réponse de 192.0.2.1 : octets=32 temps=12 ms TTL=57 | Délai d'attente de la demande dépassé.
            IBM850    | Antwort von 2001:db8::1: Zeit=12ms                  | Zeitüberschreitung der Anforderung.
            Shift_JIS | 192.0.2.1 からの応答: バイト数 =32 時間 =12ms TTL=57 | 要求がタイムアウトしました。
            GBK       | 来自 192.0.2.1 的回复: 字节=32 时间=12ms TTL=57     | 请求超时。
            """)
    void windowsIsReadInAnyLanguage(String charset, String reply, String loss) throws IOException {
        has(read(String.join("\n", reply, loss, reply).getBytes(charset), TraceFile.Hints.NONE), 3, 2, 12, 12, 3000);
    }

    @Test
    void irttIsReadPlainOrCompressed() throws IOException {
        has(read(IRTT), 3, 2, 20, 50, 30);
        Path file = folder.resolve("irtt.json.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(IRTT.getBytes(StandardCharsets.UTF_8));
        }
        has(ImportedRecording.read(file, TraceFile.Hints.NONE), 3, 2, 20, 50, 30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TABLE,
                "time,rtt,note\nms,us,\n0,10 000,\"a\nb\"\n500,,\n\"1.000,0\",,\n\"1,500.0\",30500,\n```",
                "Ping test, 3 May\n\nTime (s);RTT (ms)\n0;10\n0,5;timeout\n;\n1;-1\n1,5;30,5\n",
                "t[ms]  latency [us]\n0 10000\n500 NaN\n1000 NaN\n1500 3.05e4",
                "timestamp\tping\n1700000001500\t30.5ms\n1700000001000\t\n1700000000500\t\n1700000000000\t10 ms",
                "\"time\",\"rttMs\",lost\n23:59:59,10,0\n23:59:59.5,0,1\n00:00:00,0,true\n00:00:00.5,\"30,5\",0",
                "time,rtt_s\n2024-01-31T12:00:00Z,.01\n2024-01-31 12:00:00,\n2024-01-31T13:00:01+01:00,\n2024-01-31 12:00:01,0.0305"
            })
    void tablesAreReadAsPeopleSaveThem(String table) throws IOException {
        has(read(table), 4, 2, 10, 30.5, 2000);
    }

    /** Each has four pings a second apart, of which the middle two are lost. A tilde is a line end. */
    static List<String> ordinaryFiles() {
        return """
            "Time","Address","Status","Latency"~"10:00:00","192.0.2.1","Success","10"~"10:00:01","","TimedOut","0"~"10:00:02","192.0.2.9","DestinationHostUnreachable","0"~"10:00:03","192.0.2.1","Success","30"
            #TYPE Win32_PingStatus~Time,StatusCode,ResponseTime~10:00:00,0,10~10:00:01,11010,~10:00:02,11010,~10:00:03,0,30
            time_s,rtt_ms,success~0,10,1~1,1000,0~2,1000,0~3,30,1
            Datum;Zeit;Latenz (ms)~31.01.2024;23:59:58;10,0~31.01.2024;23:59:59;Zeitüberschreitung~01.02.2024;00:00:00;-~01.02.2024;00:00:01;30
            time,ping_ms~1/2/2024 11:59:58 PM,10~1/2/2024 11:59:59 PM,Request timed out.~1/3/2024 12:00:00 AM,*~1/3/2024 12:00:01 AM,30
            time,ping_ms~Wed Jan 31 23:59:58 UTC 2024,10~Wed Jan 31 23:59:59 UTC 2024,~Thu Feb  1 00:00:00 UTC 2024,~Thu Feb  1 00:00:01 UTC 2024,30
            time,ping_ms~1.2.2024 10.00.00,10~1.2.2024 10.00.01,~1.2.2024 10.00.02,~1.2.2024 10.00.03,30
            time,ping_ms~2024-01-31 오전 11:59:58,10~2024-01-31 오전 11:59:59,~2024-01-31 오후 12:00:00,~2024-01-31 오후 12:00:01,30
            10:00:00,10~10:00:01,~10:00:02,timeout~10:00:03,30
            time_s,rtt_ms,dropped_frames,way~0,1.0E+01,1,up~1,,0,up~2,,0,up~3,30,1,down
            h : [0], 64 bytes, 10.0\u00a0ms~h : [3], 64 bytes, \033[32m30.0\033[0m ms
            1700000000 10~1700000001 -1~1700000002 -1~1700000003 30
            time_s,icmp.resptime_ms,seq~0,10,1~3,30,4
            Host Information~1,r,192.0.2.9~2,h,192.0.2.1~~Sample Information~2024-01-31 10:00:00Z,1,10~2024-01-31 10:00:01Z,1,*~2024-01-31 10:00:02Z,1,*~2024-01-31 10:00:03Z,1,30
            h : [0], 64 bytes, 10.0 ms (10.0 avg, 0% loss)~h : [1], timed out (10.0 avg, 50% loss)~h : [3], 64 bytes, 30.0 ms (20.0 avg, 50% loss)~h : xmt/rcv/%loss = 4/2/50%
            Probing h:80/tcp - Port is open - time=10.000ms~Probing h:80/tcp - No response - time=2000.1ms~Probing h:80/tcp - No response - time=2000.1ms~Probing h:80/tcp - Port is open - time=30.000ms~2 successful, 2 failed.  (50.00% fail)
            look at this:~it says timed out.~Reply from 192.0.2.1: bytes=32 time=10ms TTL=5~Request timed out.~so bad.~General failure.~Reply from 192.0.2.1: bytes=32 time=30ms TTL=5~  3     *        *        *     Request timed out.~thanks
            Svar fra 192.0.2.1: byte=32 tid=10ms TTL=5~Anmodning fik timeout.~Anmodning fik timeout.~Svar fra 192.0.2.1: byte=32 tid=30ms TTL=5~Pakker: Sendt = 4, modtaget = 2, tabt = 2 (50% tab),
            64 bytes from h: icmp_seq=0 ttl=5 time=10 ms~64 bytes from h: icmp_seq=3 ttl=5 time=30 ms~64 bytes from h: icmp_seq=0 ttl=5 time=3100 ms
            64 bytes from h: icmp_seq=1 ttl=5 time=10 ms~no answer yet for icmp_seq=3~[...]~64 bytes from h: icmp_seq=90 ttl=5 time=30 ms
            """.lines().map(file -> file.replace('~', '\n')).toList();
    }

    @ParameterizedTest
    @MethodSource("ordinaryFiles")
    void ordinaryFilesGiveTheirTrueFigures(String file) throws IOException {
        has(read(file), 4, 2, 10, 30, 4000);
        has(
                read(file.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16), TraceFile.Hints.NONE),
                4,
                2,
                10,
                30,
                4000);
    }

    private ImportedRecording read(String text, String host, SampleChoice.Unclear unclear, SampleChoice.LossColumn loss)
            throws IOException {
        return ImportedRecording.read(
                Files.writeString(folder.resolve("log"), text),
                TraceFile.Hints.NONE,
                new SampleChoice(host, unclear, loss));
    }

    @Test
    void aNumberThatStandsForATimeoutIsAskedAbout() throws IOException {
        for (String lost : List.of("9999", "999", "1000", "2500")) {
            String table = "time_s,rtt_ms\n0,40\n1,#\n2,42\n3,#\n4,41\n".replace("#", lost);
            assertThatThrownBy(() -> read(table, "", SampleChoice.Unclear.ASK, SampleChoice.LossColumn.AUTO))
                    .hasMessageContaining("exactly " + lost + "ms");
            assertThat(read(table, "", SampleChoice.Unclear.LOST, SampleChoice.LossColumn.AUTO)
                            .recording())
                    .isInstanceOfSatisfying(
                            RecordedDelays.class,
                            pings -> assertThat(pings.received()).isEqualTo(3));
        }
    }

    @Test
    void choicesSettleWhatIsUnclear() throws IOException {
        SampleChoice.Unclear ask = SampleChoice.Unclear.ASK;
        SampleChoice.LossColumn auto = SampleChoice.LossColumn.AUTO;
        String hosts = "time_s,host,rtt_ms\n0,a,1\n0,b,80\n1,a,2\n1,b,\n";
        has(read(hosts, "b", ask, auto), 2, 1, 80, 80, 2000);
        has(read(hosts, "all", ask, auto), 4, 3, 1, 80, 2000);
        assertThatThrownBy(() -> read(hosts, "c", ask, auto)).hasMessageContaining("only a, b");
        has(
                read(
                        LINUX + LINUX.replace("192.0.2.1", "192.0.2.2").replace("10.5 ms", "9 ms"),
                        "192.0.2.2",
                        ask,
                        auto),
                6,
                3,
                9,
                1500,
                1200);
        String zero = "time_s,rtt_ms\n0,40\n1,41\n2,0\n";
        has(read(zero, "", SampleChoice.Unclear.LOST, auto), 3, 2, 40, 41, 3000);
        has(read(zero, "", SampleChoice.Unclear.SKIP, auto), 2, 2, 40, 41, 2000);
        String quarter = "time_s,rtt_ms,loss\n0,9,0.25\n1,9,0.25\n2,9,0.25\n3,9,0.25\n";
        has(read(quarter, "", ask, SampleChoice.LossColumn.FRACTION), 4, 3, 9, 9, 4000);
        has(read(quarter, "", ask, SampleChoice.LossColumn.IGNORE), 4, 4, 9, 9, 4000);
        has(read(quarter.replace("loss", "Loss %").replace("0.25", "25")), 4, 3, 9, 9, 4000);
    }

    @Test
    void aSummaryShowsThatAGapWasCutOut() throws IOException {
        has(read("""
                64 bytes from h: icmp_seq=1 ttl=5 time=7 ms
                64 bytes from h: icmp_seq=50 ttl=5 time=8 ms
                50 packets transmitted, 50 received, 0% packet loss, time 9800ms
                """), 2, 2, 7, 8, 400);
    }

    @Test
    void timesAtTheStartOfLinesGiveAnOutageItsLength() throws IOException {
        String reply = " - Reply from 192.0.2.1: bytes=32 time=9ms TTL=5\n";
        String lost = " - Request timed out.\n";
        ImportedRecording imported = read("31.01.2024 10:00:00" + reply + "31.01.2024 10:00:01" + reply
                + "31.01.2024 10:00:06" + lost + "31.01.2024 10:00:11" + lost + "31.01.2024 10:00:12" + reply);
        assertThat(imported.recording().episodes())
                .containsExactly(new Recording.Episode(2000 * MS, 10_000 * MS, 0, 2));
        has(
                read(
                        "10:00:00.010000 64 bytes from h: icmp_seq=0 ttl=5 time=10 ms\n10:00:00.430000 64 bytes from h: icmp_seq=2 ttl=5 time=30 ms"),
                3,
                2,
                10,
                30,
                600);
    }

    @Test
    void aReportOfMtrGivesItsLastHop() throws IOException {
        // Two directions that each lose 10% lose 19%, and two deviations of 5ms make one of 7.071ms.
        assertThat(hop(MTR).network())
                .isEqualTo(Map.of("latency", "44ms", "jitter", Map.of("sd", "5ms"), "loss", "10%"));
        assertThat(hop("""
                |   Host              -   %  | Sent | Recv | Best | Avrg | Wrst | Last |
                |----------------------------|------|------|------|------|------|------|
                | No response from host -  100 |  20 |    0 |    0 |    0 |    0 |    0 |
                |           192.0.2.1 -   19 |  100 |   81 |   40 |   44 |   90 |   41 |
                """).network()).isEqualTo(Map.of("latency", "44ms", "loss", "10%"));
        assertThatThrownBy(() -> hop(MTR + "3.|-- ??? 100.0 100 0.0 0.0 0.0 0.0 0.0"))
                .hasMessageContaining("'host'");
    }

    private HopSummary hop(String report) throws IOException {
        return ImportedRecording.summary(
                        Files.writeString(folder.resolve("log"), report), TraceFile.Hints.NONE, SampleChoice.NONE)
                .orElseThrow();
    }

    @Test
    void aCaptureIsNamed() {
        assertThatThrownBy(() -> read(new byte[] {10, 13, 13, 10, 0}, TraceFile.Hints.NONE))
                .hasMessageContaining("pcap");
    }

    @Test
    void settingsSupplyWhatATableLacks() throws IOException {
        byte[] table = "a,b\n1,10\n2,20\n".getBytes(StandardCharsets.UTF_8);
        has(read(table, new TraceFile.Hints(50 * MS, MS, 0, "B", true)), 2, 2, 20, 40, 100);
    }

    @Test
    void mahimahiGivesItsRateAndGaps() throws IOException {
        RecordedCapacity capacity =
                (RecordedCapacity) read("0\n100\n100\n1000\n").recording();
        assertThat(capacity.meanBitsPerSecond()).isEqualTo(4 * 1500 * 8);
        assertThat(capacity.episodes()).containsExactly(new Recording.Episode(100 * MS, 900 * MS, 0, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                          | formats are ping
            Dear diary, it rained for 3 days            | Mahimahi
            {"a": 1}                                    | not a recording
            time_s,rtt~0,10                             | 'unit'
            time,rtt_ms~0,10                            | 'time_unit'
            rtt_ms~10~20                                | 'interval'
            time_s,rtt_min_ms,rtt_max_ms~0,1,2          | 'column'
            time_s,rtt_ms~0,10~1,soon                   | line 3
            time_s,rtt_ms~0,10~#REF!,5                  | line 3
            time_s,rtt_ms~0,10,5                        | 2 columns
            time_s,rtt_ms~0,"1,234"                     | decimals or thousands
            time_s;rtt_ms~0;1,5~1;1.234                 | decimals or thousands
            time_s,owd_ms~0,1~1,-3                      | negative
            time,rtt_ms~01/02/2024 10:00:00,1~03/05/2024 10:00:00,1 | 2024-01-31
            time_s,host,rtt_ms~0,a,1~0,b,9              | 'host'
            time_s,wo,rtt_ms~0,a,1~0,b,9~1,a,1~1,b,9    | 'host'
            Reply from 192.0.2.1: bytes=32 time=1ms TTL=5~Reply from 192.0.2.11: bytes=32 time=9ms TTL=5 | 'host'
            a : [0], 64 bytes, 1 ms~b : [0], 64 bytes, 9 ms | 'host'
            time_s,rtt_ms~0,40~1,0~2,41                 | 'unclear'
            time_s,rtt_ms,status~0,40,7~1,900,3~2,41,7  | 'unclear'
            time_s,rtt_ms,loss~0,40,0.05                | 'loss_column'
            time_s,rtt_ms,packets_lost~0,40,0~1,40,1    | 'loss_column'
            10:00:00,4.0E-02~10:00:01,5.0E-02           | 'unit'
            h : [0], 64 bytes, soon                     | fping
            Uhr,Wert~10:00:00,40                        | 'column'
            10:00:00,0.04~10:00:01,0.05                 | 'unit'
            Svar fra 192.0.2.1: byte=32 tid=9ms TTL=5~Anmodning fik timeout. | 'unclear'
            64 bytes from h: icmp_seq=1 ttl=5 time=7 ms~9 packets transmitted, 8 received, 11% packet loss | 'unclear'
            Reply from 192.0.2.1: bytes=32 time=1ms TTL=5~Packets: Sent = 90, Received = 80, Lost = 10 (11% loss), | 'unclear'
            "No.","Time","Source","Destination"~"1","0.0","a","b" | Wireshark
            [ ID] Interval Transfer~[  5] 0.00-1.00 sec 1 MBytes | iperf3
            HOST: pc Loss% Snt Last Avg~1. h 0.0% 9 1 1 | bench import
            30~20                                       | rtt_ms
            {"round_trips": [{"lost": "false"           | cut short
            From h icmp_seq=1 Destination Unreachable   | no replies
            Pinging h with 32 bytes of data:~Request timed out. | no replies
            PING h (h) 56(84) bytes of data.~9 packets transmitted, 9 received, 0% packet loss | only 0
            """)
    void whatIsUnclearIsRefused(String text, String reason) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aLineOfAnyLengthIsRefused() {
        assertThatThrownBy(() -> read(TABLE + "x".repeat(100_000))).hasMessageContaining("line 5 is too long");
    }

    @Test
    void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
        Random random = new Random(4);
        List<String> logs = new ArrayList<>(List.of(
                LINUX,
                WINDOWS,
                IRTT,
                TABLE,
                MTR,
                "0\n5\n5\n9\n",
                "time;ping\n2024-01-31 12:00:00;1,5ms\n",
                "time_s,rtt_ms,loss_pct\n0,9,50\n1,9,0\n2,9,50\n"));
        logs.addAll(ordinaryFiles());
        String[] scraps = {
            "", "\n", "0", "-", ",", ".", "\"", "=", "<", "e9", "9".repeat(9), "9".repeat(18), "\0", "[", "{", "}", ":"
        };
        int read = 0;
        int tries = 8000;
        for (int i = 0; i < tries; i++) {
            StringBuilder log = new StringBuilder(logs.get(i % logs.size()));
            for (int edits = random.nextInt(4); edits >= 0 && log.length() > 0; edits--) {
                int at = random.nextInt(log.length());
                log.replace(
                        at,
                        at + random.nextInt(random.nextInt(8) == 0 ? 80 : 3),
                        scraps[random.nextInt(scraps.length)]);
            }
            try {
                Optional<HopSummary> hop = ImportedRecording.summary(
                        Files.writeString(folder.resolve("log"), log), TraceFile.Hints.NONE, SampleChoice.NONE);
                if (hop.isPresent()) {
                    assertThat(hop.get().network()).containsKey("latency");
                    continue;
                }
                Recording recording = read(log.toString()).recording();
                assertThat(recording.worstAtNanos()).as("%s", log).isBetween(0L, recording.lengthNanos() - 1);
                read++;
            } catch (BadValue refused) {
                assertThat(refused.getMessage()).isNotBlank();
            }
        }
        assertThat(read).isBetween(tries / 5, tries * 4 / 5);
    }
}
