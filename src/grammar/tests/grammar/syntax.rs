//! Reading, parsing, generating and scoring.

use edgebook_grammar::{Grammar, Plan, Symbol, Test};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

const LONGEST: usize = 4;

/// Every short string of the language, with the productions of all its derivations, as a fixpoint.
fn language(grammar: &Grammar) -> BTreeMap<String, BTreeSet<usize>> {
    let mut known = vec![BTreeMap::<String, BTreeSet<usize>>::new(); grammar.rules.len()];
    loop {
        let before = known.clone();
        for (index, production) in grammar.productions.iter().enumerate() {
            let mut partial = vec![(String::new(), BTreeSet::from([index]))];
            for symbol in &production.symbols {
                let parts = match symbol {
                    Symbol::Rule(rule) => before[*rule].clone(),
                    Symbol::Text(text) => BTreeMap::from([(text.clone(), BTreeSet::new())]),
                    Symbol::Between(..) => unreachable!("the random grammars have no ranges"),
                };
                let pairs =
                    partial.iter().flat_map(|head| parts.iter().map(move |tail| (head, tail)));
                let pairs = pairs.filter(|(head, tail)| head.0.len() + tail.0.len() <= LONGEST);
                partial =
                    pairs.map(|(head, tail)| (head.0.clone() + tail.0, &head.1 | tail.1)).collect();
            }
            for (text, used) in partial {
                known[production.rule].entry(text).or_default().extend(used);
            }
        }
        if known == before {
            return known.swap_remove(0);
        }
    }
}

fn random_source(random: &mut Rng) -> String {
    let elements = ["<s>", "<t>", "<u>", "'a'", "'b'", "'ab'", "'a'", "['b']", "{<u> 'a'}", "<t>+"];
    let mut source = String::from("# rules\n");
    for name in ["s", "t", "u"] {
        let count = random.u8(1..=3);
        let body = |_| {
            (0..random.u8(..=3))
                .map(|_| elements[usize::from(random.u8(..10))])
                .collect::<Vec<_>>()
                .join(" ")
        };
        source +=
            &format!("<{name}> ::= '' {}\n", (0..count).map(body).collect::<Vec<_>>().join(" | "));
    }
    source
}

fn suite(plan: &Plan) -> Vec<Test> {
    let tests = |valid| {
        plan.generate(valid)
            .into_iter()
            .map(move |text| Test::read(&Test::cell(&text), Test::word(valid)))
    };
    tests(true).chain(tests(false)).collect()
}

#[test]
fn random_grammars_agree_with_brute_force() {
    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..60 {
        let source = random_source(&mut random);
        let plan = Plan::new(Grammar::parse(&source).unwrap());
        let language = language(&plan.grammar);
        accepted += language.len();
        for number in 1..2u32 << LONGEST {
            let text = format!("{number:b}")[1..].replace('0', "a").replace('1', "b");
            let verdict = plan.judge(&text).unwrap();
            assert_eq!(
                verdict.valid.then_some(&verdict.meets),
                language.get(&text),
                "{source}{text}"
            );
            assert_eq!(plan.grammar.tree(&text).is_some(), verdict.valid);
        }
        let report = plan.score(&suite(&plan));
        assert!(report.tests.iter().all(Result::is_ok), "{source}");
        for valid in [true, false] {
            let [covered, feasible, _] = plan.tally(&report, valid);
            assert_eq!(covered, feasible, "{source}");
        }
    }
    assert!(accepted > 200);
}

#[test]
fn only_a_single_mistake_earns_credit() {
    let plan =
        Plan::new(Grammar::parse("<pair> ::= '(' <d> ',' <d> ')'\n<d> ::= '0'..'9'").unwrap());
    let met = |text| {
        plan.judge(text)
            .unwrap()
            .meets
            .iter()
            .map(|i| plan.obligations[*i].label.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(met("(1,2"), ["\")\" missing in <pair>"]);
    assert_eq!(met("(1,22)"), ["<d> no. 2 doubled in <pair>"]);
    assert_eq!(met("(x,2)"), ["a wrong character for <d>"]);
    assert!(met("1,2").is_empty());
    let tests = [
        ("(1,2)", "valid"),
        ("(1,2)", "invalid"),
        ("(1,3)", "no"),
        ("(1,4)", ""),
        ("(1,5)", "Yes"),
    ];
    let report = plan.score(&tests.map(|(text, expected)| Test::read(text, expected)));
    assert_eq!(
        report.tests.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [false, false, false, false, true]
    );
}

#[test]
fn classic_bnf_takes_signs_literally_and_may_recurse_on_the_left() {
    let grammar =
        Grammar::parse("\u{feff}<e> ::= <e> + <t>\r\n\t| <t>\r\n<t> ::= x | (<e>) | ε").unwrap();
    assert_eq!(
        ["x+(x+x)", "", "+", "x+(x", "xx"].map(|text| grammar.accepts(text)),
        [true, true, true, false, false]
    );
    assert_eq!(grammar.left_recursive_rules(), [0]);
}

#[test]
fn useless_rules_and_mistakes_are_named() {
    let grammar = Grammar::parse("s = 'a' | loop\nloop = 'b' loop\nlost = 'c'").unwrap();
    let findings: Vec<String> =
        grammar.useless_rules().into_iter().map(|finding| finding.1).collect();
    assert!(
        findings[0].starts_with("<loop> is unproductive")
            && findings[1].starts_with("<lost> can't be reached")
    );
    let plan = Plan::new(grammar);
    assert_eq!(plan.tally(&plan.score(&suite(&plan)), true), [1, 1, 4]);
    for (source, expected) in [
        ("", "line 1: expected a rule"),
        ("<a> ::= 'x'\n<b> ::= <c>", "line 2: <c> has no rule"),
        ("<a> ::= ('x'", "line 1: expected `)`"),
    ] {
        assert!(Grammar::parse(source).unwrap_err().to_string().starts_with(expected), "{source}");
    }
}

#[test]
fn rules_that_double_again_and_again_are_handled() {
    for last in ["'a'", "''"] {
        let rules: String = (0..70).map(|n| format!("r{n} = r{0} r{0}\n", n + 1)).collect();
        let plan = Plan::new(Grammar::parse(&format!("{rules}r70 = {last}")).unwrap());
        assert_eq!(plan.grammar.tree("").is_some(), last == "''");
        assert!(plan.generate(true).len() <= 1);
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "<a>", "<a> ::=", "a", "=", "|", "'x'", "'", "\"", "\\", "(", ")", "[", "]", "{", "}", "*",
        "+", "..", "ε", "é", "\n", "\r", "#", " ", "<", ";",
    ];
    let mut random = Rng::with_seed(1);
    for _ in 0..5_000 {
        let tail: String = (0..random.u8(..9))
            .map(|_| pieces[usize::from(random.u8(..pieces.len() as u8))])
            .collect();
        let source = format!("<a> ::= {tail}");
        match Grammar::parse(&source) {
            Ok(grammar) => assert!(
                Plan::new(grammar)
                    .obligations
                    .iter()
                    .all(|o| source.get(o.place.clone()).is_some())
            ),
            Err(error) => assert!(source.get(error.bytes).is_some()),
        }
    }
}
