//! The lessons on strategy, and the capstone.

use crate::page::{Page, suite_of};

#[test]
fn integration() {
    let mut page = Page::lesson("integration", "parts");
    page.shows("return 30; /* a stub */")
        .set("stubbed", "is_leap")
        .hides("return 30; /* a stub */");
    assert_eq!(page.go("top").fact("Not counted"), "0");
    page.add("12 30 2001 1/1/2002").shows("Caught!");
    assert_eq!(page.go("middle").fact("Not counted"), "0");
    page.add("12 31 2001 1/1/2002; 2 28 2000 3/1/2000").hides("Caught!");
    page.add("11 30 2001 12/1/2001").shows("Caught!");
    page.go("bottom").says("1 of 201 inputs").add("2000 1").shows("on 1 of the 201 valid");

    let whole = "problem = 'nextdate'\nfault = 'The 400-year rule is forgotten'\ncatch = true";
    let size = page.says("74,772").says("186 times").answer("through-the-top");
    Page::cell("suite", whole).solve().shows(&format!("on {size} of the 74,772"));
    assert_eq!(74_772.0 / size / 201.0, 186.0);
}

#[test]
fn test_requirements() {
    let mut page = Page::lesson("test-requirements", "checklist");
    assert_eq!(page.says("meets two").meter("Test requirements"), (2, 9));
    assert!(page.solve().is_full("Seeded faults"));
    page.go("combined").add("[] 1 0; [1,1,1,1,1] 2 0; [3] 3 1; [2,2,1] 2 2");
    assert_eq!((page.share(), page.rows().len() as f64), (1.0, page.answer("fewest")));
}

#[test]
fn choosing_techniques() {
    let mut page = Page::lesson("choosing-techniques", "gaps");
    let ratios =
        |page: &Page| ["Coverage", "Redundancy", "Net redundancy"].map(|name| page.fact(name));
    page.says("coverage 0.64, redundancy 1.18 and net redundancy 1.86");
    assert_eq!(ratios(&page), ["0.64", "1.18", "1.86"]);
    let redundancy = page.answer("redundancy").to_string();
    assert_eq!(
        ratios(page.clear().command("generate worst-case")),
        ["1.00", &redundancy, &redundancy]
    );
    page.go("hybrid").says("at most 19 tests");
    page.add(
        "-1 1 1 End; 0 1 1 OutOfRange; 1 0 1 OutOfRange; 1 1 0 OutOfRange; 1 1 1 10; 14 14 14 160",
    );
    assert_eq!((page.share(), &*page.fact("Tests")), (1.0, "19 of 19"));
}

#[test]
fn capstone() {
    const CHART: &str = "Your suite beside";
    let mut page = Page::lesson("capstone", "triangle");
    for problem in ["triangle", "nextdate", "commission"] {
        page.go(problem).hides("Still missing").solve().view("Compare");
        let found = |suite: &str| [2, 3].map(|column| page.number(CHART, suite, column));
        assert_eq!(found("Your suite"), [100.0, 100.0]);
        assert!(found("Boundary values")[0] < 100.0 && found("Branches")[1] < 100.0);
        // No small recipe reaches the pass mark by itself.
        for recipe in ["Robust boundary", "Weak robust", "Decision table", "Output boundaries"] {
            assert!(found(recipe).iter().sum::<f64>() < 2.0 * 95.0, "{problem}: {recipe}");
        }
        let missed = suite_of(problem, "worst-case").missed_faults().concat();
        assert!(
            ["Out of range is folded", "Day 0", "sentinel"]
                .iter()
                .any(|fault| missed.contains(fault))
        );
    }
    page.go("nextdate").says("pass mark is 95%");
    let [table, worst, random] = ["Decision table", "Worst case", "Random"]
        .map(|suite| [1, 2].map(|column| page.number(CHART, suite, column)));
    assert_eq!([table[0], worst[0], random[0]], [13.0, 125.0, 100.0]);
    assert!(table[1] > worst[1] && table[1] > random[1]);
}
