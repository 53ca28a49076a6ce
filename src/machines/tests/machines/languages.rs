//! Regular expressions against a direct matcher.

use crate::{below, course, fuzz, random_machine, words};
use edgebook_machines::compare::{Relation, compare};
use edgebook_machines::regex::{Regex, from_acceptor};
use edgebook_machines::{Kind, Machine, Table};
use fastrand::Rng;

fn acceptor(text: &str, alphabet: &[String]) -> Machine {
    Regex::parse(text, alphabet).unwrap().acceptor(alphabet).unwrap()
}

fn matches(regex: &Regex, text: &str) -> bool {
    let split = |first: &Regex, rest: &Regex, from: usize| {
        (from..=text.len()).any(|at| matches(first, &text[..at]) && matches(rest, &text[at..]))
    };
    match regex {
        Regex::Symbol(name) => name == text,
        Regex::Choice(parts) => parts.iter().any(|part| matches(part, text)),
        Regex::Sequence(parts) if parts.is_empty() => text.is_empty(),
        Regex::Sequence(parts) => split(&parts[0], &Regex::Sequence(parts[1..].to_vec()), 0),
        Regex::Star(inner) => text.is_empty() || split(inner, regex, 1),
    }
}

fn random_regex(random: &mut Rng, depth: usize) -> Regex {
    let (shape, count) = (below(random, if depth == 0 { 2 } else { 6 }), below(random, 4));
    let mut parts = || (0..count).map(|_| random_regex(random, depth - 1)).collect();
    match shape {
        0 | 1 => Regex::Symbol(["a", "b"][shape].to_owned()),
        2 | 3 => Regex::Sequence(parts()),
        4 => Regex::Choice(parts()),
        _ => Regex::Star(Box::new(random_regex(random, depth - 1))),
    }
}

#[test]
fn an_acceptor_accepts_what_its_expression_matches() {
    let (mut random, alphabet) = (Rng::with_seed(8), ["a".to_owned(), "b".to_owned()]);
    for _ in 0..300 {
        let regex = random_regex(&mut random, 4);
        let machine = acceptor(&regex.spell(), &alphabet);
        let table = Table::of(&machine, "").unwrap();
        for word in words(2, 5) {
            let text: String = word.iter().map(|&input| alphabet[input].as_str()).collect();
            let accepted = machine.accepts_in(table.after(table.start, &word));
            assert_eq!(accepted, matches(&regex, &text), "{} on {text}", regex.spell());
        }
    }
}

#[test]
fn an_acceptors_expression_has_its_language() {
    let mut random = Rng::with_seed(9);
    for round in 0..200 {
        let mut machine = random_machine(&mut random, Kind::Acceptor, 1 + round % 6, 2, 9);
        if round % 2 == 0 {
            machine.inputs = vec!["digit".into(), "*".into()];
        }
        let back = acceptor(&from_acceptor(&machine).unwrap().regex.spell(), &machine.inputs);
        assert_eq!(compare(&back, &machine, Relation::Equivalent).unwrap(), None);
    }
}

#[test]
fn a_wrong_expression_gets_a_shortest_counterexample() {
    let detector = course("zczc");
    let differ =
        |text| compare(&acceptor(text, &detector.inputs), &detector, Relation::Equivalent).unwrap();
    assert_eq!(differ("[ZCA]* (ZC){2,3} (Z|[^Z]+)*A?"), None);
    assert_eq!(differ(".*ZCZC").unwrap().inputs.concat(), "ZCZCZ");
    for (text, cause) in
        [("(Z", "isn't closed"), ("X", "no symbol `X`"), ("(Z{99}){99}", "at most")]
    {
        assert!(Regex::parse(text, &detector.inputs).unwrap_err().message.contains(cause));
    }
    fuzz("(a|\"b\")*[a-c]{2}\\+ε", |text| drop(Regex::parse(text, &[]).map(|r| r.acceptor(&[]))));
}
