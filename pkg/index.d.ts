// The types of Edgebook's engine. Each result is what the command line prints with `--json`.

/** The names of the built-in problems. */
export const problems: readonly string[];

/** A suite that satisfies a technique. */
export function generate<const S extends Subject>(subject: S, technique: Of<S>["technique"], options?: Options): Suite<Of<S>["test"]>;

/** What a suite covers, and which of its tests earn nothing. */
export function score(subject: SubjectFile<`${string}.c`>, suite: SuiteFile, options: AgainstMachine): Score & { failing: number[] };
export function score<const S extends Subject>(subject: S, suite: SuiteFile, options?: Options): Of<S>["score"];

/** Every mutant, with a test that kills it or the verdict that none can. */
export function mutants<const S extends ProgramSubject | MachineFile | SubjectFile>(subject: S, options?: Options): Of<S>["mutants"];

/** A program's complexity and paths, a machine's states and flaws, or a model's size. */
export function analyze(subject: SubjectFile, options: AgainstMachine): Required<MachineAnalysis>;
export function analyze<const S extends Subject>(subject: S, options?: Options): Of<S>["analysis"];

/** A part of a suite that covers all that the whole does. */
export function minimise(subject: ProgramSubject | SubjectFile, suite: SuiteFile, options?: Options): Suite<ProgramTest>;

/** A suite as runnable tests, or its mutation score as a Stryker report. */
export function exportSuite(
  subject: ProgramSubject | SubjectFile,
  suite: SuiteFile,
  format: "junit" | "pytest" | "rust" | "c" | "stryker",
  options?: Options,
): { name: string; text: string };

/** Thrown for any input that can't be used. */
export class EdgebookError extends Error {
  private constructor();
  name: "EdgebookError";
  hint: string | null;
  file: string | null;
  /** From 1. */
  line: number | null;
  /** What is unclear about a suite, each with the option that answers it. */
  questions: { question: string; option: "sheet" | "columns" | "dates" | "decimal" | "labels"; about: string | null }[];
}

export type Subject = Problem | SubjectFile;
/** A built-in problem's name, or the files of a problem's folder by name. */
export type Problem = string | { name?: string; files: Record<string, string> };
/** The name's extension says what kind of subject the text is. */
export interface SubjectFile<Name extends string = string> { name: Name; text: string }
export type ProgramSubject = Problem | SubjectFile<`${string}.c`>;
export type MachineFile = SubjectFile<`${string}.${"dot" | "gv" | "json" | "machine"}`>;
export type ModelFile = SubjectFile<`${string}.${"pict" | "txt"}`>;
export type GrammarFile = SubjectFile<`${string}.${"bnf" | "ebnf"}`>;
export type DomainFile = SubjectFile<`${string}.domain`>;
export type CauseEffectFile = SubjectFile<`${string}.ceg`>;

/** CSV, TSV, Markdown or JSON text; the bytes of those or of XLSX or ODS; a generated suite; or rows. */
export type SuiteFile = string | Uint8Array | ArrayBuffer | { tests: readonly object[] } | readonly object[];

/** The command line's flags. A subject reads the ones that apply to it. */
export interface Options {
  /** For a C file: each input's range, such as `"a=1..200"`. */
  inputs?: readonly string[];
  entry?: string;
  /** The problem or machine that says what is right. */
  against?: Problem | MachineFile;
  answer?: "after-input" | "all" | "last-line" | "last-number" | `after:${string}`;
  order?: readonly string[];
  printsDates?: "mdy" | "dmy" | "ymd";
  means?: Record<string, string>;

  count?: number;
  seed?: number;
  strength?: number;
  extraStates?: number;
  ignoreUnspecified?: boolean;
  partition?: string;
  operators?: readonly Operator[];
  /** A percentage. */
  sample?: number;
  weak?: boolean;
  criteria?: readonly string[];

  /** From an input's name or `expected` to a heading, a number from 1, or `"none"`. */
  columns?: Record<string, string | number>;
  labels?: Record<string, string>;
  dates?: "month-first" | "day-first";
  decimal?: "point" | "comma";
  sheet?: string | number;

  /** Called during long work, with the share done from 0 to 1. */
  onProgress?: (doing: string, share: number) => void;
}

type AgainstMachine = Options & { against: MachineFile };

export interface Suite<Test> { tests: Test[] }
export type InputValue = number | string | (number | string)[];
export interface ProgramTest { inputs: InputValue[]; expected: string }

export interface Score {
  tests: number;
  /** The tests that earn nothing, counted from 1. */
  wrong: number[];
  reasons: { test: number; reason: string }[];
  criteria: Record<string, { covered: number; feasible: number; total: number; missed: string[] }>;
}
export interface ProgramScore extends Score {
  /** The tests that earn credit and that the program fails. */
  failing: number[];
  /** The inputs over which obligations were decided. */
  domain: string;
}

export type Operator =
  | "relational" | "arithmetic" | "logical" | "constant" | "variable" | "negated-condition" | "statement-deletion" | "returned-value";
