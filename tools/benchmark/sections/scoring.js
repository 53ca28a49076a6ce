// The triangle's 343 robust worst-case tests: StrykerJS beside Edgebook.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { edgebook, folder } from "../../../tests/browser/harness.js";
import { PEERS, figure, inChromium, median, output, table, timed } from "../measure.js";

const TRIANGLE = `exports.triangle = function (a, b, c) {
  if (a < 1 || a > 200 || b < 1 || b > 200 || c < 1 || c > 200) return "OutOfRange";
  if (!(a < b + c && b < a + c && c < a + b)) return "NotATriangle";
  if (a === b && b === c) return "Equilateral";
  if (a !== b && a !== c && b !== c) return "Scalene";
  return "Isosceles";
};
`;
const STRYKER = {
  testRunner: "mocha",
  coverageAnalysis: "perTest",
  concurrency: 2,
  mutate: ["triangle.js"],
  reporters: ["json"],
};
const CALLS = 200;
const ROUNDS = 7;

export default async function ({ browser }) {
  const suite = edgebook("generate", "triangle", "robust-worst-case");
  const { tests } = JSON.parse(edgebook("generate", "triangle", "robust-worst-case", "--json"));
  const cases = tests.map(({ inputs, expected }) => `it("${inputs}", () => equal(triangle(${inputs}), "${expected}"));`);
  const project = folder({
    "package.json": "{}",
    "stryker.conf.json": JSON.stringify(STRYKER),
    "suite.csv": suite,
    "triangle.js": TRIANGLE,
    "test/triangle.js": `const { equal } = require("assert"), { triangle } = require("../triangle");\n${cases.join("\n")}`,
  });
  fs.symlinkSync(PEERS, path.join(project, "node_modules"));
  const runStryker = () => output(path.join(PEERS, ".bin/stryker"), ["run"], { cwd: project });
  const score = () => edgebook("score", "triangle", path.join(project, "suite.csv"), "--json");
  const report = JSON.parse(score());
  assert.deepEqual([report.tests, report.wrong], [343, []]);
  const node = await repeatedly(await import("../../../pkg/index.js"), { suite, calls: CALLS });

  // The tools take turns, so that a machine whose speed drifts favours none.
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    const [stryker, command] = [timed(1, runStryker), timed(21, score)];
    rounds.push({ stryker, command, ...(await inChromium(browser, repeatedly, { suite, calls: CALLS })) });
  }
  const [stryker, command, first, later] = ["stryker", "command", "first", "later"].map((name) => median(rounds.map((round) => round[name])));
  const theirs = JSON.parse(fs.readFileSync(path.join(project, "reports/mutation/mutation.json")));

  const ours = (name, time) => [name, report.criteria.mutation.total, figure(time), `${figure(stryker / time)}x`];
  table(
    "Scoring 343 triangle tests",
    `Edgebook reads the CSV and scores ${Object.keys(report.criteria).length} criteria; no test's result is remembered between calls. ` +
      "Stryker scores mutation alone, but is a general tool that pays for starting Node, a sandbox and two workers, " +
      "and Edgebook's survey was stored when it was built.",
    ["What", "Mutants", "ms", "Faster than Stryker"],
    [
      ["StrykerJS, whole process", theirs.files["triangle.js"].mutants.length, figure(stryker), ""],
      ours("`edgebook score`, whole process", command),
      ours("Package in Node, first call", node.first),
      ours("Package in Node, later calls", node.later),
      ours("Package in Chromium, first call", first),
      ours("Package in Chromium, later calls", later),
    ],
  );
}

/** Also runs in a page, so it uses nothing from outside itself. */
function repeatedly(engine, { suite, calls }) {
  const times = Array.from({ length: calls }, () => {
    const began = performance.now();
    engine.score("triangle", suite);
    return performance.now() - began;
  });
  return { first: times[0], later: times.toSorted((a, b) => a - b)[calls >> 1] };
}
