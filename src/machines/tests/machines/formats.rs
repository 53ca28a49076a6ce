//! Reading and writing text, state tables, DOT and GraphWalker JSON.

use crate::{course, fuzz, random_machine, read, refusal, suite};
use edgebook_machines::compare::{Relation, compare};
use edgebook_machines::formats::{self, dot, state_table, text};
use edgebook_machines::generate::{Method, generate};
use edgebook_machines::{Kind, Machine, symbols};

const DOT: &str = r#"/* a gate */ strict digraph "gate" {
  rankdir=LR; node [shape=circle]
  a [label="Locked"] b [label=Open];
  subgraph cluster { b -> a [label = "PUSH(x,y) / CLICK+LOCK[1]"] }
  a:e -> b [color=red, label="coin/un" + "lock"]; // pays
  a -> a [label="PUSH(x,y)/alarm\nkick/"]
  b -> b [label=<coin | kick<br />thanks>]
  __start0 [label="" shape="none"]; __start0 -> a;
}"#;

const WALKER: &str = r#"{"models": [
  {"name": "Shop", "startElementId": "e0", "actions": ["items = 0;"],
   "vertices": [{"id": "n0", "name": "v_Shelf"}, {"id": "n1", "name": "v_Till", "sharedState": "PAY"}],
   "edges": [
    {"id": "e0", "name": "e_Enter", "targetVertexId": "n0"},
    {"id": "e1", "name": "e_Take", "actions": ["items++;"], "sourceVertexId": "n0", "targetVertexId": "n0"},
    {"id": "e2", "name": "e_Queue", "guard": "items > 0", "sourceVertexId": "n0", "targetVertexId": "n1"}]},
  {"vertices": [{"id": "n0", "name": "v_Till", "sharedState": "PAY"}, {"id": "n1", "name": "v_Paid"}],
   "edges": [
    {"id": "e0", "name": "e_Pay", "sourceVertexId": "n0", "targetVertexId": "n1"},
    {"id": "e1", "name": "e_Pay", "sourceVertexId": "n0", "targetVertexId": "n0"}]}]}"#;

fn transitions(machine: &Machine) -> Vec<String> {
    let spell = |t| format!("{} {}", machine.describe(t), machine.output_name(t.output));
    machine.transitions.iter().map(spell).collect()
}

#[test]
fn dot_as_tools_and_people_write_it() {
    let machine = read(DOT);
    let expected = [
        "Open –PUSH(x,y)→ Locked CLICK+LOCK[1]",
        "Locked –coin→ Open unlock",
        "Locked –PUSH(x,y)→ Locked alarm",
        "Locked –kick→ Locked -",
        "Open –coin→ Open thanks",
        "Open –kick→ Open thanks",
    ];
    assert_eq!(transitions(&machine), expected);
    assert_eq!(machine.start, 0);
    assert_eq!(read(&DOT.replace("__start0 -> a;", "")).start, 1);
    assert_eq!(
        read(&format!("\u{feff}{}", DOT.replace('\n', "\r\n").replace("  ", "\t"))),
        machine
    );
    let moore =
        read(r#"digraph { A [label="{ A | idle }"]; B [label="B|beep"]; A -> B [label=coin] }"#);
    assert_eq!((moore.kind, transitions(&moore)), (Kind::Moore, vec!["A –coin→ B beep".into()]));
}

#[test]
fn bad_files_name_the_place_and_the_cause() {
    for (source, expected) in [
        (
            "digraph {\na -> b [label=\"x/y\"]\nb -> a }",
            "line 3: the edge from `b` to `a` has no label",
        ),
        (
            "digraph {\na -> b [label=\"x/y\"]\nb -> a [label=x] }",
            "line 3: the edge from `b` to `a` has no output",
        ),
        ("graph { a -- b }", "`digraph`"),
        ("digraph {\na -> b [label=\"x/y]}", "line 2: a quoted string isn't closed"),
        ("A -> B : x\nA -> B", "line 2: the transition needs an input"),
        ("inputs: x\nA -> B : y", "line 2: there is no input `y`"),
        ("", "no states yet"),
        ("{\"tests\": []}", "isn't a GraphWalker model"),
        (&WALKER.replace("items > 0", "isOpen()"), "the guard `isOpen()` of `e_Queue`"),
        (&WALKER.replace("items > 0", "cash > 0"), "no action gives `cash` its first value"),
    ] {
        assert!(refusal(source).contains(expected), "{}", refusal(source));
    }
}

#[test]
fn every_format_reads_back_what_it_writes() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..90 {
        let kind = [Kind::Mealy, Kind::Moore, Kind::Acceptor][round % 3];
        let mut machine = random_machine(&mut random, kind, 4, 3, 9);
        machine.states = ["state", "a -> b", "x\\n|\"y\"", "é{1}.history"].map(String::from).into();
        machine.inputs = ["f(x,y)", "a/b c", "# [n=1]"].map(String::from).into();
        if kind != Kind::Acceptor {
            machine.outputs = ["n = 1, x++", "<b>/ε"].map(String::from).into();
        }
        let rows = state_table::write(&machine);
        let mut copies = vec![read(&text::write(&machine))];
        copies.push(state_table::read(kind, &machine.inputs, "", &rows).unwrap());
        // DOT marks an acceptor only by its accepting states.
        if kind != Kind::Acceptor || machine.state_outputs.contains(&1) {
            copies.push(read(&dot::write(&machine)));
        }
        for copy in copies {
            assert_eq!((copy.kind, &copy.states), (kind, &machine.states));
            assert_eq!(compare(&copy, &machine, Relation::Equivalent).unwrap(), None);
        }
        assert_eq!(symbols::read(&machine.spell(&[2, 0, 1]), &machine.inputs).len(), 3);
    }
}

