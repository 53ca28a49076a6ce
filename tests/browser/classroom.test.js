// An assignment from nothing to a gradebook, and each form that it is handed out in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { boundaries, button, handIn, starterCourse, unzipped } from "./classroom.js";
import { ROOT, browserTest, cell, download, edgebook, folder, open, pasteRows, settled, share } from "./harness.js";

async function edit(page, file, from, to) {
  await cell(page, "course").getByLabel("File", { exact: true }).selectOption(file);
  const editor = cell(page, "course").getByRole("textbox", { name: file });
  await editor.fill((await editor.inputValue()).replace(from, to));
  await settled(page);
}

browserTest("write, hand out, solve, hand in and grade, as the command line does", async ({ page, context, url }) => {
  await open(page, url, "write");
  await edit(page, "problems/parking/problem.toml", "HOURLY_RATE = 2", "HOURLY_RATE = 3");
  await cell(page, "try").getByText("costs $3 for every hour").waitFor();
  await edit(page, "lessons/assignment.md", "max-tests = 10", "max-tests = 2");
  await button(page, "One HTML file").click();
  await cell(page, "hand-out").getByText("lessons/assignment.md:").waitFor();
  await edit(page, "lessons/assignment.md", "max-tests = 2", "max-tests = 12");
  const handOut = await download(button(page, "One HTML file"));
  const course = path.join(unzipped((await download(button(page, "Save the course"))).buffer), "my-course");

  // Two students take turns at one computer.
  const lab = await context.newPage();
  const address = pathToFileURL(path.join(folder({ "work.html": handOut.buffer }), "work.html")).href;
  await open(lab, address, "assignment");
  await pasteRows(cell(lab, "boundaries"), boundaries(3));
  assert.equal(await share(cell(lab, "boundaries")), 1);
  await cell(lab, "missed").getByLabel("The free period ends").check();
  await cell(lab, "why").getByLabel("Your answer").fill("The one at thirty minutes.");
  lab.once("dialog", (dialog) => dialog.accept());
  const [first] = await Promise.all([handIn(lab, address, "=1+1", "007", "Export and clear"), lab.waitForEvent("load")]);
  await open(lab, address, "hand-in");
  await lab.getByText("Incomplete: 4 of 4").waitFor();
  assert.equal(await lab.getByLabel("Your name").inputValue(), "");
  await open(lab, address, "assignment");
  await pasteRows(cell(lab, "boundaries"), boundaries(3).slice(0, 3));
  const second = await handIn(lab, address, "<b>x</b>", "008");
  await lab.close();

  await open(page, url, "grade");
  const damaged = { ...first, name: "damaged.json", buffer: first.buffer.subarray(0, 150) };
  await page.getByLabel("Submissions: files").setInputFiles([first, second, damaged]);
  await page.getByText("damaged.json was not graded: the file is cut short").waitFor();
  await page.getByRole("cell", { name: "<b>x</b>" }).waitFor();
  await page.getByRole("tab", { name: "Mark" }).click();
  await page.getByLabel("Marks for Your reasoning").fill("1.5");
  await page.getByLabel("Comment on Your reasoning").fill("Say why.");
  await settled(page);
  await page.reload();
  await page.getByRole("tab", { name: "Class" }).click();
  await page.getByText("Distribution of scores").first().waitFor();
  await page.getByRole("tab", { name: "Downloads" }).click();
  const inPage = unzipped((await download(button(page, "Everything"))).buffer);

  const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
  const files = folder(Object.fromEntries([first, second, damaged].map((file) => [file.name, file.buffer])));
  const out = folder({ "marks.csv": read(inPage, "marks.csv") });
  const { students } = JSON.parse(edgebook("grade", course, files, "--out", out, "--json"));
  assert.deepEqual(students.map(({ id, total }) => [id, total]), [["007", 6.5], ["008", 1.33]]);
  for (const name of ["gradebook.csv", "moodle.csv", "feedback/007.html", "feedback/008.html"]) {
    assert.equal(read(out, name).replaceAll(`${files}/`, ""), read(inPage, name), name);
  }
});

browserTest("a link carries an assignment, whose variant follows the student's id", async ({ page, url }) => {
  const course = starterCourse();
  fs.appendFileSync(path.join(course, "course.toml"), "[variant.A.parking]\nHOURLY_RATE = 3\n[variant.B.parking]\nHOURLY_RATE = 4\n");
  await page.goto(edgebook("build", course, "--link", url).trim());
  await page.getByRole("link", { name: "Testing a car park" }).last().click();
  await page.getByLabel("Student id").fill("s1");
  await button(page, "Start").click();
  const rate = Number((await cell(page, "boundaries").getByText("for every hour").textContent()).match(/\$(\d)/)[1]);
  assert.ok([3, 4].includes(rate));
  await pasteRows(cell(page, "boundaries"), boundaries(rate));
  await page.getByRole("link", { name: "hand in your work" }).click();
  await page.getByLabel("Your name").fill("Ada");
  const file = await download(button(page, "Download my work"));
  const graded = JSON.parse(edgebook("grade", course, folder({ [file.name]: file.buffer }), "--out", folder(), "--json"));
  assert.deepEqual([graded.students[0].total, graded.students[0].flags], [4, []]);
});

