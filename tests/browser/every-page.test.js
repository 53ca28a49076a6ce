// Every page of the built-in course opens, fits a phone, and passes axe-core, light and dark.

import assert from "node:assert/strict";
import axe from "axe-core";
import { browserTest, open, settled } from "./harness.js";

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
/** PAGES narrows the test to the pages whose address matches. */
const WANTED = new RegExp(process.env.PAGES ?? "");

async function violations(page, options) {
  const { violations } = await page.evaluate((options) => window.axe.run({ resultTypes: ["violations"], ...options }), options);
  return violations.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`);
}

async function faults(page) {
  const found = await page.locator(".cell-failure, .failure").allInnerTexts();
  found.push(...(await violations(page, { runOnly: RULES })));
  await page.emulateMedia({ colorScheme: "dark" });
  found.push(...(await violations(page, { runOnly: ["color-contrast"] })));
  await page.emulateMedia({ colorScheme: "light" });
  for (const width of [360, 768, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) found.push(`scrolls sideways at ${width}`);
  }
  return found;
}

browserTest("every page opens, fits and is accessible", async ({ page, url }) => {
  await open(page, url);
  await page.evaluate(axe.source);
  const routes = await page.locator(".entries a").evaluateAll((links) => links.map((link) => link.hash.slice(2)));
  assert.ok(routes.length > 10);
  const found = [];
  for (const route of ["", "~work", ...routes].filter((route) => WANTED.test(route))) {
    await open(page, url, route);
    found.push(...(await faults(page)).map((fault) => `#/${route}: ${fault}`));
  }
  assert.deepEqual(found, []);
}, { reducedMotion: "reduce", serviceWorkers: "block" });

browserTest("the dialogs and a learner's notebook are accessible", async ({ page, url }) => {
  await open(page, url, "~work");
  await page.evaluate(axe.source);
  const steps = ["Contents", "Close", "Keyboard shortcuts", "Close", "New notebook", "Add text or a cell", /^number /];
  for (const name of steps) {
    await page.getByRole("button", { name }).click();
    await settled(page);
    assert.deepEqual(await faults(page), [], `after ${name}`);
  }
}, { reducedMotion: "reduce", serviceWorkers: "block" });
