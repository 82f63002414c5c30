package dev.lagbench.link.config;

import java.util.List;

/** The figures of the named links. Delays are one way, in milliseconds. */
final class Presets {
    private static final String ESTIMATE = "Our estimate.";
    private static final String UNITY = "Unity Network Simulator 2.2; that it acts each way is our reading.";
    private static final String ENTITIES = "Unity Netcode for Entities 1.13, regional broadband, ";
    private static final String UNREAL = "Unreal Engine's network emulation, which keeps packets in order.";
    private static final String LIGHTYEAR = "lightyear 0.29; each direction has half of its end-to-end figures.";

    static final List<Preset> ALL = List.of(
            real("lan", "0.5", "0.1", "off", "off", ESTIMATE),
            real("fiber", "5", "0.5", "off", "off", ESTIMATE),
            real("cable", "12", "3", "0.1%", "off", ESTIMATE),
            real("wifi", "15", "6", "0.5%", "30ms", ESTIMATE),
            real("bad-wifi", "40", "35", "5%", "100ms", ESTIMATE),
            real(
                    "5g",
                    "9.5",
                    "3",
                    "0.1%",
                    "50ms",
                    "Fitted to public recordings of urban driving (round trip: median 18ms, p99 35ms);"
                            + " the loss is our estimate."),
            new Preset(
                    "4g",
                    "Bandwidth from Mahimahi's recording of LTE while driving; the rest is our estimate.",
                    (keys, way) -> skewed(keys, "30", "10", "1%", "80ms")
                            .set("bandwidth", way == Direction.UP ? "1.91Mbit/s" : "4.56Mbit/s")),
            new Preset(
                    "3g",
                    ESTIMATE,
                    (keys, way) -> skewed(keys, "75", "30", "2%", "150ms")
                            .set("bandwidth", way == Direction.UP ? "384kbit/s" : "1.5Mbit/s")),
            new Preset(
                    "starlink",
                    "Fitted to a public recording near a ground station (one way: median 19ms, p99 42ms).",
                    (keys, way) -> skewed(keys, "20", "7", way == Direction.UP ? "0.04%" : "0.33%", "off")),
            real(
                    "starlink-remote",
                    "72.5",
                    "12",
                    "1.56%",
                    "450ms",
                    "Fitted to a public recording routed between satellites (round trip: median 143ms, p99 191ms,"
                            + " 3.1% lost)."),
            real("geo-satellite", "300", "10", "0.5%", "off", ESTIMATE),
            real("transatlantic", "45", "2", "0.1%", "off", ESTIMATE),
            emulated("unity-fiber", 10, 1, "0%", UNITY),
            emulated("unity-cable", 25, 5, "0%", UNITY),
            emulated("unity-dsl", 30, 10, "0%", UNITY),
            emulated("unity-broadband", 32, 12, "2%", UNITY),
            emulated("unity-congested", 50, 50, "1%", UNITY),
            emulated("unity-satellite", 100, 10, "0%", UNITY),
            emulated("unity-5g", 30, 20, "4%", UNITY),
            emulated("unity-4g", 100, 20, "4%", UNITY),
            emulated("unity-3g", 360, 30, "7%", UNITY),
            emulated("unity-2g", 520, 50, "7%", UNITY),
            emulated("unity-entities-p5", 10, 2, "2%", ENTITIES + "5th percentile."),
            emulated("unity-entities-p25", 16, 6, "2%", ENTITIES + "25th percentile."),
            emulated("unity-entities-p50", 66, 11, "3%", ENTITIES + "50th percentile."),
            emulated("unity-entities-p95", 151, 11, "4%", ENTITIES + "95th percentile."),
            new Preset("unreal-average", UNREAL, (keys, way) -> uniform(keys, 45, 15, "1%")),
            new Preset("unreal-bad", UNREAL, (keys, way) -> uniform(keys, 150, 50, "5%")),
            emulated("lightyear-good", 20, 3, "0.1%", LIGHTYEAR),
            emulated("lightyear-average", 50, 7.5, "1%", LIGHTYEAR),
            emulated("lightyear-poor", 100, 15, "5%", LIGHTYEAR));

    private Presets() {}

    private static Preset real(String name, String delay, String sd, String loss, String burst, String source) {
        return new Preset(name, source, (keys, way) -> skewed(keys, delay, sd, loss, burst));
    }

    private static ExpandedKeys skewed(ExpandedKeys keys, String delay, String sd, String loss, String burst) {
        keys.set("delay", delay).set("jitter", "sd", sd, "shape", "lognormal", "memory", "100ms");
        return burst.equals("off") ? keys.set("loss", loss) : keys.set("loss", "rate", loss, "burst", burst);
    }

    /** These tools draw each packet's delay evenly and on its own, so packets overtake. */
    private static Preset emulated(String name, int delay, double jitter, String loss, String source) {
        return new Preset(
                name, source, (keys, way) -> uniform(keys, delay, jitter, loss).set("ordered", "false"));
    }

    private static ExpandedKeys uniform(ExpandedKeys keys, int delay, double jitter, String loss) {
        return keys.set("delay", delay + "ms").set("jitter", jitter + "ms").set("loss", loss);
    }
}