function learningSystem() {
  const zip = path.join(folder(), "scorm.zip");
  edgebook("build", starterCourse(), "--scorm", "--out", zip);
  const site = unzipped(fs.readFileSync(zip));
  fs.copyFileSync(path.join(ROOT, "node_modules/scorm-again/dist/scorm12.js"), path.join(site, "runtime.js"));
  fs.writeFileSync(path.join(site, "player.html"), '<!doctype html><link rel="icon" href="data:,"><script src="runtime.js"></script><body>');
  return site;
}

browserTest("the SCORM package reports its score to a real runtime", async ({ page, url }) => {
  await page.goto(`${url}player.html`);
  await page.evaluate(async () => {
    const manifest = new DOMParser().parseFromString(await (await fetch("imsmanifest.xml")).text(), "application/xml");
    const resource = manifest.querySelector(`resource[identifier=${manifest.querySelector("item").getAttribute("identifierref")}]`);
    if (resource.getAttributeNS("http://www.adlnet.org/xsd/adlcp_rootv1p2", "scormtype") !== "sco") throw new Error("no SCO");
    window.API = new window.Scorm12API({ logLevel: 4 });
    window.API.loadFromJSON({ core: { student_id: "007", lesson_status: "not attempted" } });
    document.body.innerHTML = `<iframe width="1200" height="850" src="${resource.getAttribute("href")}#/assignment"></iframe>`;
  });
  const frame = page.frameLocator("iframe");
  await frame.locator('[data-cell="boundaries"] .grid input').first().focus();
  for (const [index, value] of boundaries(2).flat().entries()) {
    await page.keyboard.type(String(value));
    await page.keyboard.press(index % 3 < 2 ? "Tab" : "Enter");
  }
  // 4 of the 7 marks that the page can score.
  await page.waitForFunction(() => window.API.cmi.core.score.raw === "57.14");
  await page.evaluate(() => document.querySelector("iframe").remove());
  const state = () => [window.API.cmi.core.lesson_status, window.API.isTerminated(), window.API.lastErrorCode];
  assert.deepEqual(await page.evaluate(state), ["passed", true, "0"]);
}, { site: learningSystem });

test("the Gradescope package grades as the command line does", () => {
  const [course, root] = [starterCourse(), folder({ "submission_metadata.json": '{"users": [{"sid": "007"}]}' })];
  edgebook("build", course, "--gradescope", "--out", path.join(root, "autograder.zip"));
  execFileSync("unzip", ["-q", "autograder.zip", "-d", "source"], { cwd: root });
  execFileSync("bash", ["-n", "source/setup.sh"], { cwd: root });
  fs.mkdirSync(path.join(root, "submission"));
  const results = (text) => {
    fs.writeFileSync(path.join(root, "submission/work.json"), text);
    execFileSync(path.join(root, "source/run_autograder"), { env: { ...process.env, AUTOGRADER: root } });
    return JSON.parse(fs.readFileSync(path.join(root, "results/results.json")));
  };
  const work = { tests: boundaries(2).map((row) => row.map(String)) };
  const answers = ["boundaries", "faults"].map((cell) => ({ lesson: "assignment", cell, version: "", work }));
  const student = { name: "Ada", id: "007" };
  const text = JSON.stringify({ format: "edgebook-submission", version: 1, course: "week-1", student, saved: "", answers });

  const { score, tests } = results(text);
  const graded = JSON.parse(edgebook("grade", course, path.join(root, "submission"), "--out", folder(), "--json"));
  assert.ok(score > 4 && score === graded.students[0].total, `${score}`);
  assert.deepEqual([tests[0].status, tests[1].score, tests[1].visibility], ["passed", 4, "after_published"]);
  assert.equal(results(text.replace("007", "008")).tests[0].status, "failed");
  assert.match(results(text.slice(0, 99)).tests[0].output, /cut short/);
});

test("no file of a built site holds what its mode holds back", () => {
  const course = starterCourse();
  const holds = (secret) => {
    const site = path.join(folder(), "site");
    edgebook("build", course, "--out", site);
    const files = fs.readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return files.some((file) => fs.readFileSync(path.join(file.parentPath, file.name)).includes(secret));
  };
  const rewrite = (name, from, to) => {
    const file = path.join(course, name);
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(from, to));
  };
  rewrite("problems/parking/problem.toml", "The last free minute", "Secret fault");
  rewrite("problems/parking/reference.c", "parking_fee", "secret_reference");
  rewrite("lessons/assignment.md", "The technique looks", "Secret answer");
  assert.deepEqual(["Secret fault", "Secret answer", "secret_reference"].map(holds), [false, false, true]);
  rewrite("course.toml", '"graded"', '"exam"');
  assert.equal(holds("secret_reference"), false);
});
