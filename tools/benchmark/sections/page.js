// Keystrokes, long tasks and memory in the page, measured by the browser tests' own benchmark.

import { ROOT } from "../../../tests/browser/harness.js";
import { output } from "../measure.js";

export default function () {
  console.log(`\n## The page\n\n${output("node", ["tests/browser/benchmark.js"], { cwd: ROOT }).trim()}`);
}
