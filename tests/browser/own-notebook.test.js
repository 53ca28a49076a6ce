// Learners make notebooks of their own.

import assert from "node:assert/strict";
import { browserTest, cell, download, open, share } from "./harness.js";
import { SUM, WHY, smallCourse } from "./small-course.js";

const options = { course: smallCourse };
const markdown = async (page) => String((await download(page.getByRole("button", { name: "Save as Markdown" }))).buffer);
const section = (page, index) => page.locator(".section").nth(index);

browserTest("sections are added, edited, duplicated, moved and deleted", async ({ page, url }) => {
  await open(page, url, "~work");
  await page.getByRole("button", { name: "New notebook" }).click();
  await page.getByLabel("Title").fill("Mine");
  for (const [kind, text] of [["text", "Some *words*."], ["number", SUM]]) {
    await page.getByRole("button", { name: "Add text or a cell" }).click();
    await page.getByRole("button", { name: new RegExp(`^${kind} `) }).click();
    await page.getByLabel("Markdown", { exact: true }).fill(text);
  }
  await cell(page, "sum").getByRole("textbox").fill("4");
  assert.equal(await share(cell(page, "sum")), 1);
  assert.equal(await section(page, 0).locator("em").innerText(), "words");

  await section(page, 1).getByRole("button", { name: "Duplicate" }).click();
  await section(page, 2).getByRole("button", { name: "Move up" }).click();
  await section(page, 0).getByRole("button", { name: "Delete", exact: true }).click();
  await page.reload();
  await cell(page, "sum").waitFor();
  assert.equal(await share(cell(page, "sum")), 1);
  assert.equal(await markdown(page), `# Mine\n\n${SUM.replace('"sum"', '"number-3"')}\n${SUM}`);
}, options);

browserTest("a Markdown file in an older encoding reads the same", async ({ page, url }) => {
  const text = "# Café\n\nÉcrivez un test à la frontière, puis un autre à côté.\n";
  for (const buffer of [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    await open(page, url, "~work");
    await page.getByLabel("Open a Markdown file").setInputFiles({ name: "old.md", mimeType: "text/markdown", buffer });
    assert.equal(await markdown(page), text);
  }
}, options);

browserTest("a Markdown file is opened, saved unchanged, and shared by link", async ({ page, context, url }) => {
  const text = `# Shared\n\nHello.\n\n${SUM}\n${WHY}`;
  await open(page, url, "~work");
  const buffer = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`);
  await page.getByLabel("Open a Markdown file").setInputFiles({ name: "shared.md", mimeType: "text/markdown", buffer });
  assert.equal(await markdown(page), text);

  await page.getByRole("button", { name: "Share by link" }).click();
  const friend = await context.newPage();
  await friend.goto(await page.locator(".shared-link input").inputValue());
  await friend.getByRole("link", { name: /^Start/ }).click();
  await cell(friend, "sum").getByRole("textbox").fill("4");
  assert.equal(await share(cell(friend, "sum")), 1);
  await friend.reload();
  assert.equal(await share(cell(friend, "sum")), 1);
}, options);

browserTest("a lesson is copied, and a mistake in one cell leaves the others working", async ({ page, url }) => {
  await open(page, url, "first");
  await page.getByRole("button", { name: "Edit a copy" }).click();
  await section(page, 1).getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByLabel("Markdown", { exact: true }).fill('```combinations\nid = "pairs"\nmodel = \n```');
  await section(page, 1).locator("pre").waitFor();
  await cell(page, "sum").getByRole("textbox").fill("4");
  assert.equal(await share(cell(page, "sum")), 1);
}, options);

browserTest("every kind of cell can be added, and works as it comes", async ({ page, url }) => {
  await open(page, url, "~work");
  await page.getByRole("button", { name: "New notebook" }).click();
  const choices = page.locator(".kinds button");
  for (let index = 1, count = 2; index < count; index += 1) {
    await page.getByRole("button", { name: "Add text or a cell" }).click();
    await choices.nth(1).waitFor();
    count = await choices.count();
    const kind = await choices.nth(index).locator("strong").innerText();
    await choices.nth(index).click();
    await section(page, 0).locator(".cell:not([data-state=busy]), .prose > pre").first().waitFor();
    assert.equal(await page.locator(`[data-kind="${kind}"][data-state=ready]`).count(), 1, await section(page, 0).innerText());
    await section(page, 0).locator(".section-tools").getByRole("button", { name: "Delete" }).click();
  }
});
