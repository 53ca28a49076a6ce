// Measures the page in Chromium and prints a Markdown table. Use a release build:
// EDGEBOOK=target/release/edgebook npm run benchmark
// SITE names a site that is already built, and --quick takes fewer samples, without throttling or memory.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { buildSite, cell, edgebook, folder, open, pasteRows, serveFolder, settled } from "./harness.js";
import { launchChromium } from "./launch.js";

const IS_QUICK = process.argv.includes("--quick");
const KEYSTROKES = IS_QUICK ? 20 : 60;
const PAUSE_MS = 150;
const LOADS = IS_QUICK ? 1 : 5;
const EDITS_FOR_MEMORY = 1000;
const FIRST_LESSON = "first-tests";
const [LESSON, CELL] = ["mutation", "relational"];

const site = process.env.SITE ?? buildSite();
const { url } = await serveFolder(site);
const browser = await launchChromium();
const percentile = (values, share) => values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1];
const report = (what, figure) => console.log(`| ${what} | ${figure} |`);

async function withPage(measure) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 1400 }, serviceWorkers: "block" });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  const result = await measure(page, await context.newCDPSession(page));
  await context.close();
  return result;
}

/** A first visit: what is fetched, and how long it takes, until the first exercise is scored. */
async function firstVisit(page) {
  await page.addInitScript(() => {
    window.usable = new Promise((resolve) => {
      const check = () => document.querySelector(".exercise[data-state=ready]") && resolve(performance.now());
      new MutationObserver(check).observe(document, { subtree: true, attributeFilter: ["data-state"] });
    });
  });
  await page.goto(`${url}#/${FIRST_LESSON}`);
  const time = await page.evaluate(() => window.usable);
  // A download is only listed once it has ended.
  await page.waitForLoadState("networkidle");
  const asked = await page.evaluate((time) => performance.getEntriesByType("resource").filter((one) => one.startTime <= time).map((one) => one.name), time);
  const fetched = new Set(["index.html", ...asked.map((address) => address.slice(url.length))]);
  return { time, sizes: [...fetched].map((file) => [file, gzipSync(fs.readFileSync(path.join(site, file))).length]) };
}

/** Times each key from its event until the new panel is in the page and laid out. */
function timeKeystrokes(element) {
  Object.assign(window, { latencies: [], longTasks: [] });
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  let pressed;
  element.addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const finish = new MessageChannel();
  finish.port1.onmessage = ({ data }) => {
    element.getBoundingClientRect();
    window.latencies.push(performance.now() - data);
  };
  new MutationObserver(() => element.dataset.state === "ready" && finish.port2.postMessage(pressed)).observe(element, { attributeFilter: ["data-state"] });
}

async function openSuite(page, count) {
  const { tests } = JSON.parse(edgebook("generate", "triangle", ...(count === 343 ? ["robust-worst-case"] : ["random", "--count", String(count)]), "--json"));
  await open(page, url, LESSON);
  const suite = cell(page, CELL);
  await suite.locator(".grid input").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await pasteRows(suite, tests.map(({ inputs, expected }) => [...inputs, expected]));
  await suite.getByRole("tab", { name: "Input space" }).click();
  await suite.locator(".grid input").focus();
  await page.keyboard.press("Control+Home");
  await suite.evaluate((element) => element.scrollIntoView());
  await settled(page);
  return suite;
}

/** Each edit moves the first test to another point, so the score and the chart both change. */
async function edit(page, index) {
  await page.keyboard.press(index % 2 === 0 ? String(1 + (index % 9)) : "Backspace");
}

async function rendererIds() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

/** Milliseconds of processor time so far, by use. Unlike the clock, a busy machine hardly moves it. */
async function processorTime(tools) {
  const { metrics } = await tools.send("Performance.getMetrics");
  const metric = (name) => metrics.find((one) => one.name === name).value * 1000;
  const time = { "main thread": metric("TaskDuration"), "of which style": metric("RecalcStyleDuration"), layout: metric("LayoutDuration"), worker: 0 };
  for (const id of process.platform === "linux" ? await rendererIds() : []) {
    for (const thread of fs.readdirSync(`/proc/${id}/task`)) {
      const read = (name) => fs.readFileSync(`/proc/${id}/task/${thread}/${name}`, "utf8");
      if (read("comm").startsWith("DedicatedWorker")) time.worker += parseInt(read("schedstat")) / 1e6;
    }
  }
  return time;
}

