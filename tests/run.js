// Runs every test: `npm test`. It fetches the packages that the tests need, and builds the command.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

process.chdir(path.resolve(import.meta.dirname, ".."));
const EDGEBOOK = path.resolve("target/debug/edgebook");

function run(program, ...words) {
  console.log(`\n$ ${program} ${words.join(" ")}`);
  return spawnSync(program, words, { stdio: "inherit", env: { ...process.env, EDGEBOOK } }).status === 0;
}

const isReady = (fs.existsSync("node_modules") || run("npm", "ci")) && run("cargo", "build");
const scripts = fs.readdirSync("tests", { recursive: true }).filter((file) => file.endsWith(".test.js")).sort();
const results = isReady && [
  run("cargo", "test", "--workspace", "--no-fail-fast"),
  run("node", "--test", "--test-concurrency=2", "--test-reporter=spec", ...scripts.map((file) => path.join("tests", file))),
];
process.exitCode = results && results.every(Boolean) ? 0 : 1;
