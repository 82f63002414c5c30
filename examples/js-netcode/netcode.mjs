// A client and a server for a shooter. The client predicts its own player and draws the others in the past. The server
// goes back to that moment to judge a shot. Every packet repeats what has not been confirmed, so no input is lost.
import { serveNetcode } from "lagbench";

/** @import { End, Node } from "lagbench" */
/** @typedef {Node["firstStates"][number]} State */
/** @typedef {{tick: number, states: State[]}} Snapshot */
/** @typedef {{number: number, controls: ReturnType<Node["readControls"]>, presses: number[], seen: number}} Turn */
/** @typedef {{number: number, press: number, refusal: string | null}} Verdict */

const TICKS_PER_SNAPSHOT = 3;

/** @type {(snapshots: Snapshot[], tick: number) => Snapshot} */
function playersAt(snapshots, tick) {
  const later = snapshots.findIndex((each) => each.tick >= tick);
  if (later <= 0) {
    return snapshots[later === 0 ? 0 : snapshots.length - 1];
  }
  const [from, to] = [snapshots[later - 1], snapshots[later]];
  const share = (tick - from.tick) / (to.tick - from.tick);
  const states = from.states.map((state, player) => ({
    ...state,
    position: state.position.map((part, axis) => part + (to.states[player].position[axis] - part) * share),
  }));
  return { tick, states };
}

/** @type {(snapshots: Snapshot[], tick: number) => void} */
function forgetBefore(snapshots, tick) {
  while (snapshots.length > 1 && snapshots[1].tick <= tick) {
    snapshots.shift();
  }
}

/** @type {(node: Node) => End} */
function client(node) {
  let state = node.firstStates[node.player];
  let confirmed = { number: 0, state };
  /** @type {{turn: Turn, state: State}[]} */
  let waiting = [];
  /** @type {number[]} */
  let presses = [];
  /** @type {Snapshot[]} */
  const snapshots = [];
  let newest = 0;
  let seen = 0;
  /** The server's tick as snapshots arrive, less this end's own. */
  let offset = 0;
  const ticksNow = () => (node.now / 1000) * node.tickRate;

  /** @param {Turn} turn */
  function play(turn) {
    for (const press of turn.presses) {
      const result = node.command(state, press, turn.number);
      state = result.state;
      node.report("predicted", { press, number: turn.number, allowed: !result.refusal, shown: !result.refusal });
    }
    state = node.step(state, turn.controls, turn.number);
    return { turn, state };
  }

  function draw() {
    const wanted = Math.max(seen, ticksNow() + offset - node.settings.interpolation * node.tickRate);
    const view = playersAt(snapshots, wanted);
    node.report("viewed", { ...view, starved: wanted > view.tick });
    seen = view.tick;
    forgetBefore(snapshots, seen);
  }

  /** @type {(number: number, actual: State) => void} */
  function reconcile(number, actual) {
    const predicted = (waiting.find((each) => each.turn.number === number) ?? confirmed).state;
    waiting = waiting.filter((each) => each.turn.number > number);
    if (node.agree(predicted, actual)) {
      confirmed = { number, state: predicted };
      node.report("confirmed", { number, predicted, actual });
      return;
    }
    const before = state;
    confirmed = { number, state: actual };
    state = actual;
    waiting = waiting.map((each) => play(each.turn));
    const replayed = waiting.map((each) => each.state);
    node.report("corrected", { number, predicted, actual, before, after: state, replayed });
  }

  return {
    state: () => state,
    nextCommandTick: () => (presses.length > 0 ? -1 : newest + 1),
    onPress: (press) => presses.push(press.id),
    onTick() {
      const turn = { number: ++newest, controls: node.readControls(), presses, seen };
      presses = [];
      waiting.push(play(turn));
      node.report("made_input", { number: turn.number, controls: turn.controls, state });
      const turns = waiting.map((each) => each.turn);
      const requests = turns.flatMap((each) => each.presses);
      const bytes = 4 + turns.length * node.bytes.input + 12 * requests.length;
      node.send(JSON.stringify(turns), { bytes, firstInput: turns[0].number, inputCount: turns.length, requests });
      if (snapshots.length > 0) {
        draw();
      }
    },
    onMessage(text) {
      const { tick, states, applied, verdicts } = JSON.parse(String(text));
      const fresh = tick > (snapshots.at(-1)?.tick ?? 0);
      node.report("snapshot", { fresh });
      if (!fresh) {
        return;
      }
      offset += (tick - ticksNow() - offset) * (snapshots.length === 0 ? 1 : 0.05);
      snapshots.push({ tick, states });
      for (const { number, press, refusal } of verdicts) {
        if (number > confirmed.number) {
          node.report("resolved", { press, refusal });
        }
      }
      node.see(states);
      reconcile(applied, states[node.player]);
    },
  };
}

/** @type {(node: Node) => End} */
function server(node) {
  let states = node.firstStates;
  const applied = states.map(() => 0);
  /** @type {Verdict[][]} */
  const owed = states.map(() => []);
  /** @type {Snapshot[]} */
  const history = [];
  let tick = 0;
  const earliest = () => tick - node.settings.rewind * node.tickRate;

  /** @type {(player: number, turn: Turn) => void} */
  function apply(player, { number, controls, presses, seen }) {
    for (const press of presses) {
      // A client can claim any moment, so it is believed only back to the limit.
      const rewound = node.settings.rewind > 0 ? playersAt(history, Math.max(seen, earliest())) : undefined;
      const { state, refusal } = node.command(states[player], press, number, { player, rewound });
      states = states.with(player, state);
      node.report("judged", { player, press, number, refusal });
      owed[player].push({ number, press, refusal });
    }
    states = states.with(player, node.step(states[player], controls, number, player));
    node.report("applied", { player, number, state: states[player] });
    applied[player] = number;
  }

  return {
    onMessage(text, player) {
      /** @type {Turn[]} */
      const turns = JSON.parse(String(text));
      owed[player] = owed[player].filter((verdict) => verdict.number >= turns[0].number);
      for (const turn of turns.filter((each) => each.number > applied[player])) {
        apply(player, turn);
      }
    },
    onTick() {
      states = node.stepWorld(states, ++tick);
      if (tick % TICKS_PER_SNAPSHOT !== 0) {
        return;
      }
      history.push({ tick, states });
      forgetBefore(history, earliest());
      owed.forEach((verdicts, to) => {
        const bytes = 8 + node.players * node.bytes.state + 5 * verdicts.length;
        const snapshot = JSON.stringify({ tick, states, applied: applied[to], verdicts });
        node.send(snapshot, { to, bytes, verdicts: verdicts.map((each) => each.press) });
      });
    },
  };
}

await serveNetcode({
  name: "shooter",
  client,
  server,
  settings: {
    interpolation: { default: 0.1, kind: "time", max: 2, help: "How far in the past the others are drawn." },
    rewind: { default: 0.3, kind: "time", max: 5, help: "The furthest that the server goes back for a shot." },
  },
  reports: ["made_input", "predicted", "snapshot", "confirmed", "corrected", "viewed", "shot", "judged", "applied"],
  commandsRideInInputs: true,
  reusable: true,
});
