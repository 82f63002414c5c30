package dev.lagbench.node;

import dev.lagbench.game.Command;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metric;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Set;

/** A netcode model that scenarios can name, with its settings. */
public interface NetcodeType {
    /** Under {@code netcode:} for every model. */
    Setting<Double> TICK_RATE =
            Setting.of("tick_rate", Amount.of(Dimension.RATE, 1, 1000), 60.0, "How often each end steps the game.");

    /** What reports and messages call it. */
    default String name() {
        return getClass().getSimpleName();
    }

    /** One line for {@code bench list}. */
    default String help() {
        return "Your own.";
    }

    /** The model's own keys under {@code netcode:}. */
    default Block settings(Rules rules) {
        return Block.of();
    }

    /** The reports that its ends make. It has only the standard metrics that these feed. */
    default Set<ReportKind> reports() {
        return Set.of();
    }

    /** The counters and histograms that it adds, for {@link Report#count} and {@link Report#record}. */
    default List<Metric> ownMetrics() {
        return List.of();
    }

    /** The reasons for which it refuses a command itself, beside the game's. */
    default List<Verdict> refusals() {
        return List.of();
    }

    /** It has no say where the netcode is {@link #serverless}. */
    default Style style() {
        return Style.NUMBERED_INPUTS;
    }

    /** Whether a command travels in the input that it ran with, so that it is lost or late only as that input is. */
    default boolean commandsRideInInputs() {
        return false;
    }

    /** The standard metrics that follow from its {@link #reports} but that it never feeds, which must not read as zero. */
    default List<Metric> unmeasured() {
        return List.of();
    }

    /** The presses that scripts can make, beside the game's commands. The game allows each, and does nothing on it. */
    default List<String> presses() {
        return List.of();
    }

    /** The metrics that a scenario does not use, given its settings and the commands that its scripts press. */
    default List<Metric> switchedOff(Values settings, List<Command> pressed) {
        return List.of();
    }

    /** Whether it can play a game that has entities: it saves, restores and sends all of {@code Authority.size()}. */
    default boolean carriesEntities() {
        return false;
    }

    /** Whether its ends act on the timeline's {@code bad_message}. */
    default boolean makesBadMessages() {
        return false;
    }

    /** The timeline events that the model adds. Each lasts for a time and reaches {@link Server#onEvent}. */
    default List<String> events() {
        return List.of();
    }

    /** Whether {@link #create} gives a {@link PeerNetcode}, for two to four players. */
    default boolean serverless() {
        return false;
    }

    Netcode create(Values settings, Rules rules);

    /** As {@link #create(Values, Rules)}, with what each player's group gives for {@link #groupSettings}. */
    default Netcode create(Values settings, List<Values> ofPlayers, Rules rules) {
        return create(settings, rules);
    }

    /** The keys that a group of players may give under a {@code netcode:} of its own. They should have no default. */
    default Block groupSettings() {
        return Block.of();
    }

    /** Every key under {@code netcode:} for this model. */
    default Block block(Rules rules) {
        Setting<String> model = Setting.of("model", Choice.of("model", List.of(name())), name(), help());
        return Block.of(model, TICK_RATE).and(settings(rules)).shortFor(model);
    }
}