export interface ProgramMutant {
  id: string;
  operator: Operator;
  line: number;
  column: number;
  original: string;
  replacement: string;
  verdict: "killable" | "equivalent" | "undecided";
  witness: InputValue[] | null;
  /** How many valid inputs kill it; null if the domain was sampled. */
  size: number | null;
  /** Whether `size` is only a lower bound. */
  at_least: boolean;
  source: string;
}
export type MachineFault = "output" | "transfer" | "missing-state" | "extra-state";
export interface MachineMutant {
  id: string;
  operator: MachineFault;
  line: null;
  description: string;
  verdict: "killable" | "equivalent";
  witness: string[] | null;
  size: null;
  /** In DOT; null if there are too many to give. */
  source: string | null;
}

export interface FunctionAnalysis {
  name: string;
  nodes: number;
  edges: number;
  cyclomatic: number;
  cyclomatic_with_conditions: number;
  /** Null if it has a loop. */
  paths: { total: number; feasible: number; at_least: boolean } | null;
  halstead: Record<"distinct_operators" | "distinct_operands" | "operators" | "operands" | "volume" | "difficulty" | "effort", number>;
}
export interface ProgramAnalysis extends FunctionAnalysis {
  functions: FunctionAnalysis[];
  anomalies: {
    kind: "use-before-define" | "define-twice" | "define-kill" | "never-used";
    variable: string;
    line: number;
    message: string;
    certain: boolean;
  }[];
  crashes: string[];
  domain: string;
  /** With `against`: how it differs from that problem's reference. */
  comparison?: { verdict: "agrees" | "differs" | "undecided"; witness: InputValue[] | null; size: number | null; at_least: boolean };
}
export interface MachineAnalysis {
  kind: "mealy" | "moore" | "acceptor";
  states: number;
  transitions: number;
  start: string;
  inputs: string[];
  outputs: string[];
  complete: boolean;
  deterministic: boolean;
  strongly_connected: boolean;
  minimal: boolean;
  equivalent: string[][];
  unreachable: string[];
  dead: string[];
  no_return: string[];
  unspecified: [state: string, input: string][];
  contradictory: [state: string, input: string][];
  /** The blocks of k-equivalent states, for each k from 1. */
  partitions: string[][][] | null;
  /** A sequence that tells each pair of states apart, for up to 100 states. */
  distinguishing: { states: [string, string]; inputs: string[] }[] | null;
  dot: string;
  minimal_dot: string | null;
  /** An acceptor's language. */
  expression: string | null;
  /** With `against`: a sequence on which the two differ. */
  difference?: { inputs: string[]; reason: string } | null;
}
export interface ModelAnalysis extends Record<"parameters" | "constraints" | "strength" | "total" | "feasible" | "lower_bound", number> {
  warnings: string[];
}
export interface GrammarAnalysis { rules: number; productions: number; accepts_empty: boolean; left_recursive: string[]; warnings: string[] }
export interface DomainAnalysis { faults: { fault: string; size: number; witness: number[] | null }[] }
export interface CauseEffectAnalysis { causes: string[]; rules: string[][]; minimal: Record<string, string> }

type ClassTechnique = `${"weak" | "strong"}-${"normal" | "robust"}` | "pairwise" | "default-value";
export type ProgramTechnique =
  | "bva" | "robust" | "worst-case" | "robust-worst-case" | "output-boundaries" | ClassTechnique | `${ClassTechnique}:${string}`
  | "decision-table" | "requirements" | "random" | "special-values"
  | "statement" | "branch" | "condition" | "mcdc" | "loop" | "path" | "basis-path" | "prime-path"
  | "all-defs" | "all-uses" | "all-du-paths" | "mutation" | "weak-mutation";
export type MachineTechnique =
  | "states" | "transitions" | `${1 | 2 | 3}-switch` | "invalid" | "round-trips" | "tour" | "w" | "wp" | "complete"
  | `${MachineFault}-faults`;

/** What each family of subjects takes and gives. */
export interface Families {
  program: {
    technique: ProgramTechnique;
    test: ProgramTest;
    score: ProgramScore;
    mutants: { mutants: ProgramMutant[]; domain: string };
    analysis: ProgramAnalysis;
  };
  machine: {
    technique: MachineTechnique;
    test: { inputs: string[]; expected: string[] };
    score: Score;
    mutants: { mutants: MachineMutant[] };
    analysis: MachineAnalysis;
  };
  model: { technique: "pairwise" | "default-value"; test: { inputs: string[] }; score: Score; mutants: never; analysis: ModelAnalysis };
  grammar: { technique: "productions" | "broken-rules"; test: { inputs: [string]; expected: string }; score: Score; mutants: never; analysis: GrammarAnalysis };
  domain: { technique: "on-off"; test: { inputs: number[]; expected: string }; score: Score; mutants: never; analysis: DomainAnalysis };
  causeEffect: { technique: "decision-table"; test: { inputs: string[]; expected: string }; score: Score; mutants: never; analysis: CauseEffectAnalysis };
}

/** A subject's family. A file whose name isn't known when compiling could be of any. */
export type Of<S> = S extends ProgramSubject ? Families["program"]
  : S extends MachineFile ? Families["machine"]
  : S extends ModelFile ? Families["model"]
  : S extends GrammarFile ? Families["grammar"]
  : S extends DomainFile ? Families["domain"]
  : S extends CauseEffectFile ? Families["causeEffect"]
  : Families[keyof Families];
