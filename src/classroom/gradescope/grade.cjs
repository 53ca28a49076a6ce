// Gives the submitted files to Edgebook's engine, and writes the results that it returns.

const fs = require("node:fs");
const path = require("node:path");

const MAX_FILE_BYTES = 32 << 20;
const root = process.argv[2];
const source = (name) => fs.readFileSync(path.join(__dirname, name));

function uploads(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return uploads(file);
    if (!entry.isFile() || fs.statSync(file).size > MAX_FILE_BYTES) return [];
    return [{ name: entry.name, bytes: fs.readFileSync(file, "base64") }];
  });
}

function knownIds() {
  const file = path.join(root, "submission_metadata.json");
  const users = fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, "utf8")).users ?? []) : [];
  return users.flatMap((user) => [user.sid, user.email]).filter(Boolean).join("\n");
}

// The engine's script is written for a worker, which has these two globals.
const start = new Function("postMessage", "onmessage", `${source("full.js")}\nreturn wasm_bindgen;`);
const engine = start((message) => message.death && console.error(message.death));
engine.initSync({ module: source("full.wasm") });

const cell = { kind: "autograder", id: "autograder", settings: {}, work: { "known-ids": knownIds() } };
const command = { name: "grade", uploads: uploads(path.join(root, "submission")) };
const job = { Command: [{ cell, linked: [], mode: "graded" }, command] };
const reply = JSON.parse(engine.answerJson(JSON.stringify({ files: JSON.parse(source("course.json")), job })));
if (!reply.Effect) throw new Error(JSON.stringify(reply));

fs.mkdirSync(path.join(root, "results"), { recursive: true });
fs.writeFileSync(path.join(root, "results", "results.json"), reply.Effect.download.bytes, "base64");
