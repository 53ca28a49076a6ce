//! XLSX and ODS files.

use crate::*;
use std::io::{Cursor, Write};

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"S\">\
         {rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn xlsx_with_a_cover_sheet_an_offset_and_date_cells() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["Name", "Course"]).unwrap();
    let sheet = workbook.add_worksheet();
    let date = rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy");
    sheet.write_row(3, 1, ["Year", "Month", "Day", "Expected"]).unwrap();
    sheet.write_row(4, 1, [1900, 2, 27]).unwrap().write_with_format(4, 4, 59, &date).unwrap();
    sheet.write_row(5, 1, [1900, 2, 28]).unwrap().write_with_format(5, 4, 61, &date).unwrap();
    sheet.write_row(6, 1, [1850, 5, 20]).unwrap().write(6, 4, "21/05/1850").unwrap();
    sheet.write(1_000_000, 900, "stray").unwrap();
    let expected = "2 27 1900 2/28/1900 | 2 28 1900 3/1/1900 | 5 20 1850 5/21/1850";
    check(&nextdate(), expected, &[workbook.save_to_buffer().unwrap()]);
}

#[test]
fn ods_with_repeated_cells() {
    let text = |text| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let header = ["month", "day", "year", "Next date"].map(text).concat();
    let rows = format!(
        r#"<table:table-row>{header}</table:table-row><table:table-row>
        <table:table-cell office:value-type="float" office:value="3" table:number-columns-repeated="2"/>
        <table:table-cell office:value-type="float" office:value="2001"/>
        <table:table-cell office:value-type="date" office:date-value="2001-03-04"/></table:table-row>
        <table:table-row table:number-rows-repeated="1048574">
        <table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#
    );
    check(&nextdate(), "3 3 2001 3/4/2001", &[ods(&rows.replace("\n        ", ""))]);
}

#[test]
fn damaged_workbooks_are_refused() {
    let file = write(Format::Xlsx, &triangle().header(), &[]).unwrap();
    let message = outcome(&triangle(), &file[..file.len() / 2], &Mapping::default());
    assert!(message.starts_with("the workbook can't be read"), "{message}");
    let message = outcome(&triangle(), zipped(&[("word/document.xml", b"")]), &Mapping::default());
    assert!(message.starts_with("this zip file is not"), "{message}");
}