#[test]
fn graphwalker_guards_bound_counters_and_shared_states() {
    let rising = read(WALKER);
    assert_eq!(rising.notes, ["`items` has no limit in the model, so 3 stands for 3 or more."]);
    assert_eq!(rising.states.len(), 1 + 4 + 3 + 3);
    let odd = read(&WALKER.replace("items > 0", "items % 2"));
    assert!(odd.notes[0].contains("kept within -4..4"), "{:?}", odd.notes);
    let is_open: [fn(usize) -> bool; 2] = [|items| items > 0, |items| items % 2 == 1];
    for (machine, is_open) in [rising, odd].iter().zip(is_open) {
        for test in [suite(machine, "tour", 0), suite(machine, "1-switch", 0)].concat() {
            let inputs = machine.spell(&test.inputs);
            assert!(inputs.starts_with("e_Enter"));
            for (at, _) in inputs.match_indices("e_Queue") {
                assert!(is_open(inputs[..at].matches("e_Take").count()), "{inputs}");
            }
        }
    }
}

/// Runs when the public samples are beside the project.
#[test]
fn public_samples_are_read() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/public");
    let files = ["dot", "graphwalker"]
        .iter()
        .flat_map(|kind| std::fs::read_dir(format!("{folder}/{kind}")));
    for file in files.flatten().flatten() {
        let machine = read(&std::fs::read_to_string(file.path()).unwrap());
        let is_nondeterministic = file.file_name() == "onfsm_1.dot";
        assert_eq!(generate(&machine, Method::Tour, 0).is_err(), is_nondeterministic, "{file:?}");
        assert!(machine.never_entered.is_empty());
    }
}

#[test]
fn damaged_files_never_panic() {
    let lift = include_str!("../../../../exercises/machines/lift.machine");
    for sample in [DOT, WALKER, lift, &text::write(&course("zczc")), &text::write(&course("lamp"))]
    {
        fuzz(sample, |source| {
            if let Ok(model) = formats::read(source) {
                assert!(model.machine.start < model.machine.states.len());
                drop(generate(&model.machine, Method::Tour, 0));
            }
        });
    }
    let inputs = ["f(x,y)".to_owned(), "é".to_owned()];
    fuzz("\"f(x,y)\", éé; f(x,y) | B / 1", |text| {
        drop(symbols::read(text, &inputs));
        drop(state_table::read(Kind::Mealy, &inputs, text, &[vec![text.to_owned(); 3]]));
    });
}
