//! First tests, boundary values and equivalence classes.

use crate::page::{Page, suite_of};

fn expecting(page: &Page, answer: &str) -> usize {
    page.rows().iter().filter(|row| row[3] == answer).count()
}

#[test]
fn first_tests() {
    let mut page = Page::lesson("first-tests", "catch");
    page.says("try sides 1, 1 and 5").add("1 1 5 NotATriangle").shows("Caught!");
    page.says("8,000,000 valid inputs").shows("of the 8,000,000 valid inputs");
    page.clear().add("2 2 4 NotATriangle").shows("it gives Isosceles");
    page.go("catch-again").add("5 8 5 Isosceles").shows("29,800 of the 8,000,000");
    assert_eq!(page.go("all-six").says("six faulty programs").meter("Seeded faults").1, 6);
}

#[test]
fn boundary_values() {
    let mut page = Page::lesson("boundary-values", "triangle");
    assert_eq!(
        page.says("Any value from 3 to 198").add("1 3 198 NotATriangle").meter("Boundary values"),
        (6, 13)
    );
    let normal = suite_of("triangle", "bva");
    assert_eq!((normal.rows().len(), expecting(&normal, "Scalene")), (13, 0));
    assert_eq!(page.go("nextdate").says("= 19 tests").command("generate robust").rows().len(), 19);
    assert_eq!(expecting(page.solve(), "InvalidDate"), 1);

    let mut widest = suite_of("nextdate", "robust-worst-case");
    assert_eq!(widest.rows().len() as f64, page.answer("how-many"));
    assert!(widest.rows().iter().all(|row| row[1] != "28" && row[1] != "29"));
    let missed = widest.missed_faults().concat();
    assert!(
        ["Every fourth year", "Every year", "400-year"].iter().all(|fault| missed.contains(fault))
    );

    let pay = |row: &Vec<String>| row[3].parse::<f64>().unwrap();
    let rows = page.go("commission").says("all fall in the 20% band").rows();
    assert!(rows.len() == 13 && rows.iter().all(|row| pay(row) > 220.0));
    assert_eq!(page.add("10 10 10 100").meter("Output boundaries"), (1, 6));
    page.go("special").says("all eight with at most eight");
    assert_eq!(page.solve().meter("Seeded faults"), (8, 8));
}

#[test]
fn equivalence_classes() {
    let mut page = Page::lesson("equivalence-classes", "sides");
    let worst = suite_of("triangle", "worst-case");
    assert_eq!((worst.rows().len(), expecting(&worst, "NotATriangle")), (125, 72));
    assert_eq!(page.says("72 times").says("11 classes").meter("Weak normal classes (sides)").1, 11);

    let rows = page.go("commission").says("Seven of those eight").solve().rows();
    assert_eq!(
        (rows.len(), rows.iter().filter(|row| row[3].parse::<f64>().is_err()).count()),
        (8, 7)
    );
    assert!(page.add("5 5 5 50; 14 14 14 160").is_full("Weak normal classes (bands)"));
    assert_eq!(page.go("nextdate-weak").solve().meter("Weak normal classes"), (10, 10));

    let strong = page.go("nextdate-strong").command("generate strong-normal").rows().len();
    assert_eq!(strong as f64, page.answer("how-many"));
    assert_eq!(
        page.says("last 114 tests").command("generate strong-robust").rows().len(),
        strong + 114
    );
    let missed = suite_of("nextdate", "strong-robust").missed_faults();
    assert!(missed.iter().any(|fault| fault.starts_with("Every fourth year")));
}
