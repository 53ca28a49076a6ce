// Each command as a whole process, at the usual size and at ten times that.

import path from "node:path";
import { edgebook, folder } from "../../../tests/browser/harness.js";
import { figure, table, timed } from "../measure.js";
import { echoing, parameterModel, program, randomMachine } from "../subjects.js";

const RANGES = ["--input", "x=1..200", "--input", "y=1..200"];

const file = (name, text) => path.join(folder({ [name]: text }), name);
const random = (count) => ["generate", "triangle", "random", "--count", String(count)];
const machine = (states) => file("machine.dot", randomMachine(states, 5));
const model = (parameters) => file("model.pict", parameterModel(parameters));
const scored = (subject, technique) => ["score", subject, file("suite.csv", edgebook("generate", subject, technique))];

function workbook(count) {
  const out = path.join(folder(), "suite.xlsx");
  edgebook(...random(count), "--out", out);
  return out;
}

/** A course whose lessons each hold ten questions. */
function course(count) {
  const ids = Array.from({ length: count }, (_, index) => `lesson-${index}`);
  const question = (index) => `\`\`\`number\nid = "q${index}"\nquestion = "What is ${index} + 1?"\nanswer = ${index + 1}\nwhy = "It is the next number."\n\`\`\`\n`;
  const lesson = `# Sums\n\nAdd one.\n\n${Array.from({ length: 10 }, (_, index) => question(index)).join("\n")}`;
  const manifest = `format = 1\nid = "sums"\ntitle = "Sums"\n[[part]]\ntitle = "All"\nlessons = ${JSON.stringify(ids)}\n`;
  return folder({ "course.toml": manifest, ...Object.fromEntries(ids.map((id) => [`lessons/${id}.md`, lesson])) });
}

/** What is measured, its usual size, and the command's arguments for a size. */
const COMMANDS = [
  ["generate random, tests", 1000, random],
  ["score CSV, tests", 1000, (size) => ["score", "triangle", file("suite.csv", edgebook(...random(size)))]],
  ["score XLSX, tests", 1000, (size) => ["score", "triangle", workbook(size)]],
  ["minimise, tests", 1000, (size) => ["minimise", "triangle", file("suite.csv", edgebook(...random(size)))]],
  ["export, tests", 1000, (size) => ["export", "triangle", file("suite.csv", edgebook(...random(size))), "--format", "junit"]],
  ["analyze a program that echoes its inputs, decisions", 5, (size) => ["analyze", file("echo.c", echoing(size)), "--against", "triangle"]],
  ["generate mcdc, decisions", 5, (size) => ["generate", file("band.c", program(size)), "mcdc", ...RANGES]],
  ["mutants, decisions", 5, (size) => ["mutants", file("band.c", program(size)), ...RANGES]],
  ["analyze, decisions", 5, (size) => ["analyze", file("band.c", program(size)), ...RANGES]],
  ["generate pairwise, parameters", 10, (size) => ["generate", model(size), "pairwise"]],
  ["score pairwise, parameters", 10, (size) => scored(model(size), "pairwise")],
  ["generate complete, states", 10, (size) => ["generate", machine(size), "complete"]],
  ["score a tour, states", 10, (size) => scored(machine(size), "tour")],
  ["analyze, states", 10, (size) => ["analyze", machine(size)]],
  ["check, lessons", 10, (size) => ["check", course(size)]],
  ["build, lessons", 10, (size) => ["build", course(size), "--out", path.join(folder(), "site")]],
];

export default function () {
  const rows = COMMANDS.map(([name, size, words]) => {
    const [usual, tenfold] = [size, 10 * size].map(words).map((given) => timed(3, () => edgebook(...given)));
    return [name, size, figure(usual), figure(tenfold), figure(tenfold / usual)];
  });
  table("Commands", "Whole process, median of three.", ["Command and unit", "Usual size", "ms", "Ten times, ms", "Ratio"], rows);
}
