// Runs the benchmark's sections. `run` prepares what they need.

import os from "node:os";
import path from "node:path";
import { launchChromium } from "../../tests/browser/launch.js";

const SECTIONS = ["scoring", "survey", "start-up", "page", "machines", "commands", "crates"];

const words = process.argv.slice(2);
const models = words.filter((word) => word.endsWith(".dot")).map((file) => path.resolve(file));
const named = words.filter((word) => !word.endsWith(".dot"));
const unknown = named.find((name) => !SECTIONS.includes(name));
if (unknown) throw new Error(`there is no section ${unknown}, only ${SECTIONS.join(", ")}`);

const browser = await launchChromium();
const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}, load ${os.loadavg()[0].toFixed(1)}`;
console.log(`# Benchmark\n\n${machine}; Node ${process.versions.node}; Chromium ${browser.version()}.`);
for (const name of named.length > 0 ? named : SECTIONS) {
  try {
    await (await import(`./sections/${name}.js`)).default({ browser, models });
  } catch (failure) {
    console.error(`The ${name} section failed:`, failure);
    process.exitCode = 1;
  }
}
await browser.close();
