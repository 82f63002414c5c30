package dev.lagbench.scenarios;

import dev.lagbench.settings.Origin;

/**
 * One setting from the command line. It lies over the files and their player groups, and under the timeline.
 *
 * @param key a dotted path, such as {@code players.phone.count}
 * @param value in YAML
 * @param typed the option as the user typed it, for messages
 */
public record SettingOverride(String key, String value, String typed) {
    /** Reads the argument of {@code --set}, which is {@code KEY=VALUE}. */
    public static SettingOverride set(String assignment) {
        String typed = "--set " + assignment;
        int equals = assignment.indexOf('=');
        if (equals < 0) {
            throw new BadScenario(Origin.of(typed), "expected KEY=VALUE, such as network.loss=5%");
        }
        return new SettingOverride(
                assignment.substring(0, equals).strip(),
                assignment.substring(equals + 1).strip(),
                typed);
    }

    /** An option that is short for one key, such as {@code shortcut("--loss", "network.loss", "5%")}. */
    public static SettingOverride shortcut(String option, String key, String value) {
        return new SettingOverride(key, value, option + " " + value);
    }
}
