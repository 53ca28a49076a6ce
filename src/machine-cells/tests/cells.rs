//! The cells in each mode, and the numbers in their lessons.

use edgebook_machine_cells::KINDS;
use edgebook_panel::{Block, Cell, CellKind, Command, Context, File, Files, Mode, Panel, Work};

const COURSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises");

/// A cell of a lesson, with the cells that it reads.
#[derive(Clone)]
struct Live {
    cell: Cell,
    linked: Vec<Cell>,
    mode: Mode,
}

fn cell(kind: &str, id: &str, body: &str) -> Cell {
    let mut settings: edgebook_panel::Settings = toml::from_str(body).unwrap();
    settings.retain(|name, _| !["id", "title", "of", "marks"].contains(&name.as_str()));
    Cell { kind: kind.to_owned(), id: id.to_owned(), settings, work: Work::default() }
}

fn lesson(name: &str, id: &str) -> Live {
    let text = std::fs::read_to_string(format!("{COURSE}/lessons/{name}.md")).unwrap();
    let block = text.split("```").find(|block| block.contains(&format!("\nid = \"{id}\"\n")));
    let (kind, body) = block.unwrap().split_once('\n').unwrap();
    let of = body.lines().find_map(|line| line.strip_prefix("of = "));
    let linked = Vec::from_iter(of.map(|id| lesson(name, id.trim_matches('"')).cell));
    Live { cell: cell(kind, id, body), linked, mode: Mode::Practice }
}

impl Live {
    fn kind(&self) -> &'static CellKind {
        KINDS.iter().find(|kind| kind.name == self.cell.kind).unwrap()
    }

    fn with_context<T>(&self, action: impl FnOnce(&Context) -> T) -> T {
        let read = |file: std::fs::DirEntry| {
            let path = format!("machines/{}", file.file_name().to_string_lossy());
            (path, std::fs::read_to_string(file.path()).unwrap())
        };
        let files: Files =
            std::fs::read_dir(format!("{COURSE}/machines")).unwrap().flatten().map(read).collect();
        action(&Context {
            linked: &self.linked,
            mode: self.mode,
            ..Context::new(&self.cell, &files)
        })
    }

    fn panel(&self) -> Panel {
        self.with_context(self.kind().run).unwrap()
    }

    fn shown(&self) -> String {
        format!("{:?}", self.panel().blocks)
    }

    fn share(&self) -> f64 {
        self.panel().score.unwrap().share
    }

    fn with(mut self, work: Work) -> Self {
        self.cell.work.0.extend(work.0);
        self
    }

    fn text(self, field: &str, text: &str) -> Self {
        self.with(Work::of(field, text))
    }

    fn rows(self, field: &str, rows: &[&[&str]]) -> Self {
        let row = |row: &&[&str]| row.iter().map(|&cell| cell.to_owned()).collect();
        self.with(Work::of(field, rows.iter().map(row).collect::<Vec<_>>()))
    }

    fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    fn solved(self) -> Self {
        let work = self.with_context(self.kind().solve.unwrap()).unwrap();
        self.with(work)
    }

    fn send(&self, name: &str, uploads: Vec<File>) -> Option<edgebook_panel::Effect> {
        let command = Command { name: name.to_owned(), uploads };
        self.with_context(|context| self.kind().command.unwrap()(context, &command)).ok()
    }

    fn press(self, name: &str) -> Self {
        let work = self.send(name, Vec::new()).unwrap().set;
        self.with(work)
    }

    /// Each meter's two numbers.
    fn meters(&self) -> Vec<(usize, usize)> {
        fn collect(blocks: &[Block]) -> Vec<(usize, usize)> {
            let within = |block: &Block| match block {
                Block::Meters(meters) => meters.iter().map(|m| (m.covered, m.feasible)).collect(),
                Block::Columns(columns) => collect(&columns.concat()),
                Block::Tabs { blocks, .. } => collect(blocks),
                _ => Vec::new(),
            };
            blocks.iter().flat_map(within).collect()
        }
        collect(&self.panel().blocks)
    }
}

