// Contents, progress, search, links into a lesson, and the keys that turn pages.

import assert from "node:assert/strict";
import { browserTest, cell, download, open, pasteRows, settled } from "./harness.js";
import { ALL_PAIRS, smallCourse } from "./small-course.js";

const options = { course: smallCourse };
const isInView = (target) => target.evaluate((element) => {
  const { top } = element.getBoundingClientRect();
  return top > 0 && top < innerHeight / 2;
});

browserTest("the home page shows progress and continues where the learner left off", async ({ page, url }) => {
  await open(page, url);
  await page.getByRole("link", { name: "Start: First" }).click();
  await page.getByRole("link", { name: "Next Second" }).click();
  await page.getByRole("heading", { name: "Second" }).waitFor();
  await cell(page, "sum").getByRole("textbox").fill("4");
  await settled(page);
  await open(page, url);
  await page.reload();
  await page.getByRole("link", { name: "Continue: Second" }).waitFor();
  assert.match(await page.locator(".overall").innerText(), /1 of 3 exercises done/);
  assert.equal(await page.locator(".entries a:has(.full) .entry-title").innerText(), "Second");
}, options);

browserTest("search leads to the heading, and a cell's link to the cell", async ({ page, url }) => {
  await open(page, url);
  await page.keyboard.press("Control+k");
  await page.getByRole("searchbox").fill("ZEBRA");
  await page.getByText("A zebra lives here").waitFor();
  await page.keyboard.press("Enter");
  await page.locator("h2:focus", { hasText: "Far down" }).waitFor();
  assert.ok(await isInView(page.locator("h2:focus")));

  await cell(page, "sum").getByRole("link", { name: "Link to this cell" }).click();
  assert.ok(page.url().endsWith("#/second/sum"));
  await page.reload();
  await settled(page);
  assert.ok(await isInView(cell(page, "sum")));
}, options);

browserTest("shortcuts are listed and turn pages", async ({ page, url }) => {
  await open(page, url, "first");
  await page.keyboard.press("Control+/");
  await page.getByRole("dialog").getByText("Next lesson").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+.");
  await page.locator("h1:focus", { hasText: "Second" }).waitFor();
  assert.equal(await page.title(), "Second · Small course");
}, options);

browserTest("a chart is read by keyboard and as a table, and downloads as SVG and CSV", async ({ page, url }) => {
  await open(page, url, "first");
  const figure = cell(page, "pairs").locator(".figure");
  await figure.locator(".viewport").press("ArrowRight");
  assert.match(await page.locator(".tip").innerText(), /red/);
  await figure.getByRole("button", { name: "Table" }).click();
  const header = await figure.locator("th").last().innerText();
  assert.match(String((await download(figure.getByRole("button", { name: "Download SVG" }))).buffer), /^<svg[^>]*xmlns=/);
  assert.ok(String((await download(figure.getByRole("button", { name: "Download CSV" }))).buffer).includes(header));
}, options);

browserTest("a printed lesson holds every row and the learner's notes", async ({ page, url }) => {
  await open(page, url, "first");
  await pasteRows(cell(page, "pairs"), Array(25).fill(ALL_PAIRS).flat());
  await page.getByLabel("Your notes on this lesson").fill("Remember this.");
  await settled(page);
  await page.reload();
  await settled(page);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator("[data-row]:visible").count(), 101);
  assert.equal(await page.locator("#notes:visible").inputValue(), "Remember this.");
  assert.ok(await page.locator(".top-bar").isHidden());
}, options);

browserTest("a glossary link shows its definition, and Back returns to the same place", async ({ page, url }) => {
  await open(page, url, "faults-and-failures");
  const link = page.locator('.prose a[href^="#/glossary/"]').last();
  await link.scrollIntoViewIfNeeded();
  await page.waitForTimeout(300);
  await link.hover();
  const [{ y }, definition] = [await link.boundingBox(), await page.locator(".tip").innerText()];
  await link.click();
  assert.ok((await page.locator(":focus + p").innerText()).startsWith(definition.slice(0, 20)));
  await page.goBack();
  await link.waitFor();
  await settled(page);
  assert.ok(Math.abs((await link.boundingBox()).y - y) < 5);
});
