// Each crate's own `examples/NAME-benchmark.rs`, natively.

import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../../tests/browser/harness.js";
import { output } from "../measure.js";

export default function () {
  const hasBenchmark = (name) => fs.existsSync(path.join(ROOT, "src", name, `examples/${name}-benchmark.rs`));
  const names = fs.readdirSync(path.join(ROOT, "src")).filter(hasBenchmark);
  // Built together, they share their dependencies.
  const targets = names.flatMap((name) => ["--package", `edgebook-${name}`, "--example", `${name}-benchmark`]);
  output("cargo", ["build", "--quiet", "--release", ...targets], { cwd: ROOT });
  for (const name of names) {
    console.log(`\n## src/${name}\n\n${output(path.join(ROOT, `target/release/examples/${name}-benchmark`), [], { cwd: ROOT }).trim()}`);
  }
}
