// Edgebook's engine for Node and the browser. Importing it loads the WebAssembly module, after
// which every function is synchronous.

import load, * as engine from "./dist/engine.js";
import builtIn from "./dist/problems.js";

const address = new URL("./dist/engine_bg.wasm", import.meta.url);
const files = address.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs");
await load({ module_or_path: files ? files.readFileSync(address) : address });

export const problems = Object.freeze(Object.keys(builtIn));
const unsent = new Set(problems);

export class EdgebookError extends Error {
  name = "EdgebookError";

  constructor({ message, hint = null, file = null, line = null, questions = [] }) {
    super([message, ...questions.map(({ question }) => question)].join("\n"));
    Object.assign(this, { hint, file, line, questions });
  }
}

export function generate(subject, technique, options) {
  return call(engine.generate, subject, [String(technique)], options);
}

export function score(subject, suite, options) {
  return call(engine.score, subject, [bytes(suite)], options);
}

export function mutants(subject, options) {
  return call(engine.mutants, subject, [], options);
}

export function analyze(subject, options) {
  return call(engine.analyze, subject, [], options);
}

export function minimise(subject, suite, options) {
  return call(engine.minimise, subject, [bytes(suite)], options);
}

export function exportSuite(subject, suite, format, options) {
  return call(engine.export_suite, subject, [bytes(suite), String(format)], options);
}

function call(command, subject, rest, { onProgress, against, ...options } = {}) {
  try {
    return command(source(subject), ...rest, { ...options, against: source(against) }, onProgress);
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new EdgebookError(thrown);
  }
}

function source(subject) {
  if (typeof subject !== "string") return subject;
  if (unsent.delete(subject)) engine.add_built_in(subject, builtIn[subject]);
  if (problems.includes(subject)) return { builtIn: subject };
  const hint = `choose one of ${problems.join(", ")}, or pass { name, text }`;
  throw new EdgebookError({ message: `there is no built-in problem \`${subject}\`: ${hint}`, hint });
}

function bytes(suite) {
  if (suite instanceof Uint8Array) return suite;
  if (suite instanceof ArrayBuffer) return new Uint8Array(suite);
  return new TextEncoder().encode(typeof suite === "string" ? suite : JSON.stringify(suite));
}
