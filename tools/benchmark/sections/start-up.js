// From an empty cache to a usable first exercise, beside Pyodide's boot in the same browser.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { buildSite, folder, serveFolder } from "../../../tests/browser/harness.js";
import { PEERS, figure, median, table } from "../measure.js";

const RUNS = 5;
const PYODIDE_PAGE = `<!doctype html><title>Pyodide</title><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  (await loadPyodide()).runPython("1 + 1");
  document.body.className = "ready";
</script>`;

export default async function ({ browser }) {
  const pyodide = folder({ "index.html": PYODIDE_PAGE });
  fs.cpSync(path.join(PEERS, "pyodide"), pyodide, { recursive: true });
  const theirs = await start(browser, pyodide, "", "body.ready");
  const ours = await start(browser, buildSite(), "#/first-tests", ".exercise[data-state=ready] [role=grid]");
  const row = (name, { time, bytes }) => [name, figure(bytes / 1000), figure(time), figure(time / theirs.time)];
  table(
    "Starting",
    `Median of ${RUNS} loads from loopback, each in a new profile. The size is what was asked for until then, gzipped. ` +
      "Pyodide has only booted Python, with no notebook; Edgebook has drawn a lesson and its first scored grid.",
    ["What", "kB", "ms", "Share of Pyodide's time"],
    [row("Pyodide", theirs), row("Edgebook", ours)],
  );
}

async function start(browser, site, route, readySelector) {
  const { url, stop } = await serveFolder(site);
  const [times, asked] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const context = await browser.newContext();
    const requests = [];
    context.on("request", (request) => requests.push(request));
    await context.addInitScript(noteWhenReady, readySelector);
    const page = await context.newPage();
    await page.goto(url + route);
    const ready = await page.evaluate(() => globalThis.ready);
    times.push(ready.elapsed);
    const isEarly = (request) => request.timing().startTime > 0 && request.timing().startTime <= ready.clock;
    asked.push(requests.filter(isEarly).map((request) => request.url()));
    await context.close();
  }
  stop();
  const size = (address) => gzipSync(fs.readFileSync(path.join(site, address.slice(url.length) || "index.html"))).length;
  const total = (addresses) => [...new Set(addresses)].filter((one) => one.startsWith(url)).reduce((sum, one) => sum + size(one), 0);
  return { time: median(times), bytes: median(asked.map(total)) };
}

function noteWhenReady(selector) {
  globalThis.ready = new Promise((resolve, reject) => {
    const check = () => document.querySelector(selector) && resolve({ elapsed: performance.now(), clock: Date.now() });
    new MutationObserver(check).observe(document, { subtree: true, childList: true, attributes: true });
    setTimeout(reject, 120_000, new Error(`${selector} never appeared`));
  });
}
