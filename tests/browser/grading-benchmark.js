// Times the grading of the classroom benchmark's submissions, by the command and in the page.
// `node tests/browser/grading-benchmark.js DIR`, where the `classroom-benchmark` example has filled DIR.

import { zipSync } from "fflate";
import fs from "node:fs";
import path from "node:path";
import { buildSite, edgebook, folder, open, serveFolder, settled } from "./harness.js";
import { launchChromium } from "./launch.js";

const [course, submissions] = ["course", "submissions.zip"].map((name) => path.join(process.argv[2], name));

async function timed(step, work) {
  const start = performance.now();
  await work();
  console.log(`| ${step} | ${((performance.now() - start) / 1000).toFixed(2)} |`);
}

console.log("| Step | Seconds |\n|---|---|");
edgebook("check", course);
await timed("The command, whole process, keys cached", () => edgebook("grade", course, submissions, "--out", folder()));

const names = fs.readdirSync(course, { recursive: true }).filter((name) => /\.(toml|md|c)$/.test(name));
const zip = zipSync(Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(course, name))])));
const { url, stop } = await serveFolder(buildSite());
const browser = await launchChromium();
const page = await browser.newPage();
page.setDefaultTimeout(180_000);
await open(page, url, "write");
await page.getByLabel("Open a course").setInputFiles({ name: "course.zip", mimeType: "application/zip", buffer: Buffer.from(zip) });
await page.locator('[data-cell="commission"]').waitFor();
await open(page, url, "grade");
await timed("The page, from the drop to the gradebook", async () => {
  await page.getByLabel("Submissions: files").setInputFiles(submissions);
  await page.locator("[role=tablist]").waitFor();
  await settled(page);
});
await browser.close();
stop();
