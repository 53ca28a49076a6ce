// The main journey, which runs in each browser: three suites are typed, and are there offline.

import assert from "node:assert/strict";
import path from "node:path";
import { cachedForOffline, cell, edgebook, folder, open, settled, share, shownRows, typeRows } from "./harness.js";

const EXERCISES = [
  { problem: "triangle", technique: "bva", wrong: [3, 4, 5, "Equilateral"] },
  { problem: "nextdate", technique: "robust", wrong: [2, 28, 1900, "1900-02-29"] },
  { problem: "commission", technique: "output-boundaries", wrong: [10, 10, 10, "1"] },
];

export function generated(problem, technique) {
  const { tests } = JSON.parse(edgebook("generate", problem, technique, "--json"));
  return tests.map(({ inputs, expected }) => [...inputs, expected].map(String));
}

/** The command line's report on rows. */
export function scored(problem, technique, rows) {
  const header = edgebook("generate", problem, technique).split(/\r?\n/)[0].split(",");
  const suite = folder({ "suite.tsv": [header, ...rows].map((row) => row.join("\t")).join("\n") });
  return JSON.parse(edgebook("score", problem, path.join(suite, "suite.tsv"), "--json"));
}

export async function journey({ page, url, stopServer }) {
  await open(page, url);
  await page.locator('.entries a[href="#/boundary-values"]').click();
  const typed = {};
  for (const { problem, technique, wrong } of EXERCISES) {
    const exercise = cell(page, problem);
    await exercise.locator(".grid").waitFor();
    await exercise.locator(".grid input").focus();
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Delete");
    assert.equal(await share(exercise), 0);
    const chart = () => exercise.locator(".drawing").first().innerHTML();
    const emptyChart = await chart();

    const suite = generated(problem, technique);
    await typeRows(exercise, [wrong, ...suite.slice(0, 3)]);
    assert.equal(await exercise.locator('.grid-row.bad[data-row="0"] .flagged').innerText(), wrong.at(-1));
    assert.notEqual(await chart(), emptyChart);
    const { covered, feasible } = scored(problem, technique, [wrong, ...suite.slice(0, 3)]).criteria[technique];
    assert.equal(await exercise.locator(".meter-count").first().innerText(), `${covered} of ${feasible}`);

    await page.keyboard.press("Control+Home");
    await page.keyboard.press("Control+Delete");
    await typeRows(exercise, suite.slice(3));
    assert.equal(await share(exercise), 1);
    typed[problem] = suite;
  }

  await cachedForOffline(page);
  stopServer();
  await page.reload();
  await settled(page);
  for (const [problem, suite] of Object.entries(typed)) {
    assert.equal(await share(cell(page, problem)), 1);
    assert.deepEqual((await shownRows(cell(page, problem))).slice(0, 10), suite.slice(0, 10));
  }
}
