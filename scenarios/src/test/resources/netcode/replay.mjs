// Numbered inputs, applied as they arrive and reconciled, with the scenario's game: the bench's replay, in small.
import { serveNetcode } from "lagbench";

function run(node, state, input, number, player, tell) {
  let now = state;
  for (const press of input.presses) {
    const result = node.command(now, press, number, { player });
    now = result.state;
    tell(press, result.refusal);
  }
  return node.step(now, input.controls, number, player);
}

function client(node) {
  const inputs = new Map();
  const open = new Map();
  let state = node.firstStates[node.player];
  const states = new Map([[0, state]]);
  let presses = [];
  let newest = 0;
  let confirmed = 0;
  let serverTick = 0;
  const step = (number) => {
    state = run(node, state, inputs.get(number), number, node.player, (press, refusal) =>
      node.report("predicted", { press, number, allowed: !refusal, shown: !refusal }),
    );
    states.set(number, state);
    return state;
  };
  return {
    state: () => state,
    nextCommandTick: () => newest + 1,
    onPress(press) {
      presses.push(press.id);
      open.set(press.id, newest + 1);
    },
    onTick() {
      const controls = node.readControls();
      inputs.set(++newest, { controls, presses });
      presses = [];
      node.report("made_input", { number: newest, controls, state: step(newest) });
      const first = Math.max(1, newest - node.settings.redundancy + 1);
      const sent = Array.from({ length: newest - first + 1 }, (_, i) => inputs.get(first + i));
      node.send(JSON.stringify({ first, sent }), {
        bytes: 10,
        firstInput: first,
        inputCount: sent.length,
        requests: sent.flatMap((input) => input.presses),
      });
    },
    onMessage(text) {
      const { tick, last, world, verdicts } = JSON.parse(text);
      node.report("snapshot", { fresh: tick > serverTick });
      if (tick <= serverTick) {
        return;
      }
      serverTick = tick;
      node.see(world);
      for (const [press, number] of open) {
        if (number <= last) {
          open.delete(press);
          node.report("resolved", { press, refusal: press in verdicts ? verdicts[press] : "input_lost" });
        }
      }
      const compared = { number: last, predicted: states.get(last), actual: world[node.player] };
      if (node.agree(compared.predicted, compared.actual)) {
        node.report("confirmed", compared);
      } else {
        const before = state;
        state = compared.actual;
        states.set(last, state);
        const replayed = Array.from({ length: newest - last }, (_, i) => step(last + 1 + i));
        node.report("corrected", { ...compared, before, after: state, replayed });
      }
      node.record("unconfirmed", newest - last);
      node.buffer("history", newest - confirmed, 120);
      confirmed = last;
    },
  };
}

function server(node) {
  let world = node.firstStates;
  const last = world.map(() => 0);
  const verdicts = world.map(() => ({}));
  let tick = 0;
  return {
    onMessage(text, player) {
      const { first, sent } = JSON.parse(text);
      while (last[player] + 1 < first) {
        node.report("missed", { player, number: ++last[player], state: world[player] });
        node.count("skipped", player);
      }
      for (const input of sent.slice(last[player] + 1 - first)) {
        const number = ++last[player];
        world[player] = run(node, world[player], input, number, player, (press, refusal) => {
          verdicts[player][press] = refusal;
          node.report("judged", { player, press, number, refusal });
        });
        if (number === node.settings.late_jump) {
          world[player] = { ...world[player], position: [9, 0, 9] };
          node.report("pressed_late", { player, number, state: world[player] });
        }
        node.report("applied", { player, number, state: world[player] });
      }
    },
    onTick() {
      world = node.stepWorld(world, ++tick);
      for (let to = 0; tick % 3 === 0 && to < node.players; to++) {
        node.send(JSON.stringify({ tick, last: last[to], world, verdicts: verdicts[to] }), { to, bytes: 20 });
      }
    },
  };
}

await serveNetcode({
  name: "small replay",
  client,
  server,
  reports: [
    "made_input",
    "predicted",
    "snapshot",
    "confirmed",
    "corrected",
    "applied",
    "missed",
    "judged",
    "pressed_late",
  ],
  settings: { redundancy: { default: 3, min: 1, max: 10, whole: true }, late_jump: { default: 0, whole: true } },
  counters: [{ name: "skipped", base: "inputs" }],
  histograms: [{ name: "unconfirmed", unit: "ticks" }],
  refusals: ["input_lost"],
  commandsRideInInputs: true,
  reusable: true,
});