#[test]
fn templates_can_be_solved_and_keep_quiet_in_an_exam() {
    for kind in KINDS.iter().filter(|kind| kind.solve.is_some()) {
        let live = Live {
            cell: cell(kind.name, "new", kind.template),
            linked: Vec::new(),
            mode: Mode::Graded,
        };
        assert!(live.share() < 1.0, "{}", kind.name);
        assert!(!live.shown().contains("Hints"), "{}", kind.name);
        let mut solved = live.solved();
        assert_eq!(solved.share(), 1.0, "{}", kind.name);
        solved.cell.settings.retain(|name, _| !kind.secrets.contains(&name.as_str()));
        assert!(!solved.panel().blocks.is_empty());
        let exam = solved.mode(Mode::Exam);
        assert!(exam.panel().score.is_none() && !exam.shown().contains("Good"), "{}", kind.name);
    }
}

const GATE: &str =
    "P -> Q : ticket / raise\nP -> P : car / alarm\nQ -> P : car / lower\nQ -> Q : ticket / return";

#[test]
fn any_sound_repair_is_accepted_and_no_shortcut_is() {
    let gate = || lesson("state-graphs", "gate");
    assert_eq!(gate().text("text", GATE).share(), 1.0);
    assert_eq!(gate().text("text", "A -> A : ticket, car / raise\nfinal: A").share(), 0.0);
    assert_eq!(gate().text("text", &format!("{GATE}\nR -> P : car, ticket / alarm")).share(), 0.9);
    let mut tests = lesson("state-graphs", "gate-tests");
    assert!(tests.panel().score.is_none() && tests.shown().contains("deterministic"));
    tests.linked[0].work = Work::of("text", "A -> A : ticket / raise");
    assert_eq!((tests.meters(), tests.share()), (vec![(1, 1)], 0.0));
}

#[test]
fn a_machine_can_be_repaired_in_its_table() {
    let table = lesson("state-graphs", "gate").press("as-table");
    assert_eq!(
        table.cell.work.rows("table").unwrap()[0],
        ["Shut", "Up / raise", "Shut / alarm | Up / raise"]
    );
    let mended = table.rows(
        "table",
        &[&["Shut", "Up/raise", "Shut/alarm"], &[""], &["Up", "Up/return", "Shut/lower"]],
    );
    assert_eq!(mended.share(), 1.0);
    assert_eq!(mended.press("as-text").share(), 1.0);
}

#[test]
fn a_machine_goes_out_and_comes_back_as_dot() {
    let file =
        lesson("state-graphs", "tape").solved().send("dot", Vec::new()).unwrap().download.unwrap();
    let tape = lesson("state-graphs", "tape");
    let opened = tape.send("open", vec![file]).unwrap().set;
    assert_eq!(tape.with(opened).share(), 1.0);
}

#[test]
fn wrong_rows_earn_nothing_and_cost_marks_when_graded() {
    let right: &[&str] =
        &["reset set-time mode reset set-date mode", "edit-time time date edit-date date time"];
    let tests =
        lesson("covering-machines", "transitions").rows("tests", &[right, &["mode", "time"]]);
    assert!(tests.share() == 1.0 && tests.shown().contains("mode gives date"));
    let graded = tests.mode(Mode::Graded);
    assert!(graded.share() == 0.5 && !graded.shown().contains("mode gives date"));
    let oracle = lesson("covering-machines", "switches").rows("tests", &[&["mode mode"]]);
    assert!(oracle.clone().mode(Mode::Graded).send("fill", Vec::new()).is_none());
    assert_eq!(oracle.press("fill").meters(), [(1, 10)]);
}

#[test]
fn a_suite_goes_out_and_comes_back() {
    let file =
        lesson("statecharts", "states").solved().send("csv", Vec::new()).unwrap().download.unwrap();
    let empty = lesson("statecharts", "states").rows("tests", &[]);
    let imported = empty.send("import", vec![file]).unwrap().set;
    assert_eq!(empty.with(imported).meters()[0], (20, 20));
}

#[test]
fn the_tours_are_as_their_lessons_say() {
    assert_eq!(lesson("covering-machines", "transitions").meters(), [(3, 6), (4, 4)]);
    let shortest = lesson("covering-machines", "tour").solved();
    assert!(shortest.shown().contains("13 of at most 13"));
    let [_, outputs, transfers] = shortest.meters()[..] else { panic!() };
    assert!(outputs == (10, 10) && transfers.0 < 40);
    let [transfers, transitions, outputs, _] = lesson("complete-suites", "survivors").meters()[..]
    else {
        panic!()
    };
    assert!(transfers.0 < 40 && transfers.1 == 40 && [transitions, outputs] == [(10, 10); 2]);
}

