package dev.lagbench.analysis.compare;

import dev.lagbench.settings.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What sets one case apart from the others.
 *
 * @param source the scenario or saved report, as the user named it
 * @param settings each varied key with its value, as typed
 * @param unusedKeys the varied keys that this case's model or game does not have
 * @param unusedRules the lines of {@code expect} that it cannot measure, and the timeline's events that it lacks
 */
public record Variant(String source, Map<String, String> settings, List<String> unusedKeys, List<String> unusedRules) {
    public static final String NOT_APPLICABLE = "n/a";

    /**
     * What the case is up against, as opposed to what a developer chooses. Where the choices vary too, a case is held
     * only against those under the same conditions, or the best link would beat every other.
     */
    List<String> conditions() {
        if (!hasChoices()) {
            return List.of();
        }
        List<String> conditions = new ArrayList<>(List.of(source));
        settings.forEach((key, value) -> conditions.add(isChoice(key) ? "" : value));
        return conditions;
    }

    boolean hasChoices() {
        return settings.keySet().stream().anyMatch(Variant::isChoice);
    }

    /** What a developer chooses: the values of such keys, or with none of those the scenario. */
    List<String> choices() {
        return hasChoices()
                ? settings.keySet().stream()
                        .filter(Variant::isChoice)
                        .map(settings::get)
                        .toList()
                : List.of(source);
    }

    /** Whether a developer chooses this key's value, which is not so for the link or the players. */
    public static boolean isChoice(String key) {
        String folded = Names.fold(key);
        return folded.startsWith("netcode")
                || folded.startsWith("programs")
                || folded.startsWith("game.")
                || folded.equals("network.transport");
    }

    /** A varied key's value as people read it. */
    public String shown(String key) {
        return unusedKeys.contains(key) ? NOT_APPLICABLE : settings.getOrDefault(key, NOT_APPLICABLE);
    }
}
