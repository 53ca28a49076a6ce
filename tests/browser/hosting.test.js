// The ways in which a course is delivered: a static site, one file, and `serve`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { EDGEBOOK, browserTest, cachedForOffline, cell, edgebook, folder, open, pasteRows, settled, share } from "./harness.js";
import { ALL_PAIRS, SUM, smallCourse } from "./small-course.js";

const options = { course: smallCourse };

browserTest("after one visit to the home page, every lesson works offline", async ({ page, context, url, stopServer }) => {
  await open(page, url);
  await cachedForOffline(page);
  stopServer();
  const later = await context.newPage();
  await open(later, url, "first");
  await pasteRows(cell(later, "pairs"), ALL_PAIRS);
  assert.equal(await share(cell(later, "pairs")), 1);
}, options);

browserTest("the full worker is fetched only when a cell needs it", async ({ page, url }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, url, "second");
  assert.doesNotMatch(fetched.join(), /full-/);
  await open(page, url, "first");
  assert.match(fetched.join(), /full-\w+\.wasm/);
}, { ...options, serviceWorkers: "block" });

browserTest("the first lesson runs in the starter, until a tab needs the full worker", async ({ page, url }) => {
  const fetched = new Set(["index.html"]);
  page.on("request", (request) => request.url().includes("/assets/") && fetched.add(request.url().slice(url.length)));
  await open(page, url, "first-tests");
  await pasteRows(cell(page, "catch"), [[1, 1, 5, "NotATriangle"]]);
  assert.equal(await share(cell(page, "catch")), 1);
  assert.doesNotMatch([...fetched].join(), /full-/);
  await cell(page, "all-six").getByRole("tab", { name: "Faults found" }).click();
  await cell(page, "all-six").getByRole("group", { name: /Faults found as/ }).waitFor();
  assert.match([...fetched].join(), /full-\w+\.wasm/);
  assert.deepEqual(await page.locator(".cell-failure").allInnerTexts(), []);
}, { serviceWorkers: "block" });

browserTest("the first lesson works while the others can't be fetched, and says so", async ({ page, url, errors }) => {
  await page.route("**/book-*", (route) => route.abort());
  await open(page, url, "first-tests");
  await page.getByText("The other lessons couldn't be loaded").waitFor();
  await pasteRows(cell(page, "catch"), [[1, 1, 5, "NotATriangle"]]);
  assert.equal(await share(cell(page, "catch")), 1);
  await page.unroute("**/book-*");
  await page.getByRole("link", { name: /^Next/ }).click();
  await page.getByRole("heading", { level: 1, name: /Faults/i }).waitFor();
  errors.length = 0;
}, { serviceWorkers: "block" });

browserTest("one HTML file works from file://, and keeps work", async ({ page }) => {
  const file = path.join(folder(), "course.html");
  edgebook("build", smallCourse(), "--single-file", "--out", file);
  await open(page, pathToFileURL(file), "first");
  await pasteRows(cell(page, "pairs"), ALL_PAIRS);
  await page.reload();
  assert.equal(await share(cell(page, "pairs")), 1);
}, options);

browserTest("a lesson's markup stays text, and the page's policy refuses inline script", async ({ page, url, errors }) => {
  await open(page, url, "first");
  assert.match(await page.locator("main").innerText(), /<img src=x> <b>bold<\/b>/);
  assert.equal(await page.locator("main .prose :is(img, b, a)").count(), 0);
  await page.evaluate(() => document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })));
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.match(errors.splice(0).join(), /Content Security Policy/);
}, { course: () => smallCourse({ first: "Raw <img src=x> <b>bold</b> [link](javascript:void(0)) ![picture](x.png)" }) });

browserTest("serve reloads the page on an edit, shows a mistake, and serves nothing else", async ({ page }) => {
  const course = smallCourse({ first: `Before.\n\n${SUM}` });
  const server = spawn(EDGEBOOK, ["serve", course, "--port", "0"]);
  try {
    const [url] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
    await open(page, url, "first");
    await cell(page, "sum").getByRole("textbox").fill("4");
    await settled(page);
    const rewrite = (text) => fs.writeFileSync(path.join(course, "lessons/first.md"), `# First\n\n${text}`);
    rewrite(SUM.replace('id = "sum"', 'id = "sum'));
    await page.getByText(/lessons\/first\.md/).waitFor();
    rewrite(`After.\n\n${SUM}`);
    await page.getByText("After.").waitFor();
    assert.equal(await share(cell(page, "sum")), 1);
    assert.equal((await fetch(`${url}course.toml`)).status, 404);
    await page.close();
  } finally {
    server.kill();
  }
}, options);
