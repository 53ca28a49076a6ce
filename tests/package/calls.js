// Calls of every kind, each as the package takes it and as the command line does.

export const FILES = {
  "larger.c": "int larger(int a, int b) {\n  int unused = 1;\n  if (a > b) return a;\n  return b;\n}\n",
  "rate.c": "double rate(double x, int xs[], int n) {\n  for (int i = 0; i < n; i++) x = x / 3 + xs[i];\n  return x;\n}\n",
  "dates.c": "int next(int m, int d, int y) { return y * 10000 + m * 100 + d + 1; }\n",
  "door.dot": 'digraph { a -> b [label="x/1"]; a -> a [label="y/0"]; b -> a [label="x/0"]; b -> b [label="y/0"]; }',
  "phone.pict": "Call: local, far, abroad\nBill: caller, collect\nLine: loop, PBX, ISDN\nIF [Call] = \"abroad\" THEN [Bill] = \"caller\";\n",
  "sum.bnf": "<sum> ::= <sum> '+' <digit> | <digit>\n<digit> ::= '0'..'9'\n",
  "pin.ceg": "cause pin\ncause third\neffect keep = not pin and third\n",
  "flat.domain": "a = 1..20\nb = 1..20\na < b + 3\n",
  "stuck.dot": 'digraph { a -> a [label="x/1"]; a -> a [label="y/0"]; }',
  "triangles.csv": "Side A;Side B;Side C;Type\r\n3;4;5;scalene\r\n1;2;3;Scalene\r\n2;2;3;2\r\n",
  "money.csv": 'locks,stocks,barrels,expected\n10,11,9,$100.75\n70,80,90,"1,420"\n',
  "larger.csv": "a,b,expected\n2,1,2\n3,1,3\n1,2,1\n",
  "door.csv": "inputs,expected\nx y x,1 0 0\n",
  "phone.csv": "Call,Bill,Line\nlocal,collect,PBX\nabroad,collect,loop\n",
};

const ranges = { inputs: ["a=1..10", "b=1..10"] };
const reals = { inputs: ["x=0.5..9.5", "xs[0..2]=1..3"] };

/** The command, the subject, its technique or suite, and the options. */
export const CALLS = [
  ["generate", "triangle", "robust"],
  ["generate", "nextdate", "mutation"],
  ["generate", "nextdate", "pairwise", { strength: 3 }],
  ["generate", "commission", "random", { count: 30, seed: 7 }],
  ["generate", "rate.c", "branch", reals],
  ["generate", "door.dot", "complete", { extraStates: 1 }],
  ["generate", "phone.pict", "pairwise"],
  ["generate", "sum.bnf", "broken-rules"],
  ["generate", "flat.domain", "on-off"],
  ["generate", "pin.ceg", "decision-table"],
  ["score", "triangle", "triangles.csv", { labels: { 2: "Isosceles" } }],
  ["score", "commission", "money.csv"],
  ["score", "larger.c", "larger.csv", ranges],
  ["score", "door.dot", "door.csv"],
  ["score", "phone.pict", "phone.csv"],
  ["minimise", "larger.c", "larger.csv", { ...ranges, criteria: ["branch"] }],
  ["mutants", "larger.c", null, ranges],
  ["mutants", "nextdate", null, { operators: ["relational"], sample: 30 }],
  ["mutants", "door.dot"],
  ["analyze", "commission"],
  ["analyze", "larger.c", null, ranges],
  ["analyze", "dates.c", null, { against: "nextdate" }],
  ["analyze", "door.dot"],
  ["analyze", "stuck.dot", null, { against: "door.dot" }],
  ["analyze", "flat.domain"],
  ["analyze", "phone.pict"],
  ["analyze", "sum.bnf"],
  ["analyze", "pin.ceg"],
];

export function packageArguments([, subject, second, options = {}]) {
  const source = (name) => (name in FILES ? { name, text: FILES[name] } : name);
  return [source(subject), ...(second ? [FILES[second] ?? second] : []), { ...options, against: source(options.against) }];
}

export function commandLine([command, subject, second, options = {}]) {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = { inputs: "input", labels: "label", extraStates: "extra-states" }[name] ?? name;
    const values = name === "labels" ? Object.entries(value).map((pair) => pair.join("=")) : [value].flat();
    return values.flatMap((one) => [`--${flag}`, String(one)]);
  });
  return [command, subject, ...(second ? [second] : []), ...flags, "--json"];
}
