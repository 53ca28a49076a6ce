//! Faulty borders against enumeration.

use crate::Live;
use edgebook_specification::{DomainPlan, Region};
use fastrand::Rng;

#[test]
fn random_regions_agree_with_enumeration() {
    let mut random = Rng::with_seed(3);
    let mut exposed = 0;
    for _ in 0..150 {
        let mut source = "x = -4..6\ny = 0..12\nz = 1..5\n".to_owned();
        let borders: Vec<_> = (0..random.u8(1..=3))
            .map(|_| ([1..4, -3..4, -2..3, -9..20].map(|range| random.i64(range)), random.u8(..4)))
            .collect();
        for ([x, y, z, constant], relation) in &borders {
            source += &format!(
                "{x}*x {y:+}y {} {z} z {constant:+}\n",
                ["<", "<=", ">", ">="][usize::from(*relation)]
            );
        }
        let plan = DomainPlan::new(Region::parse(&source).unwrap());
        let points: Vec<[i64; 3]> = (-4..=6)
            .flat_map(|x| (0..=12).flat_map(move |y| (1..=5).map(move |z| [x, y, z])))
            .collect();
        for p in &points {
            let holds = |([x, y, z, constant], relation): &([i64; 4], u8)| {
                let (left, right) = (x * p[0] + y * p[1], z * p[2] + constant);
                [left < right, left <= right, left > right, left >= right][usize::from(*relation)]
            };
            assert_eq!(plan.region.contains(p), borders.iter().all(holds), "{source}");
        }
        let report =
            plan.score(&plan.tests.iter().map(|point| plan.row(point)).collect::<Vec<_>>());
        for (fault, first) in plan.faults.iter().zip(&report.exposed_by) {
            assert_eq!(
                fault.size,
                points.iter().filter(|point| plan.exposes(fault, *point)).count() as u64,
                "{source}"
            );
            assert_eq!(first.is_some(), fault.size > 0, "{source}");
            exposed += usize::from(first.is_some());
        }
    }
    assert!(exposed > 1_000);
}

#[test]
fn n_by_one_suites_earn_full_marks_and_lesser_ones_do_not() {
    let mut live = Live::new("domain-testing", "one-border");
    assert_eq!(live.score().summary, "4 of 6 faulty borders");
    assert_eq!(live.set("tests", "2;18;in\n19;1;in\n8;13;out").score().share, 1.0);
    let missed = live.set("tests", "0;20;in\n20;0;in\n1;20;out").score().missed;
    assert_eq!(missed, ["x + y <= 20, swung outwards about the end where x is low"]);
    assert_eq!(live.set("tests", "0;20;in\n0;20;out\n10;11;in").score().share, 0.0);
    let mut live = Live::new("domain-testing", "triangle");
    assert!(live.set("tests", "2;1;1;out\n20;19;1;out\n13;7;7;in").score().share < 1.0);
    assert_eq!(
        live.set("tests", "2;1;1;out\n20;19;1;out\n20;1;19;out\n13;7;7;in").score().share,
        1.0
    );
}

#[test]
fn each_point_is_told_its_borders_or_why_its_side_is_wrong() {
    Live::new("domain-testing", "three-borders").set("tests", "2;4;in\n12;3;in\n12;8;out").shows(
        &[
            "on point of y >= 4, on point of y <= x + 2; exposes 4 faulty borders",
            "the point is out: y >= 4 is false there",
            "the point is in",
        ],
    );
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "x",
        "y",
        "<",
        ">=",
        "=",
        "+",
        "-",
        "*",
        "..",
        "3",
        "9999",
        "2147483647",
        "é",
        "\n",
        " ",
        "#",
    ];
    let mut random = Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..20_000 {
        let tail: String =
            (0..random.u8(..7)).map(|_| pieces[usize::from(random.u8(..16))]).collect();
        read += Region::parse(&format!("x = -100000..100000\r\ny = 0..3\r\n{tail}"))
            .map(DomainPlan::new)
            .iter()
            .count();
    }
    assert!(read > 20);
}