#[test]
fn the_w_method_is_as_its_lesson_says() {
    let w = lesson("complete-suites", "w").text("_view", "Faults found");
    let all_found =
        |live: &Live| live.meters().iter().map(|(found, all)| found == all).collect::<Vec<_>>();
    assert_eq!(all_found(&w), [true, true, true, false]);
    assert_eq!(all_found(&w.text("extra-states", "1")), [true; 4]);
}

#[test]
fn the_tape_programs_are_as_their_lesson_says() {
    let outside = lesson("machines-in-code", "outside");
    assert!(
        outside.shown().contains("The program passes.")
            && outside.shown().contains("A test of 6 inputs")
    );
    let mut tour = lesson("covering-machines", "transitions");
    for name in ["file", "starter"] {
        tour.cell.settings[name] = outside.cell.settings[name].clone();
    }
    assert_eq!(tour.meters()[0], (12, 12));
    let inside = |states| {
        let row = ["ERROR ERROR ERROR OKAY", "REWRITE REWRITE ERASE NONE", states];
        lesson("machines-in-code", "inside").rows("tests", &[&row]).share()
    };
    assert_eq!([inside(""), inside("Retry1 Retry2 Erase1 Ready")], [0.0, 1.0]);
    for broken in
        ["int step(int input) { while (1) {} }", "int step(int i) { return 1 / i; }", "int x"]
    {
        assert_eq!(lesson("machines-in-code", "flags").text("program", broken).share(), 0.0);
    }
}

#[test]
fn partitions_are_read_in_any_order_and_wrong_ones_are_explained() {
    let rounds = lesson("equivalent-states", "rounds");
    let answered =
        rounds.rows("answers", &[&["q5 q4 | q3,q1,q2"], &["{q1 q2 q3} {q4 q5}"], &["{q1}"]]);
    assert_eq!(answered.share(), 0.25);
    assert!(answered.shown().contains("q1 and q3 belong apart: on a a"));
    let pairs = lesson("equivalent-states", "sequences")
        .rows("answers", &[&[""], &["aaa"], &["aaa"], &["baaa"]]);
    assert!(pairs.share() == 0.5 && pairs.shown().contains("can be done with 2 inputs"));
}

#[test]
fn ruling_out_everything_earns_less_than_the_starter() {
    let oven = lesson("state-graphs", "oven");
    assert_eq!(oven.share(), 0.4);
    assert_eq!(oven.clone().text("rules", "true").share(), 0.0);
    assert!(oven.solved().shown().contains("(\"States left\", \"3\")"));
}

#[test]
fn a_half_typed_condition_leaves_those_above_it_in_force() {
    let rules = "door == open and heater == on\nlamp ==";
    assert_eq!(lesson("state-graphs", "oven").text("rules", rules).share(), 0.4);
}

#[test]
fn filling_in_replaces_the_outputs_of_a_test_that_was_changed() {
    let tour = lesson("covering-machines", "tour").rows("tests", &[&["b a a", "1"]]).press("fill");
    assert_eq!(tour.cell.work.rows("tests").unwrap()[0], ["b a a", "1 1 0"]);
    assert!(tour.shown().contains("Ends in q5"));
    let two = tour.rows("tests", &[&["a", "0"], &["a", "0"]]);
    assert!(two.shown().contains("2 of at most 1"));
}

#[test]
fn feedback_is_in_the_column_where_one_types() {
    let first_column = |live: Live| match &live.panel().blocks[0] {
        Block::Columns(columns) => columns[0].clone(),
        other => panic!("{other:?}"),
    };
    let tests = first_column(lesson("statecharts", "states"));
    assert!(tests.iter().any(|block| matches!(block, Block::Hints(_))));
    let repair = first_column(lesson("state-graphs", "tape"));
    let [Block::Editor(_), Block::Note(_, verdict), ..] = &repair[..] else { panic!() };
    assert!(verdict.contains("your machine has no transition"), "{verdict}");
}

#[test]
fn the_tape_diagrams_are_narrow_enough_to_read_on_a_phone() {
    for live in [lesson("state-graphs", "tape"), lesson("machines-in-code", "outside")] {
        let shown = live.shown();
        let size = shown.split_once("viewBox=\\\"0 0 ").unwrap().1;
        let width: f64 = size.split(' ').next().unwrap().parse().unwrap();
        assert!(width < 420.0, "{width}");
    }
}

#[test]
fn blocks_without_braces_are_told_so() {
    let rounds = lesson("equivalent-states", "rounds").rows("answers", &[&["q1 q2 q3, q4 q5"]]);
    assert!(rounds.shown().contains("its own braces"));
}
