// Builds sites with the real command, serves them under a sub-path, and runs tests in a browser.
// A test fails on any console error, and on any request to another host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { launchChromium, launchFirefox } from "./launch.js";

export * from "./page.js";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const EDGEBOOK = process.env.EDGEBOOK ?? path.join(ROOT, "target/debug/edgebook");
const SUB_PATH = "/~lecturer/testing/";
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const WAIT_MS = Number(process.env.WAIT_MS ?? 60_000);

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "edgebook-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Runs the command, and returns what it prints. */
export function edgebook(...words) {
  return execFileSync(EDGEBOOK, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** A new folder that holds `files`, given as text by path. */
export function folder(files = {}) {
  const made = fs.mkdtempSync(path.join(scratch, "folder-"));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(made, name)), { recursive: true });
    fs.writeFileSync(path.join(made, name), text);
  }
  return made;
}

/** The site of a course's folder, or of the built-in course. */
export function buildSite(course, out = path.join(folder(), "site")) {
  edgebook("build", ...(course ? [course] : []), "--out", out);
  return out;
}

/** A plain file server, with `site` under a sub-path. */
export async function serveFolder(site) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(site, pathname.slice(SUB_PATH.length), pathname.endsWith("/") ? "index.html" : "");
    const isThere = pathname.startsWith(SUB_PATH) && fs.existsSync(file);
    response.writeHead(isThere ? 200 : 404, { "content-type": MEDIA_TYPES[path.extname(file)] ?? "text/plain" });
    response.end(isThere ? fs.readFileSync(file) : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop };
}

/** Collects a context's errors into a list, which it returns. */
export function watchForErrors(context) {
  const errors = [];
  context.setDefaultTimeout(WAIT_MS);
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (error) => errors.push(String(error.error())));
  context.on("request", (request) => {
    if (/^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url())) errors.push(`asked for ${request.url()}`);
  });
  return errors;
}

const browsers = new Map();
let builtInSite;
let closesBrowser = false;

/**
 * A test with its own browser profile and server.
 *
 * `options.course` is a course's folder, `options.site` a folder to serve as it is (either may be
 * a function that makes one), `options.browser` may be `firefox`, and the rest go to Playwright's
 * `newContext`. The body is given `page`, `context`, `url`, `site`, `stopServer` and `errors`.
 */
export function browserTest(name, body, { course, site, browser = "chromium", ...options } = {}) {
  const made = (value) => (typeof value === "function" ? value() : value);
  test(name, async () => {
    const served = made(site) ?? (course ? buildSite(made(course)) : (builtInSite ??= buildSite()));
    const { url, stop } = await serveFolder(served);
    if (!browsers.has(browser)) browsers.set(browser, await (browser === "firefox" ? launchFirefox() : launchChromium()));
    const context = await browsers.get(browser).newContext({ viewport: { width: 1280, height: 900 }, ...options });
    const errors = watchForErrors(context);
    try {
      await body({ page: await context.newPage(), context, url, site: served, stopServer: stop, errors });
    } catch (failure) {
      errors.forEach((error) => console.error(`In the console: ${error}`));
      throw failure;
    } finally {
      await context.close();
      stop();
    }
    assert.deepEqual(errors, []);
  });
  if (!closesBrowser) after(() => Promise.all([...browsers.values()].map((one) => one.close())));
  closesBrowser = true;
}
