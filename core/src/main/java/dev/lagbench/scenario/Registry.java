package dev.lagbench.scenario;

import dev.lagbench.game.GameType;
import dev.lagbench.game.Rules;
import dev.lagbench.games.arena.ArenaGame;
import dev.lagbench.games.flyer.FlyerGame;
import dev.lagbench.games.kart.KartGame;
import dev.lagbench.games.walker.WalkerGame;
import dev.lagbench.netcode.intent.IntentModel;
import dev.lagbench.netcode.peer.PeerModel;
import dev.lagbench.netcode.replay.ReplayModel;
import dev.lagbench.netcode.tick.TickModel;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.settings.Values;
import java.util.List;

/** The built-in models and games. */
public final class Registry {
    public static final NetcodeType DEFAULT_MODEL = new ReplayModel();
    public static final GameType DEFAULT_GAME = new ArenaGame();

    public static final List<NetcodeType> MODELS =
            List.of(new IntentModel(), DEFAULT_MODEL, new TickModel(), new PeerModel());
    public static final List<GameType> GAMES = List.of(DEFAULT_GAME, new KartGame(), new FlyerGame(), new WalkerGame());

    private Registry() {}

    /** The game with every setting at its default. */
    public static Rules defaultRules(GameType game) {
        return new Rules(game, Values.NONE, Values.NONE.get(NetcodeType.TICK_RATE));
    }
}
