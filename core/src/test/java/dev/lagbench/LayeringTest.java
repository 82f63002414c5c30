package dev.lagbench;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the order of core's packages that docs/architecture.md gives. */
class LayeringTest {
    /** Each may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "settings",
            "chance",
            "measure",
            "usercode",
            "game",
            "node",
            "netcode",
            "games",
            "schedule",
            "link",
            "results",
            "sim.clock",
            "scenario",
            "observe",
            "sim.host",
            "sim.script",
            "sim.watchdog",
            "sim",
            "exec",
            "explain.story",
            "explain.record",
            "explain.narrate",
            "explain",
            "analysis.stats",
            "analysis.expect",
            "analysis.gate",
            "analysis.compare",
            "analysis.tune",
            "analysis.hunt");

    private static final List<String> API = List.of("settings", "chance", "measure", "game", "node");

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(Nanos.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(CORE);
    }

    @Test
    void eachLayerUsesOnlyThoseBeforeIt() {
        assertThat(breaches(LAYERS)).isEmpty();
    }

    @Test
    void theWrongOrderIsCaught() {
        List<String> reversed = new ArrayList<>(LAYERS);
        Collections.reverse(reversed);
        assertThat(breaches(reversed)).isNotEmpty();
    }

    @Test
    void builtInModelsAndGamesUseNothingButTheApi() {
        List<String> builtIn = List.of("netcode", "games");
        forbid(builtIn, allBut(API, builtIn)).check(CORE);
    }

    @Test
    void aHostKnowsNothingOfAGame() {
        noClasses()
                .that()
                .resideInAPackage("dev.lagbench.sim.host")
                .should()
                .dependOnClassesThat(resideInAnyPackage(packages(List.of("game", "node", "scenario", "observe")))
                        .and(not(equivalentTo(CodeFailure.class))))
                .check(CORE);
    }

    private static List<String> allBut(List<String> some, List<String> others) {
        return LAYERS.stream()
                .filter(layer -> !some.contains(layer) && !others.contains(layer))
                .toList();
    }

    @Test
    void theLinkMeasuresNothing() {
        forbid(List.of("link"), List.of("measure", "results", "game", "node")).check(CORE);
    }

    @Test
    void thePartsOfTheLinkFormNoCycle() {
        slices().matching("dev.lagbench.link.(*)..").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void anyGameRunsUnderAnyModel() {
        forbid(List.of("games"), List.of("netcode")).check(CORE);
    }

    @Test
    void theObserverKnowsNoModelOrGame() {
        forbid(List.of("observe"), List.of("netcode", "games")).check(CORE);
    }

    @Test
    void corePrintsNothing() {
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(CORE);
    }

    private static List<String> breaches(List<String> order) {
        List<String> breaches = new ArrayList<>();
        for (int i = 1; i < order.size(); i++) {
            ArchRule rule = forbid(order.subList(i - 1, i), order.subList(i, order.size()));
            breaches.addAll(rule.evaluate(CORE).getFailureReport().getDetails());
        }
        return breaches;
    }

    private static ArchRule forbid(List<String> users, List<String> used) {
        return noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(used));
    }

    private static String[] packages(List<String> layers) {
        // A package whose parts are layers of their own stands only for itself.
        return layers.stream()
                .map(layer -> "dev.lagbench." + layer
                        + (LAYERS.stream().anyMatch(part -> part.startsWith(layer + ".")) ? "" : ".."))
                .toArray(String[]::new);
    }
}
