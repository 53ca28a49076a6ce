// Drawing, repairing and testing state machines.

import assert from "node:assert/strict";
import { browserTest, cell, download, open, selectCell, settled, share, typeRows } from "./harness.js";

async function press(within, name) {
  await within.getByRole("button", { name, exact: true }).click();
  await settled(within.page());
}

browserTest("a bad graph is repaired, and then tested to 100%", async ({ page, url }) => {
  await open(page, url, "state-graphs");
  const [gate, tests] = [cell(page, "gate"), cell(page, "gate-tests")];
  assert.equal(await share(gate), 0);
  await gate.getByText("Shut has more than one transition on car.").waitFor();

  const text = gate.locator("textarea");
  await text.fill((await text.inputValue()).replace("Shut -> Up : car / raise\n", ""));
  await settled(page);
  await press(gate, "Edit as a table");
  await selectCell(gate, 1, 1);
  await page.keyboard.type("Up / return");
  await page.keyboard.press("Enter");
  const withSpare = await share(gate);
  assert.ok(withSpare > 0.5 && withSpare < 1, `${withSpare}`);
  await gate.getByText("No sequence reaches Spare.").waitFor();

  await press(gate, "Edit as text");
  await text.fill((await text.inputValue()).replace(", Spare", "").replace(/^Spare.*$/m, ""));
  assert.equal(await share(gate), 1);

  assert.equal(await share(tests), 0.25);
  await typeRows(tests, [["car ticket ticket car", "alarm raise raise lower"]]);
  assert.equal(await share(tests), 0.25);
  await selectCell(tests, 1, 1);
  await page.keyboard.type("alarm raise return lower");
  await page.keyboard.press("Enter");
  assert.equal(await share(tests), 1);

  await page.reload();
  assert.deepEqual([await share(gate), await share(tests)], [1, 1]);
});

browserTest("a statechart is stepped through", async ({ page, url }) => {
  await open(page, url, "statecharts");
  const lift = cell(page, "lift");
  for (const input of ["up", "stop", "resume"]) await press(lift, input);
  const outputs = await lift.getByRole("table", { name: "Steps" }).locator("tbody tr > :nth-child(3)").allInnerTexts();
  assert.deepEqual(outputs, ["raise", "brake+alarm", "quiet+raise"]);
});

browserTest("a large machine is opened, read state by state, and saved", async ({ page, url }) => {
  const edges = Array.from({ length: 57 * 12 }, (_, cell) => {
    const [state, input] = [Math.floor(cell / 12), cell % 12];
    return `s${state} -> s${input < 3 ? (state * 3 + input + 1) % 57 : state} [label="in${input}/<b>${(state + input) % 5}"];`;
  });
  await open(page, url, "equivalent-states");
  const own = cell(page, "own");
  const buffer = Buffer.from(`digraph { ${edges.join("\n")} }`);
  await own.locator("input[type=file]").setInputFiles({ name: "large.dot", mimeType: "text/plain", buffer });
  await own.locator('[data-field="_state"][data-value="s20"]').click();
  const leaving = own.getByRole("table", { name: "The transitions from s20" });
  await leaving.getByText("<b>0").first().waitFor();
  assert.equal(await leaving.locator("tbody tr").count(), 12);

  await own.getByText("Download", { exact: true }).first().click();
  const saved = await download(own.getByText("DOT", { exact: true }));
  assert.equal(saved.buffer.toString().match(/->/g).length, 57 * 12 + 1);
});
