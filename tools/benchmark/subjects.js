// Subjects of any size, the same on every run.

/** A complete Mealy machine in DOT. Its first input leads round all the states. */
export function randomMachine(states, inputs) {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const lines = Array.from({ length: states }, (_, state) => `s${state} [label="s${state}"];`);
  for (let state = 0; state < states; state++) {
    for (let input = 0; input < inputs; input++) {
      const target = input === 0 ? (state + 1) % states : random(states);
      lines.push(`s${state} -> s${target} [label="i${input}/o${random(3)}"];`);
    }
  }
  return `digraph machine {\n${lines.join("\n")}\n__start0 [label="" shape="none"];\n__start0 -> s0;\n}\n`;
}

/** A PICT model whose parameters have three values each. */
export function parameterModel(parameters) {
  return Array.from({ length: parameters }, (_, index) => `p${index}: a, b, c\n`).join("");
}

/** A C function of `x` and `y` with a chain of decisions. */
export function program(decisions) {
  const chain = Array.from({ length: decisions }, (_, index) => `  if (x < ${2 * index + 2} && y > ${index}) return ${index};\n`);
  return `int band(int x, int y) {\n${chain.join("")}  return -1;\n}\n`;
}

/** A faulty triangle program that prints its inputs before its answer. */
export function echoing(decisions) {
  const cases = Array.from({ length: decisions }, (_, index) => `if (a + b <= c + ${index}) puts("Not a triangle"); else `);
  return `int main() { int a, b, c; scanf("%d %d %d", &a, &b, &c); printf("%d, %d and %d: ", a, b, c); ${cases.join("")}puts("Scalene"); }\n`;
}
