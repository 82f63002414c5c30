package dev.lagbench.bridge.game;

import dev.lagbench.bridge.Child;
import dev.lagbench.bridge.ChildSettings;
import dev.lagbench.bridge.Program;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;

/** What {@code game.command} names. Making one starts the program, to learn its name and settings. */
public final class ChildGameType implements GameType {
    private final Program program;
    private final String name;
    private final ChildSettings settings;

    public ChildGameType(Program program) {
        this.program = program;
        Child child = program.child();
        this.name = child.hello(hello -> hello.get("name").name());
        this.settings = child.hello(hello -> new ChildSettings(hello.get("settings")));
        child.release();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String help() {
        return "A game in another process.";
    }

    @Override
    public Block settings() {
        return settings.block();
    }

    @Override
    public Game create(Values values, Declarations declare) {
        return new ChildGame(program, out -> settings.write(out, values), declare);
    }
}
