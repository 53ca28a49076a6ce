//! Sizes, and coverage counted without the crate's own numbering or solver.

use crate::{TELEPHONE, array, design, every_row};
use edgebook_covering::{Design, Model};
use fastrand::Rng;
use std::collections::BTreeSet;

type Combination = Vec<(usize, usize)>;

/// What the rows cover: a row with an invalid value counts only where that value takes part.
fn combinations(model: &Model, rows: &[Vec<usize>], strength: usize) -> BTreeSet<Combination> {
    let mut found = BTreeSet::new();
    for row in rows {
        let invalid = (0..row.len()).find(|column| model.value((*column, row[*column])).invalid);
        let mut sets: Vec<Combination> = vec![vec![]];
        for _ in 0..strength {
            let extend = |set: Combination| {
                let from = set.last().map_or(0, |last| last.0 + 1);
                (from..row.len()).map(move |column| [&set[..], &[(column, row[column])]].concat())
            };
            sets = sets.into_iter().flat_map(extend).collect();
        }
        found.extend(
            sets.into_iter().filter(|set| invalid.is_none_or(|c| set.iter().any(|s| s.0 == c))),
        );
    }
    found
}

fn is_allowed(model: &Model, row: &[usize]) -> bool {
    (0..row.len()).filter(|column| model.value((*column, row[*column])).invalid).count() < 2
        && model.constraints.iter().all(|constraint| constraint.formula.holds(row))
}

fn random_source(random: &mut Rng) -> String {
    let count = random.u32(2..=6);
    let mut source = String::new();
    for parameter in 0..count {
        let value =
            |v: u32| if v > 0 && random.u8(..8) == 0 { format!("~{v}") } else { v.to_string() };
        let values: Vec<String> = (0..1 + parameter * count % 3 + count % 2).map(value).collect();
        source += &format!("P{parameter}: {}\n", values.join(", "));
    }
    for _ in 0..random.u32(..5) {
        let mut term = || {
            let sign = ["=", "<>", "<", ">="][usize::from(random.u8(..4))];
            let right = if random.u8(..4) == 0 {
                format!("[P{}]", random.u32(..count))
            } else {
                random.u8(..3).to_string()
            };
            format!("[P{}] {sign} {right}", random.u32(..count))
        };
        let [a, b, c] = [term(), term(), term()];
        source += &match random.u8(..4) {
            0 => format!("IF {a} THEN {b};\n"),
            1 => format!("IF {a} THEN {b} ELSE NOT {c};\n"),
            2 => format!("{a} OR {b} AND {c};\n"),
            _ => format!("NOT ({a} AND ({b} OR {c}));\n"),
        };
    }
    source
}

#[test]
fn random_models_agree_with_brute_force() {
    let mut random = Rng::with_seed(4);
    let (mut contradictory, mut constrained) = (0, 0);
    for _ in 0..120 {
        let source = random_source(&mut random);
        let model = Model::parse(&source).unwrap();
        let mut allowed = every_row(&model);
        allowed.retain(|row| is_allowed(&model, row));
        let valid = |row: &Vec<usize>| (0..row.len()).all(|c| !model.value((c, row[c])).invalid);
        let Ok(design) = Design::new(model.clone(), usize::from(random.u8(1..=6))) else {
            assert!(!allowed.iter().any(valid), "{source}");
            contradictory += 1;
            continue;
        };
        assert!(allowed.iter().any(valid), "{source}");
        let feasible = combinations(&model, &allowed, design.strength);
        assert_eq!(design.feasible(), feasible.len(), "{source}");
        constrained += usize::from(design.feasible() < design.total());
        let rows = array(&design);
        assert!(rows.iter().all(|row| is_allowed(&model, row)), "{source}");
        assert_eq!(combinations(&model, &rows, design.strength), feasible, "{source}");
        assert!(rows.len() >= design.lower_bound());

        let plan = design.default_value_plan();
        assert!(plan.iter().all(|row| is_allowed(&model, row)), "{source}");
        assert!(design.default_value_coverage(&plan).iter().all(|value| value.1), "{source}");
        let covered = combinations(&model, &plan, design.strength);
        let score = design.score(&model.spell(&plan));
        assert_eq!(score.covered, covered.len(), "{source}");
        assert_eq!(score.missed().collect::<BTreeSet<_>>(), &feasible - &covered, "{source}");
        let extended = [plan.clone(), design.extend(&plan, &mut |_| {}).unwrap()].concat();
        assert_eq!(combinations(&model, &extended, design.strength), feasible, "{source}");
    }
    assert!(contradictory > 2 && constrained > 40, "{contradictory} {constrained}");
}

