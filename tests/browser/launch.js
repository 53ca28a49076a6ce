// Finds and starts the installed browsers. CHROMIUM and FIREFOX name others.

import fs from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

export function findProgram(setting, names) {
  const places = process.env.PATH.split(path.delimiter);
  const candidates = names.flatMap((name) => places.map((place) => path.join(place, name)));
  const found = process.env[setting] ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`install ${names[0]}, or set ${setting} to its path`);
  return found;
}

export function chromiumOptions() {
  return { executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]) };
}

export function launchChromium() {
  return chromium.launch(chromiumOptions());
}

/**
 * The stock browser, driven over WebDriver BiDi instead of through Playwright's patched build.
 * package.json pins Playwright, since 1.66 sends a command that Firefox 153 doesn't know.
 */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]) });
}
