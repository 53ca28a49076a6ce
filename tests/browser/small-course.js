// A two-lesson course for testing the page itself, apart from any real lesson.

import { folder } from "./harness.js";

const fenced = (kind, settings) => `\`\`\`${kind}\n${settings}\n\`\`\`\n`;

export const PAIRS = fenced(
  "combinations",
  'id = "pairs"\ntitle = "Cover the pairs"\nmodel = """\nColour: red, green\nSize: small, large\nShape: round, square\n"""',
);
export const SUM = fenced("number", 'id = "sum"\nquestion = "What is 2 + 2?"\nanswer = 4\nhint = "Count on."\nwhy = "It is."');
export const WHY = fenced("free-text", 'id = "why"\nquestion = "Why?"');

export const ALL_PAIRS = [
  ["red", "small", "round"],
  ["red", "large", "square"],
  ["green", "small", "square"],
  ["green", "large", "round"],
];

export function smallCourse({ first = `The first lesson.\n\n${PAIRS}\n${SUM}\n${WHY}`, id = "small" } = {}) {
  return folder({
    "course.toml": `format = 1\nid = "${id}"\ntitle = "Small course"\n\n[[part]]\ntitle = "Only part"\nlessons = ["first", "second"]\n`,
    "lessons/first.md": `# First\n\n${first}`,
    "lessons/second.md": `# Second\n\n${"Words to fill the page.\n\n".repeat(40)}## Far down\n\nA zebra lives here.\n\n${SUM}${"\nMore words.\n".repeat(40)}`,
  });
}
