//! Probabilities against enumeration, and the figures that the lessons quote.

use crate::{Live, every_input, subject};
use edgebook_specification::*;
use fastrand::Rng;

#[test]
fn the_chance_of_finding_a_fault_agrees_with_counting_every_suite() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let sizes: Vec<u64> = (0..random.u8(1..=3)).map(|_| random.u64(1..=4)).collect();
        let classes: Vec<(u64, u64)> =
            sizes.into_iter().map(|size| (size, random.u64(..=size))).collect();
        let tests: Vec<(u64, u64)> =
            classes.iter().copied().cycle().take(usize::from(random.u8(..6))).collect();
        let suites: u64 = tests.iter().map(|class| class.0).product();
        let finds = |suite: &u64| {
            tests
                .iter()
                .scan(*suite, |rest, (size, failing)| {
                    Some(std::mem::replace(rest, *rest / size) % size < *failing)
                })
                .any(|fails| fails)
        };
        let rates: Vec<f64> =
            classes.iter().map(|(size, failing)| *failing as f64 / *size as f64).collect();
        let counted = (0..suites).filter(finds).count() as f64 / suites as f64;
        assert!(
            (chance_in_classes(&rates, tests.len() as u64) - counted).abs() < 1e-12,
            "{classes:?}"
        );
        assert_eq!(
            tests_needed(&rates, 0.95),
            (1..200).find(|tests| chance_in_classes(&rates, *tests) >= 0.95)
        );
    }
}

#[test]
fn an_intervals_ends_leave_exactly_the_tails_that_they_should() {
    // The distribution of failures, built up one test at a time.
    let distribution = |tests: u64, rate: f64| {
        (0..tests).fold(vec![1.0], |old: Vec<f64>, _| {
            (0..=old.len())
                .map(|k| {
                    old.get(k).unwrap_or(&0.0) * (1.0 - rate)
                        + old.get(k.wrapping_sub(1)).unwrap_or(&0.0) * rate
                })
                .collect()
        })
    };
    for (failures, tests) in [(0, 1), (1, 1), (0, 30), (3, 10), (29, 30), (71, 1_000), (500, 1_000)]
    {
        let (least, most) = failure_rate_interval(failures, tests, 0.95);
        let below: f64 = distribution(tests, most)[..=failures as usize].iter().sum();
        let above: f64 = distribution(tests, least)[failures as usize..].iter().sum();
        assert!(if failures == tests { most == 1.0 } else { (below - 0.025).abs() < 1e-9 });
        assert!(if failures == 0 { least == 0.0 } else { (above - 0.025).abs() < 1e-9 });
    }
    assert!((failure_rate_interval(0, 3_700_000, 0.95).1 - 1e-6).abs() < 1e-8);
}

#[test]
fn reliability_agrees_with_running_every_input_and_with_drawing_tests() {
    let (subject, mut random) = (subject("nextdate"), Rng::with_seed(2));
    let faults = subject.criterion("special-values").unwrap();
    for fault in [1, 3, 4, 5].map(|index| faults.variant(index).unwrap()) {
        let fails = |point: &Vec<i64>| fault.outcome(point) != subject.standard().outcome(point);
        let failing: Vec<_> = every_input(&subject).filter(fails).collect();
        let (mut profile, mut expected, mut total) = (Profile::default(), 0.0, 0.0);
        for _ in 0..3 {
            let (weight, month, day, year) =
                (random.i64(1..9), random.i64(3..=12), random.i64(20..=30), random.i64(1812..2000));
            let cells = [
                weight.to_string(),
                format!("2, {month}"),
                format!("{day}..31"),
                format!("{year}..2012"),
            ];
            profile.uses.push(Use::read(&subject, &cells.each_ref().map(String::as_str)).unwrap());
            let inside = failing
                .iter()
                .filter(|p| [2, month].contains(&p[0]) && p[1] >= day && p[2] >= year)
                .count();
            expected += (weight * inside as i64) as f64 / (2 * (32 - day) * (2013 - year)) as f64;
            total += weight as f64;
        }
        let exact = profile.failure_rate(&subject, fault, &|_, _| {}).unwrap();
        assert!((exact - expected / total).abs() < 1e-12);
        let seen = profile.draw(&subject, 20_000, 5).iter().filter(|point| fails(point)).count();
        let (least, most) = failure_rate_interval(seen as u64, 20_000, 0.999);
        assert!((least..=most).contains(&exact));
        let classes = class_rates(&subject, "refined", fault, &|_, _| {}).unwrap();
        assert_eq!(
            (classes.len(), classes.iter().map(|class| class.failing).sum::<u64>()),
            (36, failing.len() as u64)
        );
    }
}

