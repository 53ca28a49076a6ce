//! Past a limit, a file is refused by name.

use crate::workbooks::{ods, zipped};
use crate::*;

#[test]
fn oversized_files_are_refused() {
    let repeated = r#"<table:table-row table:number-rows-repeated="100000"><table:table-cell
        office:value-type="float" office:value="1" table:number-columns-repeated="900"/></table:table-row>"#;
    let bomb = zipped(&[("xl/workbook.xml", &vec![b' '; MOST_UNPACKED_BYTES as usize + 1])]);
    let files = [
        ("16 MB", vec![b'1'; MOST_BYTES + 1]),
        ("200000 rows", "1,2,3\n".repeat(MOST_ROWS + 1).into_bytes()),
        ("1000 columns", "1,".repeat(MOST_COLUMNS + 1).into_bytes()),
        ("4000000 cells", ods(repeated)),
        ("64 MB when unpacked", bomb),
        ("200 sheets", "a|b\n-|-\n1|2\n\n".repeat(MOST_SHEETS + 1).into_bytes()),
    ];
    for (limit, file) in files {
        check(&triangle(), &format!("the file is over the limit of {limit}"), &[file]);
    }
    assert!(
        outcome(&triangle(), "[".repeat(100_000), &Mapping::default()).contains("recursion limit")
    );
}
