// How a table looks when it is long or narrow.

import assert from "node:assert/strict";
import { browserTest, cell, open, settled } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 900 } };

async function checklist(page, url) {
  await open(page, url, "boundary-values/triangle");
  const suite = cell(page, "triangle");
  await suite.getByRole("tab", { name: "Checklist" }).click();
  await settled(page);
  return suite.locator(".table-scroll:has(button.link)");
}

browserTest(
  "a table is shaded at its foot until it is scrolled to the end",
  async ({ page, url }) => {
    const table = await checklist(page, url);
    const foot = async (scrollTop) => {
      await table.evaluate((box, top) => box.scrollTo(0, top), scrollTop);
      await table.scrollIntoViewIfNeeded();
      const { x, y, height } = await table.boundingBox();
      const clip = { x: Math.ceil(x), y: Math.floor(y + height) - 4, width: 1, height: 1 };
      return page.screenshot({ clip, style: "table { visibility: hidden }" });
    };
    assert.notDeepEqual(await foot(0), await foot(10_000));
  },
  PHONE,
);

browserTest(
  "a clickable cell that wraps starts level with its neighbour",
  async ({ page, url }) => {
    const row = (await checklist(page, url)).locator("tbody tr").nth(1);
    const [first, second] = await row.evaluate(({ cells }) =>
      [cells[0].firstElementChild, cells[1]].map((text) => {
        const range = document.createRange();
        range.selectNodeContents(text);
        return [...range.getClientRects()].map((line) => line.top);
      }),
    );
    assert.ok(first.at(-1) > first[0]);
    assert.ok(Math.abs(first[0] - second[0]) < 2, `${first} against ${second}`);
  },
  PHONE,
);
