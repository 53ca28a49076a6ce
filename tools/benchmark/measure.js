// Timing, and the tables that the figures go in.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT, folder, serveFolder } from "../../tests/browser/harness.js";

export const PEERS = path.join(import.meta.dirname, "node_modules");

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median time of `work`, in milliseconds. */
export function timed(runs, work) {
  const once = () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  };
  return median(Array.from({ length: runs }, once));
}

/** Runs a program, and returns what it prints. */
export function output(program, words, options = {}) {
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe", ...options });
}

/** Calls `work(edgebook, argument)` in a web page that has imported the npm package. */
export async function inChromium(browser, work, argument) {
  const site = folder({ "index.html": "<!doctype html><title>Benchmark</title>" });
  fs.cpSync(path.join(ROOT, "pkg"), path.join(site, "pkg"), { recursive: true });
  const { url, stop } = await serveFolder(site);
  const page = await browser.newPage();
  try {
    await page.goto(url);
    const edgebook = await page.evaluateHandle('import("./pkg/index.js")');
    return await edgebook.evaluate(work, argument);
  } finally {
    await page.close();
    stop();
  }
}

export function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function table(title, method, header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n\n${method}\n\n${lines.join("\n")}`);
}
