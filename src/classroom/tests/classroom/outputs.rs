//! The gradebook, the imports, the feedback and the class view.

use crate::*;

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Testing a car park (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
\"King, Ada\",901,007,aking,A,4.50,,90
\"Young, Cy\",902,009,cyoung,A,EX,3,60
\"Student, Test\",903,,abc,A,,,
";

fn canvas(export: &str, column: Option<&str>) -> Result<String, String> {
    let files = [handed_in(&book(&starter()), "Ada", "aking", MORNING, &good_answers())];
    graded(&starter(), &files, Extras { roster: Some(export), ..Extras::default() }, |book| {
        assert_eq!(book.missing.len(), 1);
        Ok(texts(&outputs(book, column)?).remove("canvas.csv").unwrap())
    })
}

#[test]
fn a_canvas_export_changes_only_in_its_own_column() {
    let same = CANVAS.replace("    Points", "Points");
    assert_eq!(
        canvas(CANVAS, None).unwrap().replace("    Points", "Points"),
        same.replace("4.50,,90", "4.50,16,90")
    );
    assert!(canvas(CANVAS, Some("quiz")).unwrap().contains("aking,A,4,,90"));
    assert!(canvas(CANVAS, Some("Exam")).unwrap_err().contains("no column “Exam”"));
    let bare = "Student,ID,SIS Login ID,Section\nAda,1,aking,A\nCy,2,cyoung,A\n";
    let filled = "Student,ID,SIS Login ID,Section,Testing a car park\nPoints Possible,,,,10\nAda,1,aking,A,8\nCy,2,cyoung,A,\n";
    assert_eq!(canvas(bare, None).unwrap(), filled);
}

#[test]
fn a_name_stays_text_in_every_output() {
    let book = book(&starter());
    let files = [("=1+1", "=2+2"), ("<b>x</b>", "../<b>y</b>"), ("z", "__/<b>y</b>")]
        .map(|(name, id)| handed_in(&book, name, id, MORNING, &good_answers()));
    let written =
        graded(&starter(), &files, Extras::default(), |book| outputs(book, None).unwrap());
    assert_eq!(written.iter().filter(|file| file.name.starts_with("feedback/_")).count(), 3);
    for (name, text) in texts(&written) {
        assert!(!name.contains("..") && name.matches('/').count() <= 1, "{name}");
        if name.ends_with(".html") {
            assert!(!text.contains("<b>") && !text.contains("<i>"), "{name}");
        } else if name.ends_with(".csv") {
            assert!(
                text.contains("'=2+2") && !text.contains("\n=") && !text.contains(",="),
                "{name}"
            );
        }
    }
    let workbook = written.iter().find(|file| file.name == "gradebook.xlsx").unwrap();
    let parts = texts(&[file("book.zip", workbook.bytes.clone())]);
    assert!(parts["book.zip/xl/sharedStrings.xml"].contains("<t>=1+1</t>"));
    let sheet = &parts["book.zip/xl/worksheets/sheet1.xml"];
    assert!(!sheet.contains("<f>") && sheet.contains("<c r=\"G2\"><v>8</v></c>"), "{sheet}");
}

#[test]
fn the_class_view_counts_scores_misses_and_misconceptions() {
    let book = book(&starter());
    // Charging whole hours only gives 2 for 61 minutes.
    let mistaken =
        vec![("faults", Work::of("tests", vec![["61", "0", "2"].map(str::to_owned).to_vec()]))];
    let files = [("1", good_answers()), ("2", mistaken.clone()), ("3", mistaken)]
        .map(|(id, answers)| handed_in(&book, "S", id, MORNING, &answers));
    let blocks = graded(&starter(), &files, Extras::default(), class_view);
    let chart = |index: usize| {
        let edgebook_panel::Block::Figure(figure) = &blocks[index] else {
            panic!("{:?}", blocks[index])
        };
        figure
            .data
            .rows
            .iter()
            .map(|row| format!("{}: {}", row.cells[0].1, row.cells[1].1))
            .collect::<Vec<_>>()
    };
    assert_eq!([&chart(1)[1], &chart(1)[9]], ["80 to under 90%: 1", "0 to under 10%: 2"]);
    assert!(chart(2).iter().all(|bar| bar.ends_with(": 2")));
    assert!(
        chart(3)[0].contains("every hour that has been started") && chart(3)[0].ends_with(": 2"),
        "{:?}",
        chart(3)
    );
}
