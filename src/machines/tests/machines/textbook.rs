//! The values that Mathur, Beizer and BS 7925-2 give for their machines.

use crate::{course, read, suite};
use edgebook_machines::analysis::Analysis;
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::factors::Factors;
use edgebook_machines::generate::{Method, Specification, chow, generate};
use edgebook_machines::partition::{Refinement, minimise, v_equivalence};
use edgebook_machines::suite::{Part, Written, judge};
use edgebook_machines::{Machine, Table};

fn obligations(machine: &Machine, name: &str) -> Obligations {
    Obligations::of(machine, Criterion::named(name).unwrap()).unwrap()
}

#[test]
fn mathurs_partitions() {
    let machine = course("mathur");
    let table = Table::of(&machine, "").unwrap();
    let refinement = Refinement::new(&table, &[]);
    let spell = |blocks: Vec<Vec<usize>>| -> String {
        blocks.iter().map(|block| machine.spell_states(block).replace(['q', ' '], "")).collect()
    };
    let rounds: Vec<_> =
        (1..refinement.rounds.len()).map(|k| spell(refinement.blocks(k))).collect();
    assert_eq!(rounds, ["{1,2,3}{4,5}", "{1,2}{3}{4,5}", "{1,2}{3}{4}{5}", "{1}{2}{3}{4}{5}"]);
    assert_eq!(machine.spell(&refinement.separate(&table, 0, 1).unwrap()), "b a a a");
    assert_eq!(spell(v_equivalence(&table, &[], &[vec![0, 0], vec![1]])), "{1,2}{3}{4,5}");
}

#[test]
fn mathurs_w_suite_kills_all_fifty_faults() {
    let machine = course("mathur");
    let generated = generate(&machine, Method::W, 0).unwrap();
    let text: String = generated.steps.iter().map(|step| step.text.as_str()).collect();
    for fact in
        ["P has 11 words", "W = {a, a a, a a a, b a a a}", "Of the 44 tests, 29 are distinct"]
    {
        assert!(text.contains(fact), "{fact} in {text}");
    }
    assert_eq!(generated.tests.len(), 12);
    let tests: Vec<_> = generated.tests.iter().collect();
    let killed = |name| obligations(&machine, name).first_met_by(&machine, &tests);
    let killers = [killed("output-faults"), killed("transfer-faults")].concat();
    assert_eq!((killers.len(), killers.iter().flatten().count()), (50, 50));
    let weak = chow::w(&Specification::new(&machine, 0).unwrap(), Some(&[vec![0, 0, 0]]));
    assert!(weak.unwrap_err().message.contains("`q1` from `q2`"));
}

#[test]
fn beizers_tape_control() {
    let machine = course("tape");
    let analysis = Analysis::of(&machine).unwrap();
    assert_eq!(analysis.equivalent, [[0, 2]]);
    assert_eq!(analysis.dead, [6]);
    assert_eq!(analysis.unspecified, [(6, 0), (6, 1)]);
    assert!(analysis.unreachable.is_empty() && analysis.is_deterministic());
    assert!(!analysis.is_strongly_connected() && !analysis.is_minimal());
    assert_eq!(minimise(&machine).unwrap().states, ["1", "2", "4", "5", "6", "7"]);
    let refused = generate(&machine, Method::Wp, 0).unwrap_err().message;
    assert!(refused.contains("state `7` has no transition on `OKAY`"), "{refused}");
}

#[test]
fn the_clock_display() {
    let machine = course("clock");
    let counts = ["transitions", "1-switch", "invalid"].map(|n| obligations(&machine, n).all.len());
    assert_eq!(counts, [6, 10, 10]);
    assert_eq!(suite(&machine, "tour", 0)[0].inputs.len(), 6);
}

#[test]
fn the_detector_needs_an_output_before_its_states_differ() {
    let detector = course("zczc");
    assert!(Analysis::of(&detector).unwrap().findings(&detector).is_empty());
    let text = edgebook_machines::formats::text::write(&detector).replace("accept: ZCZC", "");
    assert_eq!(Analysis::of(&read(&text)).unwrap().equivalent, [[0, 1, 2, 3, 4]]);
}

#[test]
fn only_right_and_undisputed_tests_count() {
    let machine = course("mathur");
    let rows = [
        ["baaa", "1101", "q4 q3 q5 q2"],
        ["B, a", "1;1", "q1 q4 q3"],
        ["a", "0", ""],
        ["a", "1", ""],
        ["b", "1", "q5"],
        ["c", "1", ""],
        ["a a", "0", ""],
    ];
    let written =
        rows.map(|[inputs, outputs, states]| Written::read(&machine, inputs, outputs, states));
    let parts: Vec<_> =
        judge(&machine, &written).into_iter().map(|v| v.err().map(|m| m.part)).collect();
    let [inputs, outputs, states] = [Part::Inputs, Part::Outputs, Part::States].map(Some);
    assert_eq!(parts, [None, None, outputs, outputs, states, inputs, outputs]);
}

#[test]
fn factors_multiply_and_rules_strike_out() {
    let factors = Factors::parse("gear: R, N, 1, 2\nengine: on, off\nmoving: true, false").unwrap();
    let impossible = factors.impossible("engine == off and moving\ngear == 2 && !moving").unwrap();
    let by = |line| impossible.iter().filter(|rule| **rule == line).count();
    assert_eq!((by(None), by(Some(1)), by(Some(2))), (10, 4, 2));
    assert!(factors.impossible("gear == park").unwrap_err().message.contains("`park`"));
    crate::fuzz("a: x, y\nb: 1, 2", |text| drop(Factors::parse(text)));
    crate::fuzz("(gear != R or !moving) && gear % 2 < -1", |text| drop(factors.impossible(text)));
}