/** The least that any page could do: a text box, and a worker that answers at once. */
async function openBarePage(page) {
  const script = `const [worker, box] = [new Worker("echo.js"), document.querySelector("p")];
    box.oninput = () => (worker.postMessage(0), (box.dataset.state = "busy"));
    worker.onmessage = () => ((box.lastChild.textContent = Date.now()), (box.dataset.state = "ready"));`;
  const files = { "index.html": `<!doctype html><p><input autofocus><b></b></p><script>${script}</script>`, "echo.js": "onmessage = () => postMessage(0);" };
  await page.goto((await serveFolder(folder(files))).url);
  await page.locator("input").click();
  return page.locator("p");
}

async function typing(page, tools, count, slowdown) {
  await (await (count > 0 ? openSuite(page, count) : openBarePage(page))).evaluate(timeKeystrokes);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const before = await processorTime(tools);
  for (let index = 0; index < KEYSTROKES; index += 1) {
    await edit(page, index);
    do await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    while ((await page.evaluate(() => window.latencies.length)) <= index);
  }
  const spent = Object.entries(await processorTime(tools)).map(([use, time]) => `${use} ${((time - before[use]) / KEYSTROKES).toFixed(1)}`);
  if (slowdown === 1 && count > 0) report(`Processor time for each keystroke and its frames, ${count.toLocaleString("en")} tests`, `${spent.join(", ")} ms`);
  const { latencies, longTasks } = await page.evaluate(() => ({ latencies: window.latencies, longTasks: window.longTasks }));
  const [median, high] = [0.5, 0.95].map((share) => percentile(latencies, share).toFixed(1));
  const longest = longTasks.length > 0 ? `the longest task ${Math.max(...longTasks)} ms` : "no task over 50 ms";
  return `median ${median} ms, 95th percentile ${high} ms; ${longest}`;
}

/** The private memory of the page's process, its workers included. Only Linux tells. */
async function megabytes(tools) {
  await tools.send("HeapProfiler.collectGarbage");
  const resident = (id) => Number(fs.readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]) / 1000;
  return Math.max(...(await rendererIds()).map(resident)).toFixed(0);
}

async function memory(page, tools) {
  await open(page, url);
  const routes = await page.locator(".entries a").evaluateAll((links) => links.map((link) => link.hash.slice(2)));
  const rounds = [];
  for (let round = 0; round < 3; round += 1) {
    await openSuite(page, 343);
    for (let index = 0; index < EDITS_FOR_MEMORY; index += 1) await edit(page, index);
    for (const route of routes) await open(page, url, route);
    rounds.push(await megabytes(tools));
  }
  return `${rounds.join(", then ")} MB`;
}

console.log("| The page | Measured |\n|---|---|");
const visits = [];
for (let load = 0; load < LOADS; load += 1) visits.push(await withPage(firstVisit));
const kilobytes = (bytes) => Math.round(bytes / 1000);
const parts = visits[0].sizes.filter(([, size]) => size > 20_000).map(([file, size]) => `${path.basename(file).replace(/-\w+/, "")} ${kilobytes(size)}`);
report("Download before the first exercise, gzipped", `${kilobytes(visits[0].sizes.reduce((sum, [, size]) => sum + size, 0))} kB (${parts.join(", ")})`);
report(`Time until the first exercise is usable, median of ${LOADS}`, `${percentile(visits.map(({ time }) => time), 0.5).toFixed(0)} ms`);
for (const [count, slowdown] of [[343, 1], [10_000, 1], [0, 1], ...(IS_QUICK ? [] : [[343, 4], [0, 4]])]) {
  const subject = count > 0 ? `${count.toLocaleString("en")} tests` : "a bare text box and worker";
  const what = `Keystroke to updated page, ${subject}${slowdown > 1 ? `, main thread throttled ${slowdown}x` : ""}`;
  report(what, await withPage((page, tools) => typing(page, tools, count, slowdown)));
}
if (process.platform === "linux" && !IS_QUICK) {
  report("Memory after 1,000 edits and every lesson, three times over", await withPage(memory));
}
await browser.close();
