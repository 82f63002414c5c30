package dev.lagbench.games.arena;

import dev.lagbench.games.parts.Legs;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.NamedBlocks;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.LinkedHashMap;
import java.util.Map;

/** The keys of one ability. A key that is left out means no such limit or effect. */
final class AbilitySettings {
    private static final Amount TIME = Amount.time(0, Nanos.HOUR).off(0);
    private static final Amount DISTANCE = Amount.of(Dimension.LENGTH, 0, 1000).off(0);

    static final Setting<Double> COOLDOWN =
            Setting.of("cooldown", TIME, 0.0, "The wait before the next use, counted from the end of the wind-up.");
    static final Setting<Double> GRACE =
            Setting.of("grace", TIME, 0.0, "How long before its cooldown ends the server already accepts a press.");
    static final Setting<Double> CHARGES =
            Setting.of("charges", Amount.count(1, 1000).off(0), 0.0, "Uses in store.");
    static final Setting<Double> RECHARGE = Setting.of("recharge", TIME, 0.0, "The time to regain one charge.");
    static final Setting<Double> COST =
            Setting.of("cost", Amount.number(0, 100).off(0), 0.0, "Focus taken at the press, out of 100.");
    static final Setting<Double> WINDUP = Setting.of("windup", TIME, 0.0, "From the press to the effect.");
    static final Setting<Double> PUSH_SPEED =
            Setting.of("speed", Amount.of(Dimension.SPEED, -1000, 1000).off(0), 0.0, "Along the way the player faces.");
    static final Setting<Double> PUSH_FOR = Setting.of("for", TIME, 0.0, "How long the push holds that speed.");
    static final Setting<Double> END_SPEED = Setting.optional(
            "end_speed",
            Amount.of(Dimension.SPEED, 0, 1000).word("kept", Legs.KEPT),
            "The speed that is left when it ends, with game.ramp.down. By default all of it is kept.");
    static final Setting<Values> PUSH = Setting.of(
            "push",
            Block.of(PUSH_SPEED, PUSH_FOR, END_SPEED).orJust(PUSH_SPEED).checkedBy(AbilitySettings::checkPush),
            "A dash.");
    static final Setting<Double> TELEPORT =
            Setting.of("teleport", DISTANCE, 0.0, "A blink ahead, which stops at the first wall.");
    static final Setting<Double> RANGE =
            Setting.of("range", DISTANCE, 0.0, "It needs another player within this distance.");
    static final Setting<Double> RAY = Setting.optional(
            "ray", DISTANCE, "It is a shot of this length, which the first wall or body of radius 0.4m stops.");
    static final Setting<Double> DAMAGE = Setting.of(
            "damage", Amount.number(0, 1000).off(0), 0.0, "Dealt to the player in range or hit, on the server alone.");

    static final Block BLOCK = Block.of(
                    COOLDOWN, GRACE, CHARGES, RECHARGE, COST, WINDUP, PUSH, TELEPORT, RANGE, RAY, DAMAGE, Beat.SETTING)
            .either(RANGE, RAY);

    static final NamedBlocks ABILITIES = new NamedBlocks("an ability", BLOCK, builtIn());

    private AbilitySettings() {}

    static double endSpeed(Values ability) {
        return ability.get(PUSH).find(END_SPEED).orElse(Legs.KEPT);
    }

    private static void checkPush(Values push, Reading reading) {
        if (push.get(PUSH_SPEED) != 0 && push.get(PUSH_FOR) == 0) {
            reading.problem(push.origin(), "a push needs a length, as in { speed: 12m/s, for: 0.2s }");
        }
    }

    private static Map<String, Values> builtIn() {
        Map<String, Values> abilities = new LinkedHashMap<>();
        abilities.put(
                "dash",
                Values.NONE
                        .with(COOLDOWN, 0.3e9)
                        .with(CHARGES, 2.0)
                        .with(RECHARGE, 3e9)
                        .with(PUSH, Values.NONE.with(PUSH_SPEED, 12.0).with(PUSH_FOR, 0.2e9)));
        abilities.put("blink", Values.NONE.with(COOLDOWN, 2e9).with(TELEPORT, 6.0));
        abilities.put(
                "strike",
                Values.NONE
                        .with(COOLDOWN, 4e9)
                        .with(COST, 15.0)
                        .with(WINDUP, 0.5e9)
                        .with(RANGE, 3.0)
                        .with(DAMAGE, 30.0));
        abilities.put("shoot", Values.NONE.with(RAY, 100.0));
        return abilities;
    }
}
