//! Each result against enumeration.

use edgebook_logic::*;
use fastrand::Rng;

fn names(count: usize) -> Vec<String> {
    ["A", "B", "C", "D", "E", "F"][..count].iter().map(|name| (*name).to_owned()).collect()
}

/// The cheapest way to cover each subset of the cells, over all products and not only primes.
fn least_cost(function: &Function) -> (usize, usize) {
    let cells = 1usize << function.variables;
    let mut best = vec![(usize::MAX, 0); 1 << cells];
    best[0] = (0, 0);
    let terms = (0..cells).flat_map(|mask| (0..cells).map(move |value| Term { mask, value }));
    let terms = terms.map(|term| (term.mask.count_ones() as usize, function.cells_of_term(term)));
    let terms: Vec<_> =
        terms.filter(|term| term.1 & !(function.ones | function.free) == 0).collect();
    for covered in 0..best.len() {
        let (count, literals) = best[covered];
        for (size, held) in terms.iter().filter(|_| count != usize::MAX) {
            let next = covered | (held & function.ones) as usize;
            best[next] = best[next].min((count + 1, literals + size));
        }
    }
    best[function.ones as usize]
}

#[test]
fn minimal_sums_are_right_and_minimal() {
    let mut random = Rng::with_seed(3);
    for round in 0..400 {
        let variables = 2 + round % 5;
        let all = u64::MAX >> (64 - (1 << variables));
        let ones = (random.u64(..) | (random.u64(..) & random.u64(..))) & all;
        let function =
            Function { variables, ones, free: random.u64(..) & random.u64(..) & all & !ones };
        let sum = function.minimal_sum();
        let read =
            Expression::parse(&spell_sum(&sum, &names(variables)), &names(variables)).unwrap();
        assert_eq!(function.cells_of(&read) & !function.free, ones);
        if variables <= 4 {
            assert_eq!(cost(&sum), least_cost(&function), "{function:?}");
        }
    }
}

#[test]
fn notations_agree() {
    let function = Function { variables: 3, ones: 0, free: 0 };
    for text in ["A'B + C", "not a and b or c", "!A && B || C", "¬A ∧ B ∨ C", "((A + B')C')'"]
    {
        assert_eq!(
            function.cells_of(&Expression::parse(text, &names(3)).unwrap()),
            0b1010_1110,
            "{text}"
        );
    }
}

#[test]
fn table_checks_and_merging_agree_with_enumeration() {
    let mut random = Rng::with_seed(5);
    for _ in 0..300 {
        let count = random.u8(1..=4);
        let condition = |index| Condition {
            name: format!("c{index}"),
            entries: names(usize::from(random.u8(2..=4))),
        };
        let mut table = DecisionTable::new((0..count).map(condition).collect()).unwrap();
        for _ in 0..random.u8(..8) {
            let entries =
                table.conditions.iter().map(|condition| random.u32(1..=condition.any())).collect();
            table.rules.push(Rule { entries, action: random.u8(..2).to_string() });
        }
        let cases = table.combinations();
        let taking = |case: &Combination| -> Vec<usize> {
            let takes = |rule: &Rule| {
                (0..case.len()).all(|c| {
                    table.cells(rule)[c] == "-" || table.cells(rule)[c].contains(&names(4)[case[c]])
                })
            };
            (0..table.rules.len()).filter(|rule| takes(&table.rules[*rule])).collect()
        };
        let takers: Vec<Vec<usize>> = cases.iter().map(taking).collect();
        assert_eq!(table.gaps().len(), takers.iter().filter(|rules| rules.is_empty()).count());
        assert_eq!(
            table.rules.iter().map(Rule::count).sum::<usize>(),
            takers.iter().map(Vec::len).sum::<usize>()
        );
        let overlaps = table.overlaps();
        let pairs: usize =
            takers.iter().map(|rules| rules.len() * rules.len().saturating_sub(1) / 2).sum();
        assert_eq!(overlaps.iter().map(|overlap| overlap.shared.count()).sum::<usize>(), pairs);
        let actions = |table: &DecisionTable, case: &Combination| {
            ["0", "1"].map(|action| {
                table.rules.iter().any(|rule| rule.action == action && rule.applies(case))
            })
        };
        let torn = cases.iter().any(|case| actions(&table, case) == [true, true]);
        assert_eq!(overlaps.iter().any(|overlap| overlap.contradictory), torn);
        let merged = table.clone().merged();
        assert!(cases.iter().all(|case| actions(&table, case) == actions(&merged, case)));
        for rule in &table.rules {
            let read = table
                .conditions
                .iter()
                .zip(table.cells(rule))
                .map(|(c, cell)| c.read(&cell).unwrap());
            assert_eq!(read.collect::<Vec<_>>(), rule.entries);
        }
    }
}

