// The npm package's tarball, installed in an empty folder and used from Node, TypeScript and a page.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EDGEBOOK, ROOT, browserTest, folder } from "../browser/harness.js";
import { CALLS, FILES, commandLine, packageArguments } from "./calls.js";

const cwd = folder({
  ...FILES,
  "package.json": '{ "type": "module" }',
  "user.js": 'export * from "edgebook";',
  "index.html": `<!doctype html><title>A page</title><link rel="icon" href="data:,"><script type="module">
    import * as edgebook from "./node_modules/edgebook/index.js";
    window.edgebook = edgebook;
  </script>`,
});
const env = { EDGEBOOK_PROFILE: "web-dev", ...process.env };
const run = (program, ...words) => execFileSync(program, words, { cwd, env, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

const tarball = run("npm", "pack", "--silent", path.join(ROOT, "pkg")).trim();
run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
const edgebook = await import(pathToFileURL(path.join(cwd, "user.js")));
const printed = CALLS.map((call) => JSON.parse(run(EDGEBOOK, ...commandLine(call))));

test("Node gets the reports that the command line prints", () => {
  for (const [index, call] of CALLS.entries()) {
    assert.deepEqual(edgebook[call[0]](...packageArguments(call)), printed[index]);
  }
});

browserTest(
  "a plain page gets the reports that the command line prints",
  async ({ page, url }) => {
    await page.goto(url);
    await page.waitForFunction(() => window.edgebook);
    for (const [index, call] of CALLS.entries()) {
      const report = await page.evaluate(([name, given]) => window.edgebook[name](...given), [call[0], packageArguments(call)]);
      assert.deepEqual(report, printed[index]);
    }
  },
  { site: cwd },
);

test("a generated suite and a workbook's bytes can be scored", () => {
  const subjects = [["nextdate", "bva"], ["door.dot", "transitions"], ["phone.pict", "pairwise"], ["sum.bnf", "productions"], ["pin.ceg", "decision-table"]];
  for (const [name, technique] of subjects) {
    const [subject] = packageArguments(["", name]);
    run(EDGEBOOK, "generate", name, technique, "--out", "suite.xlsx");
    for (const suite of [edgebook.generate(subject, technique), fs.readFileSync(path.join(cwd, "suite.xlsx"))]) {
      const { wrong, criteria } = edgebook.score(subject, suite, { criteria: [technique] });
      assert.deepEqual([name, wrong, criteria[technique].missed], [name, [], []]);
    }
  }
});

test("unusable input throws, and the engine works afterwards", () => {
  const throws = (call, fields) => assert.throws(call, { name: "EdgebookError", ...fields });
  const broken = { name: "broken.c", text: "int f(int x) {\n  return y;\n}" };
  throws(() => edgebook.analyze(broken, { inputs: ["x=1..2"] }), { file: "broken.c", line: 2 });
  throws(() => edgebook.analyze("square"), { hint: /triangle/ });
  throws(() => edgebook.analyze(null), { message: /subject/ });
  throws(() => edgebook.generate("triangle", "random", { cuont: 3 }), { message: /cuont/ });
  throws(() => edgebook.generate("triangle", "random", { count: -1 }), { message: /options/ });
  const question = { question: "Row 4: what does “2” mean?", option: "labels", about: "2" };
  throws(() => edgebook.score("triangle", FILES["triangles.csv"]), { questions: [question] });

  const shares = [];
  const options = { inputs: ["a=1..99", "b=1..99"], onProgress: (doing, share) => shares.push(share) };
  assert.ok(edgebook.mutants({ name: "larger.c", text: FILES["larger.c"] }, options).mutants.length > 0);
  assert.ok(shares.length > 0);
  assert.match(edgebook.exportSuite("commission", FILES["money.csv"], "junit").text, /Commission\.commission\(10, 11, 9\)/);
});

test("the types fit real reports exactly, and name every technique", () => {
  // A literal assigned to a type must have all of its fields and no others.
  const fitted = CALLS.map((call, index) => {
    const given = packageArguments(call).map((one) => JSON.stringify(one));
    return `let report${index} = edgebook.${call[0]}(${given});\nreport${index} = ${JSON.stringify(printed[index])};`;
  });
  const techniques = ["triangle", "door.dot", "phone.pict", "sum.bnf", "pin.ceg"].flatMap((name) => {
    const refusal = spawnSync(EDGEBOOK, ["generate", name, "?"], { cwd, encoding: "utf8" }).stderr;
    const subject = JSON.stringify(packageArguments(["", name])[0]);
    return refusal.match(/one of (.*)/)[1].split(", ").map((technique) => `edgebook.generate(${subject}, "${technique}");`);
  });
  const mistakes = ['edgebook.generate("triangle", "wp")', 'edgebook.analyze("triangle").states', 'edgebook.mutants("triangle", { cuont: 1 })'];
  const lines = ['import * as edgebook from "edgebook";', ...fitted, ...techniques, ...mistakes.map((one) => `// @ts-expect-error\n${one};`)];
  fs.writeFileSync(path.join(cwd, "user.ts"), lines.join("\n"));
  const tsc = path.join(ROOT, "node_modules/.bin/tsc");
  const checked = spawnSync(tsc, ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "user.ts"], { cwd, encoding: "utf8" });
  assert.deepEqual([checked.stdout, checked.status], ["", 0]);
});
