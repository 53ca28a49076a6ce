// The grid feels like a spreadsheet, and the panel around it updates without disturbing it.

import assert from "node:assert/strict";
import { browserTest, cell, gridCell, open, paste, pasteRows, selectCell, settled, share, shownRows, typeRows } from "./harness.js";
import { ALL_PAIRS, smallCourse } from "./small-course.js";

function gridTest(name, body, options = {}) {
  const withGrid = async ({ page, url }) => {
    await open(page, url, "first");
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      await settled(page);
    };
    await body({ page, pairs: cell(page, "pairs"), press });
  };
  browserTest(name, withGrid, { course: smallCourse, ...options });
}

gridTest("an exercise is finished by keyboard alone, with completions", async ({ page, pairs, press }) => {
  while (!(await page.evaluate(() => document.activeElement.matches(".grid input")))) await press("Tab");
  for (const [colour, size, shape] of ALL_PAIRS) {
    await press(colour[0], "Tab", size[0], "Tab", shape[0], "Enter");
  }
  assert.deepEqual(await shownRows(pairs), ALL_PAIRS);
  assert.equal(await share(pairs), 1);
  await page.locator("#announcer", { hasText: "12 of 12" }).waitFor({ state: "attached" });
  await press("Tab");
  assert.equal(await page.locator(".grid input:focus").count(), 0, "Tab leaves from the blank row");
});

gridTest("each keystroke is scored, and Escape takes the edit back", async ({ page, pairs, press }) => {
  await typeRows(pairs, ALL_PAIRS);
  await press("ArrowUp", "F2", "x");
  assert.equal(await share(pairs), 0.75);
  assert.equal(await pairs.locator(".flagged").innerText(), "greenx");
  await press("ArrowLeft", "y");
  assert.equal(await page.locator(".grid input").inputValue(), "greenyx", "the caret outlasts an update");
  await press("Escape");
  assert.deepEqual(await shownRows(pairs), ALL_PAIRS);
});

gridTest("a block is copied, pasted, cut, undone and redone", async ({ pairs, press }) => {
  await pasteRows(pairs, ALL_PAIRS.slice(0, 2));
  await press("Control+Home", "Shift+ArrowDown", "Shift+ArrowRight", "Control+c", "Control+End", "Home", "Control+v");
  const grown = [...ALL_PAIRS.slice(0, 2), ["red", "small", ""], ["red", "large", ""]];
  assert.deepEqual(await shownRows(pairs), grown);
  await press("Shift+Space", "Control+x");
  assert.deepEqual(await shownRows(pairs), grown.slice(0, 2));
  await press("Control+z");
  assert.deepEqual(await shownRows(pairs), grown);
  await press("Control+z", "Control+z");
  assert.deepEqual(await shownRows(pairs), []);
  await press("Control+Shift+z");
  assert.deepEqual(await shownRows(pairs), grown.slice(0, 2));
});

gridTest("a range is dragged over and filled down", async ({ page, pairs, press }) => {
  await pasteRows(pairs, ALL_PAIRS);
  await gridCell(pairs, 0, 1).hover();
  await page.mouse.down();
  await gridCell(pairs, 3, 2).hover();
  await page.mouse.up();
  await press("Control+d");
  assert.deepEqual(await shownRows(pairs), ALL_PAIRS.map(([colour]) => [colour, "small", "round"]));
});

gridTest("a pasted table with a header is imported, and that is undone", async ({ page, pairs }) => {
  await selectCell(pairs, 0, 0);
  await paste(page, ["Shape,Colour,Size", ...ALL_PAIRS.map(([colour, size, shape]) => [shape, colour, size])].join("\n"));
  await pairs.getByRole("button", { name: /^(Add|Replace|Use)/ }).first().click();
  assert.equal(await share(pairs), 1);
  await pairs.getByRole("button", { name: "Undo" }).click();
  assert.equal(await share(pairs), 0);
});

gridTest("of 10,000 rows, only those in view are drawn", async ({ pairs, press }) => {
  await pasteRows(pairs, Array.from({ length: 10_000 }, (_, row) => ALL_PAIRS[row % 4]));
  await press("Control+End", "ArrowUp", "r", "Enter");
  await gridCell(pairs, 9999, 2).getByText("round").waitFor();
  assert.equal(await pairs.getByRole("grid").getAttribute("aria-rowcount"), "10002");
  assert.ok((await shownRows(pairs)).length < 40);
});

browserTest("an update redraws only what changed, and open hints stay open", async ({ page, url }) => {
  await open(page, url, "boundary-values");
  const suite = cell(page, "triangle");
  const hint = suite.locator(".hint").nth(2);
  await hint.getByRole("button", { name: /^Hint/ }).click();
  const step = await hint.locator("li").innerText();
  await suite.locator(".details").first().evaluate((statement) => {
    window.changes = 0;
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(() => (window.changes += 1)).observe(statement, everything);
  });
  const before = await share(suite);
  await typeRows(suite, [[1, 100, 100, "Isosceles"]]);
  assert.ok((await share(suite)) > before);
  assert.deepEqual(await suite.locator(".hint li").allInnerTexts(), [step]);
  assert.equal(await page.evaluate(() => window.changes), 0);
});

browserTest("a wrong row's reason stays under the grid after Enter", async ({ page, url }) => {
  await open(page, url, "first-tests");
  await typeRows(cell(page, "catch"), [[3, 4, 9, "Scalene"]]);
  assert.match(await cell(page, "catch").locator(".grid-note").innerText(), /^Row 2: That isn't the right output/);
});

gridTest("the grid works by touch",
  async ({ page, pairs }) => {
    for (const [column, word] of ALL_PAIRS[0].entries()) {
      await gridCell(pairs, 0, column).tap({ force: true });
      await page.keyboard.insertText(word[0]);
      await pairs.getByRole("option", { name: word }).tap();
    }
    assert.equal(await share(pairs), 0.25);
    await pairs.getByRole("button", { name: "Delete row" }).tap();
    assert.deepEqual(await shownRows(pairs), []);
  },
  { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } },
);
