// Testing from the code: a pasted lab program, the flow graph beside its source, and stepping.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT, browserTest, cell, open, selectCell, settled, share, shownRows, typeRows } from "./harness.js";

const LAB_NEXTDATE = fs.readFileSync(path.join(ROOT, "src/engine/tests/engine/programs/lab-nextdate.c"), "utf8");

/** Replaces all that is in a cell's editor, as a paste does. */
async function pasteProgram(program, source) {
  await program.getByLabel("The program", { exact: true }).fill(source);
  await settled(program.page());
}

/** The source that is underlined in a cell's listing. */
async function underlined(suite) {
  await settled(suite.page());
  return (await suite.locator(".code .mark").allTextContents()).join("");
}

browserTest("a pasted NextDate with a % 4 leap rule is shown an input in 1900", async ({ page, url }) => {
  await open(page, url, "your-own-program/mine");
  const [program, tests] = [cell(page, "mine"), cell(page, "tests")];
  await pasteProgram(program, LAB_NEXTDATE);
  assert.equal(await program.getByLabel("Inputs, one to a line").inputValue(), "dd = 1..31\nmm = 1..12\nyy = 1812..2012");

  await program.getByLabel("Check it against a problem").selectOption("nextdate");
  await program.getByText("It differs from the reference on 2 of the 74,772 valid inputs").waitFor();
  await program.getByText("day = 28, year = 1900, the right answer is 3/1/1900, but the program gives 2/29/1900").waitFor();
  await tests.scrollIntoViewIfNeeded();
  await tests.getByText("1812..2012").first().waitFor();
  await typeRows(tests, [[2, 28, 1900, "3/1/1900"]]);
  await tests.getByText("Test 1 has found a bug").waitFor();

  await pasteProgram(program, LAB_NEXTDATE.replace("yy % 4 == 0", "yy % 4 == 0 && year != 1900"));
  await program.locator(".editor-marks").getByText("Line 19").waitFor();
  await pasteProgram(program, LAB_NEXTDATE.replace("yy % 4 == 0", "yy % 4 == 0 && yy != 1900"));
  await program.getByText("It agrees with the reference on all 74,772 inputs").waitFor();
});

browserTest("an endless loop is a finding, and the page goes on", async ({ page, url }) => {
  await open(page, url, "your-own-program/mine");
  const program = cell(page, "mine");
  await pasteProgram(program, "int wait(int n) {\n    while (n == 7) {}\n    return n;\n}\n");
  await program.locator(".editor-marks").getByText("n = 7").waitFor();
  await pasteProgram(program, "int wait(int n) {\n    return n;\n}\n");
  await program.getByText("No crash on all 100 inputs").waitFor();
});

browserTest("the flow graph and the source select in each other", async ({ page, url }) => {
  await open(page, url, "flow-graphs/every-edge");
  const suite = cell(page, "every-edge");
  const node = (block) => suite.locator(`svg [data-field="_block"][data-tip*="${block}"]`).first();
  await node("z = z * x").click();
  assert.match(await underlined(suite), /^z = z \* x;?count = count - 1;?$/);

  await suite.getByRole("button", { name: /Block 8 starts here/ }).click();
  assert.match(await underlined(suite), /^z = 1 \/ z;?$/);
  assert.equal(await node("z = 1 / z").getAttribute("data-value"), "");

  await typeRows(suite, [[2, -1, 0.5]]);
  assert.equal(await share(suite), 1);
  await selectCell(suite, 0, 0);
  assert.doesNotMatch(await underlined(suite), /count = -y/);
  await selectCell(suite, 1, 0);
  assert.match(await underlined(suite), /count = -y/);

  await suite.getByText("Pick a path").click();
  await suite.getByRole("row", { name: "Start 1 2 4 5 7 9 End" }).click();
  await suite.getByText("That is infeasible").waitFor();
});

browserTest("a test is stepped through to its answer", async ({ page, url }) => {
  await open(page, url, "flow-graphs/every-edge");
  const suite = cell(page, "every-edge");
  await typeRows(suite, [[3, 1, 3]]);
  await selectCell(suite, 1, 0);
  await suite.getByRole("tab", { name: "Step through" }).click();
  const lines = [];
  for (await settled(page); !(await suite.getByText("the run ends: 3").isVisible()); await settled(page)) {
    lines.push(Number((await suite.getByRole("table").getAttribute("aria-label")).match(/\d+/)));
    await suite.getByRole("button", { name: "Next", exact: true }).click();
  }
  assert.deepEqual(lines.filter((line) => line > 3).slice(0, 8), [4, 7, 8, 9, 10, 11, 9, 13]);
  await suite.getByRole("row", { name: "z 3" }).waitFor();
});

browserTest("the playground keeps a suite for each problem", async ({ page, url }) => {
  await open(page, url, "playground");
  const suite = cell(page, "suite");
  const choose = async (problem) => {
    await suite.getByLabel("Problem", { exact: true }).selectOption(problem);
    await settled(page);
  };
  await typeRows(suite, [[3, 4, 5, "Scalene"]]);
  await choose("nextdate");
  await typeRows(suite, [[2, 28, 1900, "3/1/1900"]]);
  assert.deepEqual(await shownRows(suite), [["2", "28", "1900", "3/1/1900"]]);
  await choose("triangle");
  assert.deepEqual(await shownRows(suite), [["3", "4", "5", "Scalene"]]);
});
