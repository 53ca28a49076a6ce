//! Suites as students save them, and the flags that answer questions about them.

use crate::Folder;
use serde_json::json;
use std::path::Path;

#[test]
fn codes_are_asked_about_once_and_never_marked_wrong() {
    let folder = Folder::default();
    folder.write("codes.csv", "a,b,c,type\n3,4,5,2\n4,5,6,2\n2,2,3,3\n");
    let score = "score triangle codes.csv --criterion bva";
    folder.refuses(score, &["Row 2 and 1 more", "--label 2=OUTPUT", "--label 3=OUTPUT"]);
    folder.refuses(&format!("{score} --label 2=Square"), &["Square", "Scalene"]);
    let report = folder.json(&format!("{score} --label 2=Scalene --label 3=Equilateral"));
    assert_eq!(report["wrong"], json!([3]));
}

#[test]
fn columns_and_date_order_are_settled_by_flags() {
    let folder = Folder::default();
    folder.write("dates.csv", "kuu;day;year;expected\n2;2;2001;03/02/2001\n");
    let score = "score nextdate dates.csv --criterion bva";
    folder.refuses(score, &["--column month=COLUMN", "1: kuu"]);
    let score = format!("{score} --column month=kuu");
    folder.refuses(&score, &["03/02/2001", "--dates day-first"]);
    assert_eq!(folder.json(&format!("{score} --dates day-first"))["wrong"], json!([]));
    assert_eq!(folder.json(&format!("{score} --dates month-first"))["wrong"], json!([1]));
}

#[test]
fn the_built_in_problems_know_the_usual_wordings() {
    let suites = [
        (
            "triangle",
            "x,y,z,Triangle type\n3,4,5,不等边三角形\n3,3,3,等边三角形\n1,1,2,Non-triangle\n0,1,1,out of bounds",
        ),
        (
            "nextdate",
            "年,月,日,预期输出\n2001,4,31,Impossible date\n2001,2,30,invalid\n2001,13,1,Value of month not in the range 1..12",
        ),
        (
            "commission",
            "Locks sold,Stocks sold,Barrels sold,Comm\n-1,1,1,Program terminates\n71,1,1,Invalid input\n1,1,1,$10",
        ),
    ];
    for (problem, suite) in suites {
        let report = Folder::default()
            .write("suite.csv", suite)
            .json(&format!("score {problem} suite.csv --criterion bva"));
        assert_eq!(
            [&report["tests"], &report["wrong"]],
            [&json!(suite.lines().count() - 1), &json!([])],
            "{problem}"
        );
    }
}

#[test]
fn the_reference_samples_are_read_if_they_are_there() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/tables");
    let Ok(readme) = std::fs::read_to_string(samples.join("README.md")) else { return };
    for row in readme.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let (name, tests, wrong) = (cells[1], cells[2], cells[3]);
        let folder = Folder::default();
        folder.write(name, std::fs::read(samples.join(name)).unwrap());
        let score = format!("score {} {name} --criterion bva", name.split('-').next().unwrap());
        if wrong.is_empty() {
            folder.refuses(&score, &["--label"]);
            continue;
        }
        let report = folder.json(&score);
        let wrong: Vec<u32> = wrong.split(' ').filter_map(|word| word.parse().ok()).collect();
        assert_eq!(
            (report["tests"].to_string().as_str(), &report["wrong"]),
            (tests, &json!(wrong)),
            "{name}"
        );
    }
}

/// The shell caps the address space at 1 GB and the processor time at 30 s.
#[cfg(target_os = "linux")]
#[test]
fn oversized_suites_are_refused_within_a_cap_on_memory_and_time() {
    let files = [
        "1,2,3,x\n".repeat(3_000_000),
        "1,2,3\n".repeat(2_000_000),
        ",".repeat(15_000_000) + "1",
        format!("[{}[1]]", "[1],".repeat(3_000_000)),
        format!("a|b\n-|-\n{}", "1|2\n".repeat(3_000_000)),
        format!("a,b,c,expected\n{}", "1,2,3,Scalene\n".repeat(60_000)),
    ];
    let folder = Folder::default();
    for file in files {
        folder.write("large", &file);
        let (status, message) =
            crate::limits::capped(&folder, "score triangle large --criterion bva");
        assert!(status == Some(2) && message.contains("limit"), "{}: {message}", &file[..20]);
    }
}
