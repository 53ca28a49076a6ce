//! Classes and decision tables.

use crate::{Live, every_input, subject};
use edgebook_engine::{Scorer, Subject};
use edgebook_logic::Rule;
use edgebook_panel::{Mode, Rows, TableRow};
use edgebook_specification::*;
use fastrand::Rng;
use std::rc::Rc;

type Test = fn(&[i64]) -> bool;

const TESTS: [(&str, Test); 6] = [
    ("amount <= balance", |p| p[0] <= p[1]),
    ("verified", |p| p[2] == 1),
    ("amount > SMALL", |p| p[0] > 100),
    ("balance < 50", |p| p[1] < 50),
    ("amount == balance", |p| p[0] == p[1]),
    ("amount % 7 == 0", |p| p[0] % 7 == 0),
];

fn outcome(point: &[i64]) -> &'static str {
    match *point {
        [amount, balance, _] if amount > balance => "Refused",
        [amount, _, 0] if amount > 100 => "Held",
        _ => "Sent",
    }
}

fn partition(subject: &Subject, actions: &Actions, classes: Vec<ClassText>) -> Partition {
    Partition::new(subject, actions, classes, &|_, _| {}).unwrap()
}

#[test]
fn gaps_overlaps_and_rules_agree_with_running_every_input() {
    let (subject, mut random) = (subject("transfer"), Rng::with_seed(1));
    let actions = Actions::new(&subject, &[]).unwrap();
    let inputs: Vec<_> = every_input(&subject).collect();
    for _ in 0..6 {
        let tests = [(); 3].map(|()| TESTS[usize::from(random.u8(..6))]);
        let class = |(when, _): (&str, Test)| ClassText {
            group: String::new(),
            name: when.into(),
            when: when.into(),
        };
        let classes = partition(&subject, &actions, tests.map(class).into());
        let count = |test: &dyn Fn(&[i64]) -> bool| {
            inputs.iter().filter(|point| test(point)).count() as u64
        };
        let gaps: u64 = classes.gaps().iter().map(|gap| gap.1.count).sum();
        assert_eq!(gaps, count(&|point| !tests.iter().any(|test| test.1(point))));
        let overlaps: u64 = classes.overlaps().iter().map(|overlap| overlap.1.count).sum();
        assert_eq!(
            overlaps,
            [(0, 1), (0, 2), (1, 2)]
                .map(|(a, b)| count(&|p| tests[a].1(p) && tests[b].1(p)))
                .iter()
                .sum::<u64>()
        );

        let entries =
            tests.iter().zip(["x", "y", "z"]).flat_map(|(test, name)| entries_of(name, "", test.0));
        let conditions =
            Conditions::new(&partition(&subject, &actions, entries.collect())).unwrap();
        for _ in 0..12 {
            let action = ["Sent", "Held", "Refused", IMPOSSIBLE][usize::from(random.u8(..4))];
            let rule = Rule {
                entries: (0..3).map(|_| random.u32(1..=3)).collect(),
                action: action.into(),
            };
            let applies =
                |point: &[i64]| rule.applies(&tests.map(|test| usize::from(!test.1(point))));
            let (members, agreeing) =
                (count(&applies), count(&|point| applies(point) && outcome(point) == action));
            match conditions.judge(&rule, &actions) {
                RuleVerdict::Right { count, .. } => {
                    assert!(count == members && count == agreeing && count > 0)
                }
                RuleVerdict::RightlyImpossible => assert!(members == 0 && action == IMPOSSIBLE),
                RuleVerdict::Impossible => assert!(members == 0 && action != IMPOSSIBLE),
                RuleVerdict::Possible(kind) => {
                    assert!(applies(&kind.witness) && action == IMPOSSIBLE)
                }
                RuleVerdict::Wrong { witness, .. } => {
                    assert!(applies(&witness.witness) && outcome(&witness.witness) != action)
                }
                RuleVerdict::Unanswered => panic!("{rule:?} has an action"),
            }
        }
    }
}

#[test]
fn nextdates_40_combinations_merge_to_22_rules_and_then_13() {
    let mut live = Live::new("decision-tables", "nextdate");
    live.command("complete");
    let mut rules: Rows = live.cell.work.rows("rules").unwrap().clone();
    assert_eq!(rules.len(), 40);
    for rule in &mut rules {
        let last = match (rule[0].as_str(), rule[2].as_str()) {
            ("February", "leap") => 29,
            ("February", _) => 28,
            ("short", _) => 30,
            _ => 31,
        };
        let action = match rule[1].parse().unwrap_or(15) {
            day if day < last => "next day",
            day if day > last => "InvalidDate",
            _ if rule[0] == "December" => "next year",
            _ => "next month",
        };
        rule[3] = action.into();
    }
    live.cell.work.0.insert("rules".into(), rules.into());
    live.command("merge 2");
    assert_eq!(
        (live.score().summary.as_str(), live.score().share),
        ("40 of 40 combinations right, in 22 rules", 0.8)
    );
    live.command("merge 1");
    assert_eq!(
        (live.score().summary.as_str(), live.score().share),
        ("40 of 40 combinations right, in 13 rules", 1.0)
    );
}

