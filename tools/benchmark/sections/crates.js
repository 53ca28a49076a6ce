// Each crate's own `examples/NAME-benchmark.rs`, natively.

import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../../tests/browser/harness.js";
import { output } from "../measure.js";

export default function () {
  for (const name of fs.readdirSync(path.join(ROOT, "src"))) {
    if (!fs.existsSync(path.join(ROOT, "src", name, `examples/${name}-benchmark.rs`))) continue;
    const words = ["run", "--quiet", "--release", "--package", `edgebook-${name}`, "--example", `${name}-benchmark`];
    console.log(`\n## src/${name}\n\n${output("cargo", words, { cwd: ROOT }).trim()}`);
  }
}
