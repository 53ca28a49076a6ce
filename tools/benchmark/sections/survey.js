// Every mutant on every input: Edgebook's survey beside a gcc -O2 build of each mutant.

import fs from "node:fs";
import path from "node:path";
import { ROOT, edgebook, folder } from "../../../tests/browser/harness.js";
import { figure, inChromium, output, table, timed } from "../measure.js";

const RANGES = {
  triangle: [[1, 200], [1, 200], [1, 200]],
  nextdate: [[1, 12], [1, 31], [1812, 2012]],
  commission: [[1, 70], [1, 80], [1, 90]],
};
/** gcc builds this many of a problem's mutants, evenly spaced, and its time is scaled up. */
const BUILT = 30;

export default async function ({ browser }) {
  const rows = [];
  for (const [name, ranges] of Object.entries(RANGES)) {
    // The folder has no key, so the survey really runs.
    const problem = path.join(ROOT, "exercises/problems", name);
    const files = Object.fromEntries(fs.readdirSync(problem).map((file) => [file, fs.readFileSync(path.join(problem, file), "utf8")]));
    let mutants;
    const native = timed(3, () => ({ mutants } = JSON.parse(edgebook("mutants", problem, "--json"))));
    const page = await inChromium(browser, survey, files);
    const gcc = gccPerMutant(name, ranges, files["reference.c"], mutants) * mutants.length;
    const times = [gcc, native, page.first, page.later].map(figure);
    rows.push([name, mutants.length, ...times, `${figure(gcc / native)}x`, `${figure(gcc / page.later)}x`]);
  }
  table(
    "Surveying mutants, with exact sizes",
    `One core. gcc's time is for calls on the valid inputs alone, without compiling or comparing, scaled from ${BUILT} mutants. ` +
      "Edgebook's includes compiling, and the margin around the ranges.",
    ["Problem", "Mutants", "gcc -O2, ms", "Native, ms", "Chromium, first call", "Chromium, later", "Native is faster by", "Chromium is faster by"],
    rows,
  );
}

function survey(engine, files) {
  const times = Array.from({ length: 7 }, (_, call) => {
    // Another statement makes it another problem, of which nothing is remembered.
    const changed = { ...files, "statement.md": `Call ${call}` };
    const began = performance.now();
    engine.mutants({ files: changed });
    return performance.now() - began;
  });
  return { first: times[0], later: times.toSorted((a, b) => a - b)[times.length >> 1] };
}

function gccPerMutant(name, ranges, reference, mutants) {
  const loops = ranges.map(([low, high], index) => `for (int i${index} = ${low}; i${index} <= ${high}; i${index}++)`);
  // The reference is included for its types. The mutant is compiled apart, so it can't be inlined.
  const cwd = folder({
    "driver.c": `#include <stdio.h>
      #include <time.h>
      #define ${name} reference_of_${name}
      ${reference}
      #undef ${name}
      extern __typeof__(reference_of_${name}) ${name};
      int main(void) {
        clock_t began = clock();
        ${loops.join(" ")} ${name}(i0, i1, i2);
        printf("%f", 1000.0 * (clock() - began) / CLOCKS_PER_SEC);
      }`,
  });
  output("gcc", ["-O2", "-w", "-c", "driver.c"], { cwd });
  const times = [];
  for (let built = 0; built < BUILT; built++) {
    fs.writeFileSync(path.join(cwd, "mutant.c"), mutants[Math.floor((built * mutants.length) / BUILT)].source);
    output("gcc", ["-O2", "-w", "mutant.c", "driver.o", "-Wl,--allow-multiple-definition", "-o", "mutant"], { cwd });
    try {
      times.push(Number(output("./mutant", [], { cwd, timeout: 10_000 })));
    } catch (failure) {
      // A mutant that crashes or never ends has no time.
      if (!failure.signal) throw failure;
    }
  }
  return times.reduce((sum, time) => sum + time) / times.length;
}