#[test]
fn the_triangle_has_11_rules_and_8_tests() {
    let mut live = Live::new("decision-tables", "triangle");
    live.shows(&["rule count 32", "rule count 16", "rule count 8", "56 of 64"]);
    live.cell.work = live.kind.solve.unwrap()(&live.context()).unwrap();
    live.shows(&[r#"["Rules","11"]"#, r#"["Tests","8"]"#, "rule count 1; 200 inputs"]);
    assert_eq!(live.shown().matches("no input\"").count(), 3);
}

#[test]
fn each_fault_of_a_table_is_named_and_costs_marks() {
    let mut live = Live::new("decision-tables", "transfer");
    let right = "F;-;-;Refused\nT;T;-;Sent\nT;F;T;Sent\nT;F;F;held";
    assert_eq!(live.set("rules", right).score().share, 1.0);
    for (rules, finding) in [
        (format!("{right}\n-;F;F;Held"), "Contradiction: rules 1 and 5 overlap"),
        (format!("{right}\nF;T;-;Refused"), "Redundancy: rules 1 and 5 overlap"),
        (format!("{right}\nF;maybe"), "`maybe` is no entry of verified"),
        (right.replace("held", "impossible"), "Rule 4: some inputs do satisfy it"),
        (right.replace("held", "Sent"), "Rule 4: the program does something else"),
        ("-;-;-;Sent".into(), "no one action fits all its inputs"),
        (right.replace("T;T;-;Sent", ""), "No rule for funds is T; verified is T"),
    ] {
        live.set("rules", &rules).shows(&[finding]);
        assert!(live.score().share <= 0.8, "{rules}");
    }
}

#[test]
fn actions_can_follow_their_column_when_the_conditions_change() {
    let mut live = Live::new("decision-tables", "commission");
    assert!(!live.shown().contains("wrong column"));
    live.set("rules", "F;-;10% band\nT;T;20% band");
    live.shows(&[r#"{"rules":[["F","10% band"],["T","20% band"]]}"#]);
    live.set("rules", "F;10% band\nT;T;20% band").set("conditions", "locks > 9\nstocks > 9");
    live.shows(&[r#"{"rules":[["F","-","10% band"],["T","T","20% band"]]}"#]);
}

#[test]
fn classes_are_criticised_with_counts_and_examples() {
    Live::new("defining-classes", "commission")
        .shows(&["71 valid inputs", "Treated differently: high"]);
    let mut live = Live::new("defining-classes", "triangle");
    live.shows(&["share inputs", "200 valid inputs", "a = 1, b = 1, c = 1"]);
    for (condition, message) in [
        ("__output == 1", "doesn't belong here"),
        ("1) return 2", "doesn't belong here"),
        ("a = b", "compare with `==`"),
        ("1 <= a <= 9", "doesn't chain"),
        ("a < 1 or b < 1", "`or` as `||`"),
        ("d > 1", "`d`"),
    ] {
        live.set("classes", &format!("x;{condition}")).shows(&[message]);
        assert_eq!(live.score().share, 0.0);
    }
    Live::new("defining-classes", "nextdate")
        .shows(&["Uniform: next day", "Not uniform: 31 days; 31; leap"]);
    Live::new("defining-classes", "nextdate")
        .set("classes", "day;last;day == length(month, year)")
        .shows(&["can't depend on month"]);
}

#[test]
fn graded_work_gets_no_witness_and_an_exam_needs_no_reference() {
    for (lesson, id) in [
        ("defining-classes", "triangle"),
        ("decision-tables", "transfer"),
        ("domain-testing", "one-border"),
    ] {
        let mut live = Live::new(lesson, id);
        assert!(live.shown().contains("hints"));
        live.mode = Mode::Graded;
        assert!(
            !live.shown().contains("hints")
                && !live.shown().contains("figure")
                && live.score().share < 1.0
        );
        live.mode = Mode::Exam;
        live.files.retain(|path, _| !path.ends_with("reference.c"));
        live.shows(&[r#""score":null"#]);
    }
}

#[test]
fn no_condition_makes_a_cell_panic() {
    let pieces = [
        "amount", "1", "0", "(", ")", "/", "%", "==", "<", "&&", "!", "?", ":", ",", "é", "\"",
        "'", "/*", "++", "-", "<<", "1.5", "abs(",
    ];
    let (mut live, mut random) = (Live::new("decision-tables", "transfer"), Rng::with_seed(2));
    live.cell.settings.insert("edit-conditions".into(), true.into());
    for _ in 0..400 {
        let text: String = (0..random.u8(1..6))
            .map(|_| pieces[usize::from(random.u8(..pieces.len() as u8))])
            .collect();
        assert!(live.set("conditions", &text).score().share < 1.0, "{text}");
    }
}

#[test]
fn a_problems_classes_get_arrays_and_default_value_plans() {
    let subject = Rc::new(subject("nextdate"));
    let scored = |criterion: &str, points: Vec<Vec<i64>>| {
        let rows: Rows = points.iter().map(|point| subject.test(point).row()).collect();
        let report =
            Scorer::new(subject.clone(), &[criterion], &|_, _| {}).unwrap().score(&rows).unwrap();
        (rows.len(), report.criteria[0].covered, report.criteria[0].total)
    };
    for (criterion, expected) in [
        ("pairwise:1", (4, 10, 10)),
        ("pairwise", (12, 33, 33)),
        ("pairwise:refined,3", (36, 36, 36)),
    ] {
        assert_eq!(
            scored(criterion, covering_suite(&subject, criterion, &|_, _| {}).unwrap()),
            expected
        );
    }
    let plan = subject.generate(&["default-value"], &|_, _| {}).unwrap();
    assert_eq!(
        (scored("default-value", plan.clone()), scored("pairwise", plan)),
        ((8, 8, 8), (8, 17, 33))
    );
}

#[test]
fn a_map_has_a_table_of_its_regions() {
    let mut live = Live::new("defining-classes", "triangle");
    live.set("classes", "first;a == 1\nsecond;a > 1 && a < 4");
    let row = |cells| serde_json::to_string(&TableRow::plain(cells)).unwrap();
    let rows = [["first", "41", "1", "1 to 41"], ["second", "82", "2 to 3", "1 to 41"]].map(row);
    live.shows(&[r#"["Region","Inputs","a","b"]"#, &rows.join(",")]);
}
