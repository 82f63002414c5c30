// One peer: a session of the library with its default settings, and reports to the bench of what it does. All that is
// reported comes from the library's public interface and from the game, and none of it goes back to the library.

import { createSession, decodeMessage, MessageType, SessionState } from "rollback-netcode";
import { encodeStick, stateOf, Walkers } from "./game.mjs";
import { BenchTransport } from "./transport.mjs";

/** @import { Data, End, Node } from "lagbench" */

const HOST = 0;

/** @implements {End} */
export class LibraryPeer {
  #node;
  #other;
  #game;
  #transport;
  #session;
  #connected = true;
  #newestMade = -1;
  #newestRun = -1;
  #newestHeard = -1;
  #confirmed = -1;

  /** @param {Node} node */
  constructor(node) {
    if (node.players !== 2) {
      throw new Error(`this example is for two players, not ${node.players}`);
    }
    this.#node = node;
    this.#other = 1 - node.player;
    this.#game = new Walkers(node.firstStates.map((state) => /** @type {number[]} */ (state.position)));
    this.#transport = new BenchTransport(String(node.player), String(this.#other), (packet) => {
      if (this.#connected) {
        node.send(packet, { to: this.#other });
      }
    });
    this.#session = createSession({ game: this.#game, transport: this.#transport });
    this.#session.on("desync", () => node.count("desyncs"));
    this.#session.on("error", () => node.count("library_errors"));
    if (node.player === HOST) {
      void this.#session.createRoom();
    } else {
      void this.#session.joinRoom("bench", String(HOST));
    }
  }

  onTick() {
    const node = this.#node;
    const session = this.#session;
    if (session.isHost && session.state === SessionState.Lobby && session.players.size === 2) {
      session.start();
    }
    const frame = session.currentTick;
    if (session.state === SessionState.Playing && frame > this.#newestMade) {
      this.#newestMade = frame;
      node.report("made_input", { number: frame });
    }

    const shown = stateOf(this.#game.world, this.#other);
    const result = session.tick(encodeStick(node.readControls().stick));
    if (result.rolledBack) {
      const corrected = stateOf(this.#game.frames.get(frame - 1)?.world ?? this.#game.world, this.#other);
      node.report("rewound", { frames: result.rollbackTicks ?? 0, before: shown, after: corrected });
    }
    // A frame that is run once more after a resync takes play no further.
    if (session.currentTick > frame && frame > this.#newestRun) {
      this.#newestRun = frame;
      node.report("ran_frame", { frame });
    } else {
      node.report("stalled", {});
    }
    this.#reportConfirmed();
  }

  #reportConfirmed() {
    while (this.#confirmed < this.#session.confirmedTick) {
      const ran = this.#game.frames.get(++this.#confirmed);
      if (ran) {
        this.#node.report("confirmed_frame", { frame: this.#confirmed, checksum: ran.hash });
      }
    }
  }

  /**
   * @param {Data} packet
   * @param {number} from
   */
  onMessage(packet, from) {
    if (!this.#connected || typeof packet === "string") {
      return;
    }
    for (const bytes of this.#transport.unpack(packet)) {
      const message = decodeMessage(bytes);
      if (message.type === MessageType.Input) {
        for (const { tick, input } of [...message.inputs].reverse()) {
          this.#reportInput(tick, input);
        }
      }
      this.#transport.onMessage?.(String(from), bytes);
      if (message.type === MessageType.Sync || message.type === MessageType.SyncRequest) {
        // A resync calls frames confirmed that were only predicted, so their checksums say nothing.
        this.#confirmed = Math.max(this.#confirmed, this.#session.confirmedTick);
      }
      if (message.type === MessageType.SyncRequest) {
        this.#node.count("resyncs");
      }
    }
  }

  /**
   * @param {number} frame
   * @param {Uint8Array} input
   */
  #reportInput(frame, input) {
    if (frame <= this.#newestHeard) {
      return;
    }
    this.#newestHeard = frame;
    const used = this.#game.frames.get(frame)?.inputs.get(String(this.#other));
    if (used && frame < this.#session.currentTick) {
      this.#node.report("late_input", { from: this.#other, frame });
      if (String(used) !== String(input)) {
        this.#node.report("mispredicted", { from: this.#other, frame });
      }
    }
  }

  /**
   * The library has no way back into a session but to join anew, so here a disconnect is only a silence.
   * @param {boolean} connected
   */
  onSession(connected) {
    this.#connected = connected;
  }
}
