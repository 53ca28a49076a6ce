// Testing from a specification: a decision table, a covering array and a chart, worked in the page.

import assert from "node:assert/strict";
import { browserTest, cell, open, pasteRows, settled, share, shownRows, typeRows } from "./harness.js";

const TWENTY_TWO_RULES = [
  ...["1-27", "28", "29"].map((day) => ["short", day, "-", "next day"]),
  ["short", "30", "-", "next month"],
  ["short", "31", "-", "InvalidDate"],
  ...["1-27", "28", "29", "30"].map((day) => ["long", day, "-", "next day"]),
  ["long", "31", "-", "next month"],
  ...["1-27", "28", "29", "30"].map((day) => ["December", day, "-", "next day"]),
  ["December", "31", "-", "next year"],
  ["February", "1-27", "-", "next day"],
  ["February", "28", "leap", "next day"],
  ["February", "28", "common", "next month"],
  ["February", "29", "leap", "next month"],
  ["February", "29", "common", "InvalidDate"],
  ["February", "30", "-", "InvalidDate"],
  ["February", "31", "-", "InvalidDate"],
];

browserTest("NextDate's decision table is built, merged and scored", async ({ page, url }) => {
  await open(page, url, "decision-tables/nextdate");
  const table = cell(page, "nextdate");
  assert.equal(await share(table), 0);

  await typeRows(table, [["February", "28", "-", "next month"]]);
  await table.getByText("Rule 1: no one action fits all its inputs").waitFor();
  await page.keyboard.press("ArrowUp");
  await typeOver(page, TWENTY_TWO_RULES[0]);
  await typeRows(table, TWENTY_TWO_RULES.slice(1, 5));
  assert.equal(await share(table), 0.2);
  await pasteRows(table, TWENTY_TWO_RULES.slice(5));
  await table.getByText("13 rules are enough").waitFor();
  assert.equal(await share(table), 0.8);

  await table.getByText("Merge", { exact: true }).click();
  await table.getByText("Rules that differ in day").click();
  await table.getByText("Decision table of 13 rules").waitFor();
  assert.equal(await share(table), 1);
  assert.deepEqual((await shownRows(table))[0], ["short", "1-27, 28, 29", "-", "next day"]);

  await page.reload();
  await settled(page);
  assert.equal(await share(table), 1);
});

browserTest("the telephone switch shows 30 and 54 of 54 pairs", async ({ page, url }) => {
  await open(page, url, "combinatorial-design/defaults");
  const explorer = cell(page, "defaults");
  await explorer.getByText("30 of 54").waitFor();
  await explorer.getByLabel("Plan", { exact: true }).selectOption("Covering array");
  await explorer.getByText("54 of 54").waitFor();
});

browserTest("a click on a Karnaugh-Veitch chart changes its minimal expression", async ({ page, url }) => {
  await open(page, url, "karnaugh-charts/review");
  const chart = cell(page, "review");
  await chart.getByText("LA + LN + AN", { exact: true }).waitFor();
  await chart.locator('[data-tip="L = 1, A = 0, N = 0: 0"]').click();
  await chart.getByText("L + AN", { exact: true }).waitFor();
});

/** Replaces the row that the grid's selection is in, from its first cell. */
async function typeOver(page, row) {
  await page.keyboard.press("Home");
  for (const [column, text] of row.entries()) {
    await page.keyboard.type(text);
    await page.keyboard.press(column + 1 < row.length ? "Tab" : "Enter");
  }
}
