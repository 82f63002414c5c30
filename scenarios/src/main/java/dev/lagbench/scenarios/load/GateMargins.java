package dev.lagbench.scenarios.load;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.results.Catalog;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The entries of a {@code gate}, in the order that they apply. */
record GateMargins(List<GateMargins.Margin> entries) {
    static final GateMargins NONE = new GateMargins(List.of());
    static final Type<GateMargins> TYPE = new Written();

    private static final String ALL = "all";
    private static final int MOST = 1000;
    private static final Amount SHARE = Amount.of(Dimension.SHARE, 0, 100).off(Amount.UNLIMITED);

    /** One metric, or {@code all} for those that are gated by default. */
    record Margin(String key, double share, Origin origin) {
        boolean isFor(String name) {
            return Names.fold(key).equals(Names.fold(name));
        }
    }

    /** One file may serve several models, so a metric that only another model has is passed over. */
    List<GatedStatistic> guards(Scenario scenario, Reading reading) {
        Catalog catalog = scenario.catalog();
        double usual = GatedStatistic.DEFAULT_MARGIN;
        List<GatedStatistic> chosen = new ArrayList<>();
        for (Margin margin : entries) {
            try {
                if (margin.isFor(ALL)) {
                    usual = margin.share();
                } else if (!reading.isFull()) {
                    chosen.addAll(GatedStatistic.parse(margin.key(), margin.share(), catalog));
                }
            } catch (BadValue bad) {
                if (Registry.MODELS.stream()
                        .noneMatch(model -> suits(margin, Scenario.catalog(model, scenario.rules())))) {
                    reading.problem(margin.origin(), "gate: " + bad.getMessage());
                }
            }
        }
        return GatedStatistic.resolve(catalog, usual, chosen);
    }

    private static boolean suits(Margin margin, Catalog catalog) {
        try {
            GatedStatistic.parse(margin.key(), margin.share(), catalog);
            return true;
        } catch (BadValue bad) {
            return false;
        }
    }

    private static final class Written implements Type<GateMargins> {
        @Override
        public GateMargins read(Tree tree, Reading reading) {
            if (tree instanceof Tree.Items) {
                throw new BadValue("expected " + describe());
            }
            List<Margin> margins = new ArrayList<>();
            if (tree instanceof Tree.Keys keys) {
                keys.entries().forEach(entry -> gather(entry.key(), entry, margins, reading));
            } else if (tree instanceof Tree.Text text && !text.text().isBlank()) {
                margins.add(new Margin(ALL, SHARE.read(tree, reading), tree.origin()));
            }
            return new GateMargins(margins);
        }

        /** A dotted path on the command line arrives as keys within keys. */
        private static void gather(String key, Tree.Entry entry, List<Margin> margins, Reading reading) {
            if (entry.value() instanceof Tree.Keys keys) {
                keys.entries().forEach(inner -> gather(key + "." + inner.key(), inner, margins, reading));
            } else if (margins.size() == MOST) {
                throw new BadValue("has too many entries; the limit is " + MOST);
            } else if (margins.stream().anyMatch(margin -> margin.isFor(key))) {
                reading.problem(entry.origin(), "'" + key + "' is given twice");
            } else {
                reading.read(key, SHARE, entry.value())
                        .ifPresent(share -> margins.add(new Margin(key, share, entry.origin())));
            }
        }

        @Override
        public GateMargins layer(GateMargins below, GateMargins above) {
            Stream<Margin> kept = below.entries().stream()
                    .filter(old -> above.entries().stream()
                            .noneMatch(margin -> margin.isFor(old.key())
                                    || (margin.isFor(ALL) && Double.isInfinite(margin.share()))));
            return new GateMargins(Stream.concat(kept, above.entries().stream()).toList());
        }

        @Override
        public Object write(GateMargins value) {
            Map<String, Object> written = new LinkedHashMap<>();
            value.entries().forEach(margin -> written.put(margin.key(), SHARE.write(margin.share())));
            return written;
        }

        @Override
        public String describe() {
            return "metrics, each with a percentage or off; or one of those for all";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", List.of("object", "string", "boolean"));
        }
    }
}
