// Reads the output of `bench schema`, compiles it with ajv, and validates the bundled scenarios, examples and docs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse, parseAllDocuments } from "yaml";

const FOLDERS = [
  "scenarios/src/main/resources/dev/lagbench/scenarios/library",
  "bench-cli/src/main/resources/starters",
  "bench-cli/src/test/resources/released",
  "examples",
  "benchmarks",
];
const MISTAKES = [
  "netwrok: { latency: 80ms }",
  "network: { lattency: 80ms }",
  "network: { transport: pigeon }",
  "netcode: { model: guesswork }",
  "players: [ { cuont: 2 } ]",
  "runs: [ 1, 2 ]",
];

const schema = JSON.parse(readFileSync(0, "utf8"));
const ajv = new Ajv({ strict: true, allowUnionTypes: true });
const validate = ajv.compile(schema);

/** @param {string} problem */
function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}

for (const folder of FOLDERS) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (file) => /\.ya?ml$/.test(file) && !file.includes("node_modules"),
  );
  if (files.length === 0) {
    fail(`${folder} has no scenarios.`);
  }
  for (const file of files.map((name) => join(folder, name))) {
    if (!validate(parse(readFileSync(file, "utf8")))) {
      fail(`The schema rejects ${file}: ${ajv.errorsText(validate.errors)}`);
    }
  }
}
for (const page of readdirSync("docs").filter((name) => name.endsWith(".md"))) {
  for (const [, block = ""] of readFileSync(join("docs", page), "utf8").matchAll(/^```yaml.*\n([\s\S]*?)^```/gm)) {
    for (const scenario of parseAllDocuments(block).map((document) => document.toJS())) {
      // The other blocks are parts of a scenario, or another tool's files.
      if (Object.keys(scenario).every((key) => key in schema.properties) && !validate(scenario)) {
        fail(`The schema rejects an example in ${page}: ${ajv.errorsText(validate.errors)}`);
      }
    }
  }
}
if (!validate(parse("expect: off"))) {
  fail("The schema rejects 'expect: off'.");
}
for (const mistake of MISTAKES) {
  if (validate(parse(mistake))) {
    fail(`The schema accepts '${mistake}'.`);
  }
}