#[test]
fn unconstrained_models_reach_their_sizes() {
    let check = |shape: &[(usize, usize)], strength, most| {
        let sizes: Vec<usize> =
            shape.iter().flat_map(|(values, count)| vec![*values; *count]).collect();
        let design = Design::new(Model::of_sizes(&sizes), strength).unwrap();
        let mut previews = Vec::new();
        let rows = design.covering_array(&mut |rows| previews.push(rows.to_vec())).unwrap();
        assert!(rows.len() <= most, "{shape:?}: {} rows", rows.len());
        assert!(previews.is_sorted_by(|a, b| a.len() > b.len()));
        for rows in [&previews[0], &rows] {
            assert_eq!(
                combinations(&design.model, rows, strength).len(),
                design.total(),
                "{shape:?}"
            );
        }
    };
    check(&[(3, 4)], 2, 9);
    check(&[(3, 13)], 2, 15);
    check(&[(4, 15), (3, 17), (2, 29)], 2, 31);
    check(&[(4, 1), (3, 39), (2, 35)], 2, 22);
    check(&[(2, 100)], 2, 10);
    check(&[(10, 20)], 2, 195);
    check(&[(3, 6)], 3, 33);
    check(&[(4, 6)], 3, 64);
    check(&[(5, 7)], 3, 225);
    check(&[(9, 10)], 2, 81);
    check(&[(8, 10)], 3, 512);
    check(&[(6, 5)], 4, 1296);
    check(&[(5, 18)], 3, 245);
}

#[test]
fn the_telephone_switch_gets_30_and_54_of_54_pairs() {
    let design = design(TELEPHONE, 2);
    let (plan, rows) = (design.default_value_plan(), array(&design));
    assert_eq!((design.model.exhaustive_size(), design.feasible()), (81.0, 54));
    assert_eq!((plan.len(), design.coverage(&plan).covered), (9, 30));
    assert_eq!((rows.len(), design.coverage(&rows).covered), (9, 54));
}

#[test]
fn hundreds_of_constraints_are_kept_and_the_result_repeats() {
    let mut random = Rng::with_seed(9);
    let mut source: String = (0..40).map(|p| format!("P{p}: 0, 1, 2, 3\n")).collect();
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| (random.u8(..40), random.u8(..4)));
        source += &format!("IF [P{}] = {} THEN [P{}] <> {};\n", a.0, a.1, b.0, b.1);
    }
    let design = design(&source, 2);
    let rows = array(&design);
    assert!(rows.iter().all(|row| is_allowed(&design.model, row)));
    assert_eq!(combinations(&design.model, &rows, 2).len(), design.feasible());
    assert_eq!(rows, array(&design));
}

#[test]
fn sub_models_have_their_own_strength() {
    let parameters = "A: 1, 2\nB: 1, 2\nC: 1, 2\nD: 1, 2\n";
    let higher = design(&format!("{parameters}{{ A, B, C }} @ 3"), 2);
    assert_eq!((higher.total(), array(&higher).len()), (24 + 8, 8));
    assert_eq!(design(&format!("{parameters}{{ A, B, C }} @ 1"), 2).total(), 12 + 6);
    assert_eq!(design(&format!("{parameters}{{ A, B, C }} @ 1"), 3).total(), 12 + 6);
}

#[test]
fn weights_decide_free_cells_and_defaults() {
    let design = design("A: 1,2,3,4,5,6\nB: 1,2,3,4,5,6\nC: rare, usual (50)", 2);
    let rows = array(&design);
    assert_eq!((rows.len(), design.coverage(&rows).covered), (36, design.total()));
    assert!(rows.iter().filter(|row| row[2] == 1).count() >= 24);
    assert_eq!(design.default_value_plan()[0], [0, 0, 1]);
}

#[test]
fn models_past_the_limits_are_refused() {
    for (sizes, strength) in
        [(vec![10; 30], 6), (vec![2; 1_000], 6), (vec![1_000; 6], 6), (vec![2; 8], 7)]
    {
        assert!(
            Design::new(Model::of_sizes(&sizes), strength)
                .unwrap_err()
                .message
                .contains("strength")
        );
    }
}

/// `EDGEBOOK_SAMPLES` may name a folder whose `public/pict` holds PICT's own sample models.
#[test]
fn public_models_need_no_more_rows_than_pict() {
    let folder = std::env::var("EDGEBOOK_SAMPLES").unwrap_or("../../../shared/samples".into());
    let sizes = [
        ("create_volume", 42),
        ("machine", 120),
        ("strncpy", 21),
        ("word_font", 17),
        ("real023", 56),
        ("real024", 38),
    ];
    for (name, most) in sizes {
        let Ok(source) = std::fs::read_to_string(format!("{folder}/public/pict/{name}.txt")) else {
            continue;
        };
        let design = design(&source, 2);
        let rows = array(&design);
        assert!(
            rows.len() <= most && rows.iter().all(|row| is_allowed(&design.model, row)),
            "{name}"
        );
        assert_eq!(combinations(&design.model, &rows, 2).len(), design.feasible(), "{name}");
    }
}
