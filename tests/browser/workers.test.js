// A worker that dies or takes long affects only its own cell.

import assert from "node:assert/strict";
import { browserTest, cell, open, pasteRows, selectBlankRow, share, shownRows } from "./harness.js";
import { ALL_PAIRS, smallCourse } from "./small-course.js";

/** Makes the running workers trap, or spin, when they are next asked about the grid's cell. */
function spoilWorkers(page, how) {
  const spoil = (how) => {
    /* global wasm_bindgen */
    const { answer } = wasm_bindgen;
    wasm_bindgen.answer = (request) => {
      if (!new TextDecoder().decode(request).includes("combinations\x05pairs")) return answer(request);
      if (how === "trap") throw new WebAssembly.RuntimeError("unreachable");
      // The first kind of reply, a text of nine bytes, and a share of 0.
      postMessage(new Uint8Array([0, 9, ...new TextEncoder().encode("Surveying"), ...Array(8).fill(0)]));
      for (;;);
    };
  };
  return Promise.all(page.workers().map((worker) => worker.evaluate(spoil, how)));
}

browserTest("a dead worker shows a message, and the work is still there", async ({ page, url }) => {
  await open(page, url, "first");
  const pairs = cell(page, "pairs");
  await selectBlankRow(pairs);
  await share(pairs);
  await spoilWorkers(page, "trap");
  await pasteRows(pairs, ALL_PAIRS);
  assert.match(await pairs.getByRole("alert").innerText(), /The engine stopped.*unreachable/);
  assert.deepEqual(await shownRows(pairs), ALL_PAIRS);
  await pairs.getByRole("button", { name: "Try again" }).click();
  assert.equal(await share(pairs), 1);
}, { course: smallCourse });

browserTest("a long job shows progress, holds up no other cell, and is cancelled", async ({ page, url }) => {
  await open(page, url, "first");
  const pairs = cell(page, "pairs");
  await spoilWorkers(page, "spin");
  await pairs.getByRole("tab", { name: "Missing" }).click();
  await pairs.getByText("Surveying").waitFor();
  await cell(page, "sum").getByRole("textbox").fill("4");
  await cell(page, "sum").and(page.locator('[data-share="1"]')).waitFor();
  await pairs.getByRole("button", { name: "Cancel" }).click();
  assert.match(await pairs.getByRole("alert").innerText(), /Stopped/);
  await pasteRows(pairs, ALL_PAIRS);
  assert.equal(await share(pairs), 1);
}, { course: smallCourse });