#[test]
fn searches_leave_as_many_stones_as_expected() {
    let stones = scatter_stones(0);
    for (cell, budget) in [(16, 256), (4, 256), (2, 300), (1, 4_096)] {
        let left = |seed| {
            search_field(&stones, cell, budget, seed)
                .stones
                .iter()
                .filter(|stone| !stone.found)
                .count()
        };
        let mean = (0..300).map(left).sum::<usize>() as f64 / 300.0;
        assert!(
            (mean - expected_stones_left(&stones, cell, budget)).abs() < 0.25,
            "{cell}: {mean}"
        );
    }
    let left = [16, 8, 4].map(|cell| expected_stones_left(&stones, cell, 256));
    assert!(stones.len() == 30 && left[0] > 27.0 && left[0] > left[1] && left[1] > left[2]);
}

#[test]
fn the_lessons_figures_are_what_the_cells_show() {
    Live::new("random-testing", "uniform").shows(&["0.0025%", "2.5%"]);
    Live::new("random-testing", "shaped")
        .set("profile", "small;1;1..5;1..5;1..5")
        .shows(&["\"4%\""]);
    Live::new("random-testing", "shaped")
        .set("profile", "equal;1;;a;b\nbad;1;0..9")
        .shows(&["within 1..200"]);
    assert!((chance_of_failure(1.0 / 40_000.0, 10_000) - 0.221).abs() < 0.000_5);
    Live::new("random-against-partition", "wins").shows(&["29,800 of 8,000,000", "803", "70.4%"]);
    Live::new("random-against-partition", "loses").shows(&["52.7%", "31.3%"]);
    let mut century = Live::new("random-against-partition", "century");
    century.cell.work.0.insert("fault".into(), "The 400-year rule is forgotten".into());
    century.shows(&["2 of 74,772", r#"["plain","Partition"],["plain","100%"]"#]);
    Live::new("reliability", "office").shows(&["99.973%", "99.63% to 100%"]);
    Live::new("reliability", "shop").shows(&["93.9%"]);
    Live::new("reliability", "shop").set("profile", "end;1;12;29..31\nJune;1;6").shows(&["83.3%"]);
    let mut property = Live::new("property-oracles", "max");
    property.shows(&["780 sequences", "3 of 5 faulty programs"]);
    for body in ["return 0;", "return a[n] <= result;", "while (1);"] {
        property.cell.work.0.insert(
            "property".into(),
            format!("int holds(int a[], int n, int result) {{ {body} }}").into(),
        );
        assert_eq!(property.score().share, 0.0);
    }
}

#[test]
fn a_profile_is_measured_against_its_goal_while_a_row_is_half_typed() {
    let mut shaped = Live::new("random-testing", "shaped");
    shaped.shows(&["Too rare: Equilateral, Isosceles"]);
    shaped
        .set("profile", "any;7\ntwo;2;;a\nall;1;;a;a\nnew")
        .shows(&[r#""covered":4"#, "Left out"]);
    // An output that the profile never draws is still asked for.
    shaped.set("profile", "all;1;;a;a").shows(&[r#""covered":1,"feasible":4"#]);
}

#[test]
fn comparing_sums_is_not_enough_to_check_a_sort() {
    let property = "int holds(int a[], int n, int result[]) {
        int excess = 0;
        for (int i = 0; i < n; i++) {
            if (i > 0 && result[i - 1] > result[i]) return 0;
            excess += result[i] - a[i];
        }
        return excess == 0;
    }";
    let mut sort = Live::new("property-oracles", "sort");
    sort.cell.work.0.insert("property".into(), property.into());
    assert_eq!(sort.score().missed, ["Evens out the first two"]);
}
