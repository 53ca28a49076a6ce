// What the classroom tests share: the starter assignment's answers, and zips.

import { unzipSync } from "fflate";
import path from "node:path";
import { cell, download, edgebook, folder, open, settled } from "./harness.js";

/** A full boundary value suite for the starter course's car park, at an hourly rate. */
export function boundaries(rate) {
  const inputs = [[1, 3], [2, 3], [599, 3], [600, 3], [200, 0], [200, 1], [200, 5], [200, 6], [200, 3]];
  return inputs.map(([minutes, vouchers]) => {
    const fee = minutes <= 30 ? 0 : Math.min(15, rate * Math.ceil(minutes / 60));
    return [minutes, vouchers, Math.max(0, fee - vouchers)];
  });
}

export function starterCourse() {
  const course = path.join(folder(), "week-1");
  edgebook("new", course);
  return course;
}

/** A new folder that holds a zip's files. */
export function unzipped(bytes) {
  return folder(unzipSync(bytes));
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

/** Fills in the hand-in page, and returns the file. */
export async function handIn(page, url, name, id, action = "Download my work") {
  await open(page, url, "hand-in");
  await cell(page, "hand-in").getByLabel("Your name").fill(name);
  await cell(page, "hand-in").getByLabel("Your student id").fill(id);
  await settled(page);
  return download(button(page, action));
}
