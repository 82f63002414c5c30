package dev.lagbench.explain;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.results.Attribution;
import dev.lagbench.results.Tally;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.Run;
import dev.lagbench.sim.RunPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Withholds the remedies whose key a user's netcode declares but does not act on. Only playing can tell, so the first
 * remedy for each key is tried: the run is played up to its incident, with the remedy and without.
 */
final class RemedyCheck {
    private static final String NETCODE = "netcode.";
    /** An end can report what it met up to a tick later, and the slowest tick is a second. */
    private static final long AFTERMATH = Nanos.SECOND;

    private final Scenario scenario;
    private final int run;
    private final Map<String, Boolean> actsOnKey = new HashMap<>();

    RemedyCheck(Scenario scenario, int run) {
        this.scenario = scenario;
        this.run = run;
    }

    Incident checked(Incident incident) {
        Incident.Remedy remedy = incident.remedy();
        if (remedy == null || !remedy.key().startsWith(NETCODE) || Registry.MODELS.contains(scenario.model())) {
            return incident;
        }
        return actsOnKey.computeIfAbsent(remedy.key(), key -> changesPlay(remedy, incident.at() + AFTERMATH))
                ? incident
                : incident.withoutRemedy();
    }

    /** On a thread of its own, since a user's program plays one run for each thread, and this one may be in mid-run. */
    private boolean changesPlay(Incident.Remedy remedy, long until) {
        Scenario remedied = with(remedy);
        try {
            return !CompletableFuture.supplyAsync(
                            () -> Attribution.isAllThatDiffers(play(scenario, until), play(remedied, until)),
                            RemedyCheck::startThread)
                    .join();
        } catch (CompletionException failed) {
            // A value that the netcode cannot take is no remedy either.
            if (failed.getCause() instanceof CodeFailure) {
                return false;
            }
            throw failed;
        }
    }

    private static void startThread(Runnable work) {
        Thread thread = new Thread(work, "lagbench-remedy");
        thread.setDaemon(true);
        thread.start();
    }

    private Tally play(Scenario played, long until) {
        return new Run(RunPlan.of(played), run).measureUntil(until);
    }

    private Scenario with(Incident.Remedy remedy) {
        List<String> path = List.of(remedy.key().substring(NETCODE.length()).split("\\.", -1));
        Tree tree = new Tree.Text(remedy.value(), Origin.DEFAULT);
        for (int i = path.size() - 1; i >= 0; i--) {
            tree = new Tree.Keys(List.of(new Tree.Entry(path.get(i), Origin.DEFAULT, tree)), Origin.DEFAULT);
        }
        Block block = scenario.model().block(scenario.rules());
        Values change = block.read(tree, new Reading(scenario.rules().tickRate()));
        return new Scenario(
                scenario.name(),
                scenario.durationNanos(),
                scenario.runs(),
                scenario.seed(),
                scenario.model(),
                block.layer(scenario.netcode(), change),
                scenario.rules(),
                scenario.groups(),
                scenario.timeline());
    }
}