#[test]
fn each_constraint_keeps_the_right_combinations() {
    for (constraint, expected) in [
        ("exclusive a, b", [None, Some("x"), Some("x, y"), Some("none")]),
        ("inclusive a, b", [Some("x, y"), Some("x"), Some("x, y"), None]),
        ("one a b", [None, Some("x"), Some("x, y"), None]),
        ("a requires b", [Some("x, y"), None, Some("x, y"), Some("none")]),
        ("y masks x", [Some("y"), Some("x"), Some("y"), Some("none")]),
    ] {
        let source = format!(
            "cause a: first\r\ncause b\nnode n = a or b\neffect x = n\neffect y = b: why\n{constraint}"
        );
        let graph = Graph::parse(&source).unwrap();
        let effects = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|case| graph.effects(&case));
        assert_eq!(effects, expected.map(|effects| effects.map(String::from)), "{constraint}");
    }
    assert!(
        Graph::parse("cause a\ncause b\none a b\na requires b\nb requires a")
            .unwrap_err()
            .message
            .contains("contradict")
    );
}

#[test]
fn a_graphs_table_has_one_right_rule_for_each_allowed_combination() {
    let mut random = Rng::with_seed(6);
    for _ in 0..200 {
        let mut source: String = names(5).iter().map(|name| format!("cause {name}\n")).collect();
        for effect in 0..3 {
            let [a, b, c, d] = [(); 4].map(|()| names(5)[usize::from(random.u8(..5))].clone());
            source += &format!("effect e{effect} = {a}{b}' + {c}{d}\n");
        }
        source += ["", "one A B C", "D requires E", "exclusive A E\ne0 masks e1"]
            [usize::from(random.u8(..4))];
        let graph = Graph::parse(&source).unwrap();
        let table = graph.decision_table();
        for case in table.combinations() {
            let Some(effects) = graph.effects(&case) else { continue };
            let rules = table.rules.iter().filter(|rule| rule.applies(&case));
            assert_eq!(rules.map(|rule| &rule.action).collect::<Vec<_>>(), [&effects], "{source}");
        }
    }
}

#[test]
fn no_text_makes_the_readers_panic() {
    let pieces = [
        "cause ",
        "effect e = ",
        "node ",
        "one ",
        " requires ",
        " masks ",
        "a",
        "b ",
        "é",
        "\n",
        "(",
        ")",
        "'",
        "!",
        "&&",
        "|",
        ":",
        ",",
        "=",
        "1",
    ];
    let mut random = Rng::with_seed(1);
    for _ in 0..10_000 {
        let tail: String = (0..random.u8(..9))
            .map(|_| pieces[usize::from(random.u8(..pieces.len() as u8))])
            .collect();
        let source = format!("cause a\ncause b\n{tail}");
        match Graph::parse(&source) {
            Ok(graph) => assert!(!graph.decision_table().rules.is_empty()),
            Err(error) => assert!(source.get(error.bytes).is_some()),
        }
    }
    assert!(Expression::parse(&"(".repeat(1_000), &[]).is_err());
}

#[test]
fn the_lessons_graphs_have_the_sizes_that_it_quotes() {
    let lesson = include_str!("../../../../exercises/lessons/cause-effect-graphs.md");
    let graphs: Vec<&str> = lesson.split("\"\"\"").skip(1).step_by(2).collect();
    let mended = Graph::parse(&format!("{}keep masks warn", graphs[0])).unwrap();
    assert_eq!(mended.decision_table().rules.len(), 4);
    let transfer = Graph::parse(graphs[graphs.len() - 1]).unwrap();
    let cases = transfer.blank_table().combinations();
    assert_eq!(
        (cases.len(), cases.iter().filter_map(|case| transfer.evaluate(case)).count()),
        (64, 18)
    );
}
