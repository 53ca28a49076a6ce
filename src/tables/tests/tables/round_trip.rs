//! What goes out comes back unchanged.

use crate::*;

fn rows(rows: &[[&str; 4]]) -> Vec<Vec<String>> {
    rows.iter().map(|row| row.map(str::to_owned).into()).collect()
}

#[test]
fn suites_come_back_as_they_were_typed() {
    let triangles = [["3", "4", "5", "scalene"], ["-1", "x", "", "=1+1"], ["007", "2", "2", ""]];
    let suites = [
        (triangle(), rows(&triangles)),
        (nextdate(), rows(&[["2", "2", "2001", "2/3/2001"], ["4", "31", "2001", "-1,-1,-1"]])),
        (commission(), rows(&[["10", "10", "9", "97.50"], ["70", "80", "90", "$1,420"]])),
    ];
    for (shape, rows) in suites {
        for format in Format::ALL {
            let file = write(format, &shape.header(), &rows).unwrap();
            let reading = read(&file, &shape, &Mapping::default()).unwrap();
            assert!(!reading.questions.iter().any(Question::blocks), "{format:?}");
            assert_eq!(reading.rows, rows, "{format:?}");
        }
    }
}

#[test]
fn any_text_comes_back() {
    let pieces = [
        "=", "+", "-", "@", "'", "\"", ",", ";", "|", "\\", "*", "_", "`", "<b>", "&amp;", "\n",
        "\t", " ", "1", "0", ".", "é", "[", "](x)", "#", "a",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let header = ["one", "two", "end"].map(str::to_owned);
    for round in 0..600 {
        let mut cell = || (0..random.u8(0..5)).filter_map(|_| random.choice(pieces)).collect();
        let rows: Vec<Vec<String>> = (0..3).map(|_| vec![cell(), cell(), "x".to_owned()]).collect();
        let format = Format::ALL[round % 3];
        let sheets = read_sheets(&write(format, &header, &rows).unwrap()).unwrap();
        assert_eq!(sheets[0].rows[1..], rows, "{format:?}");
    }
}

#[test]
fn a_fence_around_a_table_is_no_row() {
    let sheets = read_sheets(b"```csv\ninputs,expected\nx,1\n```\n").unwrap();
    assert_eq!(sheets[0].rows, [["inputs", "expected"], ["x", "1"]]);
}

#[test]
fn a_formula_stays_text() {
    let rows = rows(&[["=1+1", "-1", "@SUM(A1)", "+x"]]);
    assert_eq!(write_csv(&[], &rows), "\n'=1+1,-1,'@SUM(A1),'+x\n");
    let file = write(Format::Xlsx, &[], &rows).unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(file)).unwrap();
    let sheet = std::io::read_to_string(archive.by_name("xl/worksheets/sheet1.xml").unwrap());
    assert!(!sheet.unwrap().contains("<f>"));
}
