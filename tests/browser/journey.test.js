// A student tests the three problems, and is scored as the command line scores.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT, browserTest, cell, folder, open, pasteRows } from "./harness.js";
import { generated, journey, scored } from "./journey.js";

browserTest("three suites are typed to 100% in Chromium, and are there offline", journey);
browserTest("three suites are typed to 100% in Firefox, and are there offline", journey, { browser: "firefox" });

const PROBLEMS = ["triangle", "nextdate", "commission"];
const CRITERIA = ["bva", "robust", "worst-case", "weak-robust", "special-values", "statement", "branch", "mutation"];

function everyCriterionCourse() {
  const fence = (problem) => `\`\`\`suite\nid = "${problem}"\nproblem = "${problem}"\ncriteria = ${JSON.stringify(CRITERIA)}\n\`\`\`\n`;
  const course = folder({
    "course.toml": 'format = 1\nid = "all"\ntitle = "All"\n[[part]]\ntitle = "All"\nlessons = ["all"]\n',
    "lessons/all.md": `# All\n\n${PROBLEMS.map(fence).join("\n")}`,
  });
  for (const problem of PROBLEMS) {
    fs.cpSync(path.join(ROOT, "exercises/problems", problem), path.join(course, "problems", problem), { recursive: true });
  }
  return course;
}

browserTest("the page and the command line agree on every count and every wrong row", async ({ page, url }) => {
  await open(page, url, "all");
  for (const problem of PROBLEMS) {
    const suite = generated(problem, "robust").filter((_, index) => index % 3 !== 1);
    [suite[0][3], suite.at(-1)[3]] = [suite.at(-1)[3], suite[0][3]];
    await pasteRows(cell(page, problem), suite);
    const { criteria, wrong } = scored(problem, "robust", suite);
    assert.deepEqual(
      await cell(page, problem).locator(".meter-count").allInnerTexts(),
      CRITERIA.map((name) => `${criteria[name].covered} of ${criteria[name].feasible}`),
    );
    assert.ok(wrong.length > 0);
    assert.deepEqual(await cell(page, problem).locator(".grid-row.bad [role=rowheader]").allInnerTexts(), wrong.map(String));
  }
}, { course: everyCriterionCourse });
