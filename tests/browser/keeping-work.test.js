// A learner's work is never lost.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { browserTest, buildSite, cachedForOffline, cell, download, folder, open, pasteRows, settled, share, shownRows } from "./harness.js";
import { chromiumOptions } from "./launch.js";
import { ALL_PAIRS, SUM, WHY, smallCourse } from "./small-course.js";

const options = { course: smallCourse };
const answer = (page) => cell(page, "why").getByRole("textbox");

async function write(page, text) {
  await answer(page).fill(text);
  await settled(page);
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

async function keptWork(page, url) {
  await open(page, url, "~work");
  return page.locator(".kept textarea").evaluateAll((areas) => areas.map((area) => area.value).join());
}

browserTest("two tabs follow each other's edits", async ({ page, context, url }) => {
  const other = await context.newPage();
  await Promise.all([open(page, url, "first"), open(other, url, "first")]);
  await write(page, "from the first tab");
  await pasteRows(cell(other, "pairs"), ALL_PAIRS);
  await cell(page, "pairs").and(page.locator('[data-share="1"]')).waitFor();
  assert.equal(await answer(other).inputValue(), "from the first tab");
}, options);

browserTest("a tab that missed a newer edit doesn't overwrite it, and keeps its own", async ({ page, context, url }) => {
  const deaf = await context.newPage();
  await deaf.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  await Promise.all([open(page, url, "first"), open(deaf, url, "first")]);
  await write(page, "newer work");
  await write(deaf, "work on a stale page");
  await deaf.getByText("Another tab changed this first").waitFor();
  await reload(page);
  assert.equal(await answer(page).inputValue(), "newer work");
  assert.match(await keptWork(page, url), /work on a stale page/);
}, options);

browserTest("closing the tab after a keystroke loses at most that keystroke", async ({ page, context, url }) => {
  await open(page, url, "first");
  await write(page, "finished");
  await page.keyboard.type("!");
  await page.close();
  const next = await context.newPage();
  await open(next, url, "first");
  assert.match(await answer(next).inputValue(), /^finished!?$/);
}, options);

browserTest("killing the browser after a keystroke loses at most that keystroke", async ({ url }) => {
  const profile = folder();
  const start = async () => {
    const context = await chromium.launchPersistentContext(profile, chromiumOptions());
    await open(context.pages()[0], url, "first");
    return context;
  };
  const doomed = await start();
  const { processInfo } = await (await doomed.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  await write(doomed.pages()[0], "finished");
  await doomed.pages()[0].keyboard.type("!");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await doomed.waitForEvent("close");
  const next = await start();
  const text = await answer(next.pages()[0]).inputValue();
  await next.close();
  assert.match(text, /^finished!?$/);
}, options);

const storageFaults = {
  full: (tools, origin) => tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 }),
  blocked: (tools) =>
    tools.send("Page.addScriptToEvaluateOnNewDocument", {
      source: "indexedDB.open = () => { throw new DOMException('denied', 'SecurityError'); }",
    }),
};
for (const [fault, cause] of Object.entries(storageFaults)) {
  browserTest(`with storage ${fault} the page works, says so and offers a download`, async ({ page, context, url }) => {
    const tools = await context.newCDPSession(page);
    await tools.send("Page.enable");
    await cause(tools, new URL(url).origin);
    await open(page, url, "first");
    await pasteRows(cell(page, "pairs"), ALL_PAIRS);
    assert.equal(await share(cell(page, "pairs")), 1);
    assert.equal(await page.locator("#saved-state").innerText(), "Not saving");
    assert.match(await page.locator(".banner").innerText(), new RegExp(`storage is ${fault}`));
    const backup = await download(page.getByRole("button", { name: "Download my work" }));
    assert.deepEqual(Object.values(JSON.parse(backup.buffer).cells["first/pairs"]), [ALL_PAIRS]);
  }, { ...options, serviceWorkers: "block" });
}

browserTest("persistence is requested, and evicted work is reported and written again", async ({ page, context, url }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  await open(page, url, "first");
  await write(page, "before the eviction");
  assert.equal(await page.evaluate(() => window.askedToPersist), true);
  const tools = await context.newCDPSession(page);
  await tools.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "indexeddb" });
  await page.getByText("has erased its storage").waitFor();
  await pasteRows(cell(page, "pairs"), ALL_PAIRS);
  await page.locator("#saved-state[data-state=saved]").waitFor();
  await reload(page);
  assert.equal(await answer(page).inputValue(), "before the eviction");
}, options);

