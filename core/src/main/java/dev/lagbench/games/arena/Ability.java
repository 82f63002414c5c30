package dev.lagbench.games.arena;

import dev.lagbench.game.Allowance;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Ray;
import dev.lagbench.game.Rule;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One ability, made from its settings. It declares only the fields that its limits need. */
final class Ability implements Rule {
    private static final Verdict CASTING = Verdict.refused("casting");
    private static final Verdict NO_CHARGE = Verdict.refused("no_charge");
    private static final Verdict COOLING_DOWN = Verdict.refused("cooling_down");
    private static final Verdict NO_RESOURCE = Verdict.refused("no_resource");
    private static final Verdict NO_TARGET = Verdict.refused("no_target");
    private static final Verdict OUT_OF_RANGE = Verdict.refused("out_of_range");

    private static final List<String> REFUSALS = Stream.of(
                    NO_CHARGE, COOLING_DOWN, CASTING, NO_RESOURCE, NO_TARGET, OUT_OF_RANGE)
            .map(Verdict::reason)
            .toList();

    private static final double BODY_RADIUS = 0.4;

    private final String name;
    private final double rayLength;
    private final Fighter fighter;
    private final int cooldownTicks;
    private final int graceTicks;
    private final int mostCharges;
    private final int rechargeTicks;
    private final int windupTicks;
    private final int pushTicks;
    private final double pushSpeed;
    private final double endSpeed;
    private final @Nullable Beat beat;
    private final double cost;
    private final double teleport;
    private final double range;
    private final double damage;
    private final @Nullable Field cooldown;
    private final @Nullable Field charges;
    private final @Nullable Field recharge;
    private final @Nullable Field windup;
    private final @Nullable Field target;

    Ability(String name, Values settings, Fighter fighter, Declarations declare) {
        this.name = name;
        this.fighter = fighter;
        cooldownTicks = declare.ticks(settings.nanos(AbilitySettings.COOLDOWN));
        graceTicks = declare.ticks(settings.nanos(AbilitySettings.GRACE));
        mostCharges = settings.count(AbilitySettings.CHARGES);
        rechargeTicks = declare.ticks(settings.nanos(AbilitySettings.RECHARGE));
        windupTicks = declare.ticks(settings.nanos(AbilitySettings.WINDUP));
        pushTicks = declare.ticks(settings.get(AbilitySettings.PUSH).nanos(AbilitySettings.PUSH_FOR));
        pushSpeed = settings.get(AbilitySettings.PUSH).get(AbilitySettings.PUSH_SPEED);
        endSpeed = AbilitySettings.endSpeed(settings);
        beat = Beat.of(settings, declare);
        cost = settings.get(AbilitySettings.COST);
        teleport = settings.get(AbilitySettings.TELEPORT);
        range = settings.get(AbilitySettings.RANGE);
        rayLength = settings.find(AbilitySettings.RAY).orElse(0.0);
        damage = settings.get(AbilitySettings.DAMAGE);
        cooldown = cooldownTicks == 0 ? null : declare.timer(name + "_cooldown", windupTicks + cooldownTicks);
        charges = mostCharges == 0
                ? null
                : declare.kept(
                        Field.number(name + "_charges").between(0, mostCharges).startingAt(mostCharges));
        recharge = charges == null || rechargeTicks == 0 ? null : declare.timer(name + "_recharge", rechargeTicks);
        windup = windupTicks == 0 ? null : declare.timer(name + "_windup", windupTicks);
        target = windup == null || range + rayLength == 0
                ? null
                : declare.kept(Field.exact(name + "_target").startingAt(Step.NOBODY));
    }

    List<String> refusals() {
        return beat == null
                ? REFUSALS
                : Stream.concat(REFUSALS.stream(), Stream.of(Beat.MISTIMED.reason()))
                        .toList();
    }

    @Override
    public Optional<Ray> ray() {
        return rayLength == 0 ? Optional.empty() : Optional.of(new Ray(BODY_RADIUS, rayLength));
    }

    /** Whether anything of it goes on from tick to tick. */
    boolean lasts() {
        return cooldown != null || recharge != null || windup != null;
    }

    @Override
    public double range() {
        return range;
    }

    @Override
    public Verdict check(State me, Step step) {
        if (windup != null && me.is(windup)) {
            return CASTING;
        }
        if (charges != null && me.get(charges) < 1) {
            return NO_CHARGE;
        }
        if (cooldown != null && me.get(cooldown) > (step.authoritative() ? graceTicks : 0)) {
            return COOLING_DOWN;
        }
        if (me.get(fighter.focus) < cost) {
            return NO_RESOURCE;
        }
        return checkAim(me, step);
    }

    @Override
    public Optional<Allowance> allowance(Verdict refusal, State me) {
        if (cooldown == null
                || !refusal.equals(COOLING_DOWN)
                || range != 0
                || beat != null
                || me.get(fighter.focus) < cost) {
            return Optional.empty();
        }
        return Optional.of(new Allowance("abilities." + name + ".grace", (int) me.get(cooldown)));
    }

    private Verdict checkAim(State me, Step step) {
        if (beat != null && !beat.open(step)) {
            return Beat.MISTIMED;
        }
        if (range == 0) {
            return Verdict.ACCEPTED;
        }
        State other = step.target() == Step.NOBODY ? null : step.players().get(step.target());
        if (other == null) {
            return NO_TARGET;
        }
        return Field.POSITION.distance(me, other) > range ? OUT_OF_RANGE : Verdict.ACCEPTED;
    }

    /** Everything is charged at the press, the cost as a reservation, so that a rollback can give all of it back. */
    @Override
    public void apply(State me, Step step) {
        if (cooldown != null) {
            me.set(cooldown, windupTicks + cooldownTicks);
        }
        if (charges != null) {
            me.set(charges, Math.max(0, me.get(charges) - 1));
        }
        me.set(fighter.focus, Math.max(0, me.get(fighter.focus) - cost));
        if (windup == null) {
            release(me, step.target(), step);
            return;
        }
        me.set(windup, windupTicks);
        if (target != null) {
            me.set(target, step.target());
        }
    }

    void step(State me, Step step) {
        if (cooldown != null) {
            me.countDown(cooldown);
        }
        if (charges != null && recharge != null) {
            regain(me, charges, recharge);
        }
        if (windup != null && me.countDown(windup)) {
            release(me, target == null ? Step.NOBODY : (int) me.get(target), step);
            if (target != null) {
                me.set(target, Step.NOBODY);
            }
        }
    }

    private void regain(State me, Field held, Field progress) {
        if (me.get(held) >= mostCharges) {
            me.set(progress, 0);
            return;
        }
        me.add(progress, 1);
        if (me.get(progress) >= rechargeTicks) {
            me.set(progress, 0);
            me.add(held, 1);
        }
    }

    private void release(State me, int struck, Step step) {
        if (pushSpeed != 0) {
            fighter.legs.pushAhead(me, pushSpeed, pushTicks, 0, endSpeed);
        }
        if (teleport != 0) {
            fighter.legs.blink(me, teleport);
        }
        if (damage != 0 && struck != Step.NOBODY && step.authoritative()) {
            if (rayLength > 0) {
                fighter.hurt(struck, damage, step);
            } else {
                fighter.strike(me, struck, damage, step);
            }
        }
    }

    void refill(State me) {
        if (charges != null) {
            me.set(charges, mostCharges);
        }
    }
}
