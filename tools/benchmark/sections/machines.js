// Complete suites for state machines, beside AALpy's Wp method.

import path from "node:path";
import { ROOT, edgebook, folder } from "../../../tests/browser/harness.js";
import { figure, output, table, timed } from "../measure.js";
import { randomMachine } from "../subjects.js";

export default function ({ models }) {
  const files = { "random-15.dot": randomMachine(15, 6), "random-150.dot": randomMachine(150, 6) };
  const made = folder(files);
  const rows = [...Object.keys(files).map((name) => path.join(made, name)), ...models].map((model) => {
    const python = path.join(ROOT, "target/benchmark/python/bin/python");
    const theirs = JSON.parse(output(python, [path.join(import.meta.dirname, "../aalpy_wp.py"), model]));
    const ours = ["wp", "complete"].flatMap((method) => {
      let printed;
      const time = timed(1, () => (printed = edgebook("generate", model, method, "--extra-states", "1", "--json")));
      const symbols = JSON.parse(printed).tests.reduce((sum, test) => sum + test.inputs.length, 0);
      return [figure(symbols / theirs.symbols), figure(time)];
    });
    return [path.basename(model, ".dot"), theirs.states, theirs.symbols.toLocaleString("en"), figure(theirs.milliseconds), ...ours];
  });
  table(
    "Complete suites with one extra state",
    "Sizes are input symbols, without duplicates or prefixes, and Edgebook's are shares of AALpy's. " +
      "AALpy's time is for generating alone; Edgebook's is the whole process, with its expected outputs printed.",
    ["Model", "States", "AALpy's Wp", "ms", "`wp`", "ms", "`complete`", "ms"],
    rows,
  );
}