browserTest("a republished course arrives on the next load, and work on changed and removed cells is kept", async ({ page, url, site, stopServer }) => {
  await open(page, url, "first");
  await pasteRows(cell(page, "pairs"), ALL_PAIRS);
  await write(page, "my reasons");
  await cachedForOffline(page);

  fs.rmSync(site, { recursive: true });
  buildSite(smallCourse({ first: `The new edition.\n\n${WHY.replace("Why?", "Why not?")}\n${SUM}` }), site);
  await page.addInitScript(() => navigator.serviceWorker.addEventListener("controllerchange", () => (window.isUpdated = true)));
  await reload(page);
  assert.match(await cell(page, "why").innerText(), /Why not\?/);
  assert.equal(await answer(page).inputValue(), "my reasons");

  await page.waitForFunction(() => window.isUpdated);
  stopServer();
  await reload(page);
  await page.getByText("The new edition.").waitFor();
  assert.match(await keptWork(page, url), /green\tlarge\tround/);
}, options);

function twoSites() {
  const site = folder();
  for (const name of ["one", "two"]) buildSite(smallCourse({ first: `Site ${name}.\n\n${WHY}` }), path.join(site, name));
  return site;
}

browserTest("two courses on one origin share neither work nor caches, even with the same id", async ({ page, url, stopServer }) => {
  for (const name of ["one", "two"]) {
    await open(page, `${url}${name}/`, "first");
    assert.equal(await answer(page).inputValue(), "");
    await write(page, name);
    await cachedForOffline(page);
  }
  stopServer();
  for (const name of ["one", "two"]) {
    await open(page, `${url}${name}/`, "first");
    await page.getByText(`Site ${name}.`).waitFor();
    assert.equal(await answer(page).inputValue(), name);
  }
}, { site: twoSites });

browserTest("a backup brings erased work back, and restoring is undone", async ({ page, url }) => {
  await open(page, url, "first");
  await pasteRows(cell(page, "pairs"), ALL_PAIRS);
  await open(page, url, "~work");
  const backup = await download(page.getByRole("button", { name: "Download a backup" }));
  page.once("dialog", (question) => question.accept());
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Erase everything" }).click()]);
  const rowsNow = async () => {
    await open(page, url, "first");
    const rows = await shownRows(cell(page, "pairs"));
    await open(page, url, "~work");
    return rows;
  };
  assert.deepEqual(await rowsNow(), []);

  await page.getByLabel("Restore a backup").setInputFiles(backup);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.deepEqual(await rowsNow(), []);
  await page.getByLabel("Restore a backup").setInputFiles(backup);
  await page.getByText("The backup is restored.").waitFor();
  await open(page, url);
  await page.getByText("1 of 3 exercises done").waitFor();
  assert.deepEqual(await rowsNow(), ALL_PAIRS);
}, options);

browserTest("resetting and generating are undone", async ({ page, url }) => {
  await open(page, url, "first");
  const pairs = cell(page, "pairs");
  await pasteRows(pairs, ALL_PAIRS.slice(0, 1));
  const generate = async () => {
    await pairs.getByText("Generate").click();
    await pairs.locator(".menu-items button").first().click();
  };
  for (const change of [() => pairs.getByRole("button", { name: "Start again" }).click(), generate]) {
    await change();
    await settled(page);
    assert.notDeepEqual(await shownRows(pairs), ALL_PAIRS.slice(0, 1));
    await pairs.getByRole("button", { name: "Undo" }).click();
    assert.deepEqual(await shownRows(pairs), ALL_PAIRS.slice(0, 1));
  }
}, options);

for (const [text, reason] of [['{"version":1,"wo', /is damaged/], ['{"version":2,"ideas":[]}', /newer version/]]) {
  browserTest(`a record that is ${text} is kept and reported`, async ({ page, url }) => {
    await open(page, url, "first");
    await page.evaluate(async (text) => {
      const request = indexedDB.open((await indexedDB.databases())[0].name);
      await new Promise((resolve) => (request.onsuccess = resolve));
      const transaction = request.result.transaction("records", "readwrite");
      transaction.objectStore("records").put({ revision: 1, text }, "work:first/why");
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, text);
    await reload(page);
    await page.getByText("Some saved work couldn't be read").waitFor();
    await write(page, "new work");
    await reload(page);
    assert.equal(await answer(page).inputValue(), "new work");
    assert.equal(await keptWork(page, url), text);
    assert.match(await page.locator(".kept").textContent(), reason);
  }, options);
}
