//! Flow graphs and the criteria on them, against values worked out on paper.

use crate::support::*;
use edgebook_engine::flow::{AnomalyKind, Halstead, Reduction};

#[test]
fn the_traditional_triangle() {
    let subject = bare(&shipped("traditional-triangle.c"), "a=1..200 b=1..200 c=1..200");
    let analysis = subject.analysis(&|_, _| {}).entry;
    assert_eq!((analysis.cyclomatic, analysis.paths.unwrap().feasible), (14, 11));
    let reached = |technique| counts(&subject, "path", &generated(&subject, technique)).0;
    assert_eq!((reached("bva"), reached("worst-case")), (7, 11));
}

#[test]
fn power() {
    let subject = bare(&shipped("power.c"), "x=1..9 y=-5..5");
    let analysis = subject.analysis(&|_, _| {}).entry;
    assert_eq!(
        (analysis.nodes, analysis.edges, analysis.cyclomatic, analysis.paths),
        (11, 13, 4, None)
    );
    // The two tests of y < 0 always agree, and a negative y always enters the loop.
    assert_eq!(counts(&subject, "path", &[]), (0, 3, 8));
    assert_eq!(counts(&subject, "basis-path", &[]), (0, 3, 4));
    assert_eq!(counts(&subject, "loop", &rows("2|0|1\n2|-2|0.25")), (2, 4, 4));
    let graph = &subject.flow().graphs[0];
    let mut reduction = Reduction::new(graph);
    while let Some(block) = reduction.easiest(graph) {
        reduction.remove(block, 2);
    }
    assert_eq!(
        (reduction.links[0].expression.as_str(), reduction.links[0].paths),
        ("a(bd + ce)f(gi)*h(jl + k)m", 12)
    );
    assert_eq!(graph.matrix_power(7)[0][graph.end()], 2);
    let last = subject.steps(&[2, 3]).pop().unwrap();
    assert_eq!(
        last.variables.iter().map(|(_, value)| value.as_str()).collect::<Vec<_>>(),
        ["2", "3", "0", "8.0"]
    );
}

#[test]
fn mcdc_takes_any_valid_pair_and_drops_what_has_none() {
    let subject =
        bare("int f(int a, int b, int c) { return a && (b || c); }", "a=0..1 b=0..1 c=0..1");
    assert_eq!(generated(&subject, "mcdc").len(), 4);
    assert_eq!(counts(&subject, "mcdc", &rows("0|1|1|0\n1|0|1|1")).0, 1);
    assert_eq!(counts(&subject, "mcdc", &rows("0|0|0|0\n1|0|0|0\n1|1|1|1\n1|0|1|1")).0, 3);
    assert_eq!(
        counts(&bare("int f(int a) { return a > 2 && a > 1; }", "a=0..5"), "mcdc", &[]),
        (0, 1, 2)
    );
}

#[test]
fn prime_paths_and_data_flow_of_one_loop() {
    let subject = bare(
        "int f(int n) {\nint s = 0;\nwhile (n > 0) {\ns = s + n;\nn = n - 1;\n}\nreturn s;\n}",
        "n=0..5",
    );
    // Start 1 2 3, Start 1 2 4 End, 2 3 2, 3 2 3, and 3 2 4 End.
    assert_eq!(counts(&subject, "prime-path", &rows("1|1")), (3, 5, 5));
    // Each of n's two definitions reaches four uses, and each of s's reaches two.
    assert_eq!(counts(&subject, "all-uses", &rows("1|1")), (6, 12, 12));
    assert_eq!(counts(&subject, "all-du-paths", &rows("0|0\n2|3")), (12, 12, 12));
    assert_eq!(counts(&subject, "all-defs", &rows("0|0")), (2, 4, 4));
}

#[test]
fn anomalies_and_measures() {
    let source = "int f(int a) {\nint b, c, d = 1;\nd = 2;\nif (a) b = d;\na = b;\nreturn b;\n}";
    let found: Vec<_> = bare(source, "a=0..1")
        .anomalies()
        .into_iter()
        .map(|anomaly| (anomaly.line, anomaly.kind, anomaly.certain))
        .collect();
    use AnomalyKind::*;
    assert_eq!(
        found,
        [
            (2, NeverUsed, true),
            (2, DefineTwice, true),
            (5, DefineKill, true),
            (5, UseBeforeDefine, false),
            (6, UseBeforeDefine, false)
        ]
    );
    let measures = Halstead::of("x = (x + 1) * y;");
    assert_eq!(
        (measures.distinct_operators, measures.distinct_operands, measures.volume),
        (5, 3, 27.0)
    );
}

#[test]
fn weak_mutation_asks_only_for_infection() {
    let subject = bare("int f(int a) { int b = a + 1; return b > 3; }", "a=0..9");
    let killed = |criterion| counts(&subject, criterion, &rows("9|1")).0;
    assert_eq!((killed("mutation:constant"), killed("weak-mutation:constant")), (0, 4));
}

#[test]
fn selection_keeps_every_test_that_an_edit_changes() {
    let subject = bare(&shipped("traditional-triangle.c"), "a=1..5 b=1..5 c=1..5");
    let points: Vec<_> = (0..125).map(|index| subject.domain().valid.point(index)).collect();
    let mut skipped = 0;
    for mutant in subject.mutants() {
        let edited = bare(&mutant.source(&subject.source), "a=1..5 b=1..5 c=1..5");
        let selected =
            subject.affected_by(&edited, &points.iter().map(Vec::as_slice).collect::<Vec<_>>());
        for (point, _) in points.iter().zip(selected).filter(|(_, selected)| !selected) {
            assert_eq!(edited.program.outcome(point), subject.program.outcome(point));
            skipped += 1;
        }
    }
    assert!(skipped > subject.mutants().len() * 125 / 3);
}
