// Bringing a student's file into a suite, and taking the suite out again.

import assert from "node:assert/strict";
import { browserTest, cell, download, open, settled, shownRows } from "./harness.js";

const LAB_REPORT = "Lab 2\r\n\r\nID;Side C;Side B;first;Result;Pass?\r\nT1;5;4;3;scalene triangle;yes\r\nT2;3;2;2;2;yes\r\n";
const ROWS = [["3", "4", "5", "Scalene"], ["2", "2", "3", "Isosceles"]];

async function upload(suite, file) {
  await suite.locator("input[type=file]").setInputFiles(file);
  await suite.getByText(`Tests in ${file.name}`).waitFor();
}

async function take(suite) {
  await suite.getByRole("button", { name: /Use these tests|Replace my tests/ }).click();
  await settled(suite.page());
}

async function downloaded(suite, label) {
  await suite.getByText("Download", { exact: true }).first().click();
  return download(suite.getByRole("button", { name: label, exact: true }));
}

browserTest("a file is previewed, remapped once, and comes back from every format", async ({ page, url }) => {
  await open(page, url, "boundary-values");
  const suite = cell(page, "triangle");
  await upload(suite, { name: "lab.csv", mimeType: "text/csv", buffer: Buffer.from(`\ufeff${LAB_REPORT}`, "utf16le") });
  await suite.getByLabel("Column for a", { exact: true }).selectOption("4: first");
  await suite.getByLabel("what does “2” mean?").selectOption("Isosceles");
  await settled(page);
  await take(suite);
  assert.deepEqual(await shownRows(suite), ROWS);

  for (const format of ["CSV", "Excel", "Markdown"]) {
    await upload(suite, await downloaded(suite, format));
    await take(suite);
    assert.deepEqual(await shownRows(suite), ROWS);
  }
  assert.match((await downloaded(suite, "pytest tests")).buffer.toString(), /assert triangle\(3, 4, 5\) == /);
});
