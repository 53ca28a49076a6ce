// Stryker reports, checked against the published schema and against `score`.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { schema } from "mutation-testing-report-schema";
import { edgebook, folder } from "../browser/harness.js";

const isValid = new Ajv({ strict: false, validateFormats: false }).compile(schema);

for (const problem of ["triangle", "nextdate", "commission"]) {
  test(`the Stryker report for ${problem} is valid, and agrees with the score`, () => {
    const suite = path.join(folder({ "suite.csv": edgebook("generate", problem, "bva") }), "suite.csv");
    const report = JSON.parse(edgebook("export", problem, suite, "--format", "stryker"));
    assert.ok(isValid(report), JSON.stringify(isValid.errors));

    const { source, mutants } = report.files[`${problem}.c`];
    const count = (...statuses) => mutants.filter(({ status }) => statuses.includes(status)).length;
    const { covered, feasible, total } = JSON.parse(edgebook("score", problem, suite, "--criteria", "mutation", "--json")).criteria.mutation;
    assert.deepEqual([count("Killed"), count("Survived", "NoCoverage"), count("Ignored")], [covered, feasible - covered, total - feasible]);
    assert.ok(count("NoCoverage") > 0);

    // Making each replacement at its location gives the mutant's source.
    const offset = ({ line, column }) => source.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
    const made = mutants.map(({ location, replacement }) => source.slice(0, offset(location.start)) + replacement + source.slice(offset(location.end)));
    assert.deepEqual(made, JSON.parse(edgebook("mutants", problem, "--json")).mutants.map((mutant) => mutant.source));
  });
}
