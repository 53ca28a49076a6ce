// What a learner does in the page, and what they see there.

import fs from "node:fs";

/** Opens `#/ROUTE`, and waits for its cells. */
export async function open(page, url, route = "") {
  await page.goto(`${url}#/${route}`);
  await settled(page);
}

/** Waits until the page is drawn, no cell is working and nothing is being saved. */
export async function settled(page) {
  const isSettled = async () => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    const isDrawn = document.querySelector("main h1, .failure");
    return isDrawn && !document.querySelector("[data-state=busy], [data-state=saving]");
  };
  await page.locator("main h1, .failure").first().waitFor();
  for (const deadline = Date.now() + 120_000; !(await page.evaluate(isSettled)); ) {
    if (Date.now() > deadline) throw new Error("a cell is still busy");
  }
}

export function cell(page, id) {
  return page.locator(`[data-cell="${id}"]`);
}

/** A cell's score from 0 to 1, once it has been worked out. */
export async function share(cell) {
  await settled(cell.page());
  return Number(await cell.getAttribute("data-share"));
}

/** One cell of a grid, counted from 0. */
export function gridCell(cell, row, column) {
  return cell.locator(`[data-row="${row}"] [data-column="${column}"]`).first();
}

/** Selects a cell of a grid with the mouse, even the one under the text box. */
export async function selectCell(cell, row, column) {
  await cell.page().evaluate(() => document.activeElement.blur());
  await gridCell(cell, row, column).click();
}

/** Selects the first cell of the blank row that ends a grid. */
export async function selectBlankRow(cell) {
  await cell.locator(".grid input").first().focus();
  await cell.page().keyboard.press("Control+End");
  await cell.page().keyboard.press("Home");
}

/** Adds rows to a grid, key by key. */
export async function typeRows(cell, rows) {
  const { keyboard } = cell.page();
  await selectBlankRow(cell);
  for (const row of rows) {
    for (const [column, text] of row.entries()) {
      await keyboard.type(String(text));
      await keyboard.press(column + 1 < row.length ? "Tab" : "Enter");
    }
  }
  await settled(cell.page());
}

/** Pastes text where the focus is. */
export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

/** Adds rows to a grid as one paste. */
export async function pasteRows(cell, rows) {
  await selectBlankRow(cell);
  await paste(cell.page(), rows.map((row) => row.join("\t")).join("\n"));
}

/** The rows of a grid that are drawn, without the blank last one. */
export function shownRows(cell) {
  return cell.locator(".grid").first().locator("[data-row]").evaluateAll((rows) =>
    rows
      .filter((row) => row.firstElementChild.textContent !== "+")
      .map((row) => [...row.querySelectorAll("[data-column]")].map((one) => one.textContent)),
  );
}

/** Clicks something, and returns the file that is downloaded. */
export async function download(target) {
  const [file] = await Promise.all([target.page().waitForEvent("download"), target.click()]);
  return { name: file.suggestedFilename(), buffer: fs.readFileSync(await file.path()), mimeType: "application/octet-stream" };
}

/** Waits until the whole site is kept for offline use. */
export async function cachedForOffline(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}
