//! A SCORM 1.2 package. The page inside it finds the learning system and reports the score.

use crate::archive::{file, hand_out_zip};
use edgebook_panel::{Book, Item, Mode, Placement};

/// Packs the book's single HTML file.
pub fn scorm_package(book: &Book, single_file: &str) -> Vec<u8> {
    let id = book.id.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    let title = book.title.replace(char::is_control, " ");
    let title = html_escape::encode_text(&title);
    let mastery = book
        .pass_mark
        .map(|mark| format!("\n        <adlcp:masteryscore>{mark}</adlcp:masteryscore>"));
    let mastery = mastery.unwrap_or_default();
    let manifest = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="edgebook-{id}" version="1.0"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="item" identifierref="notebook" isvisible="true">
        <title>{title}</title>{mastery}
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="notebook" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"#
    );
    hand_out_zip(&[file("imsmanifest.xml", manifest), file("index.html", single_file)])
}

/// What the reported score leaves out or can't vouch for, a line each.
pub fn scorm_caveats(book: &Book) -> Vec<String> {
    let is = |mode| {
        let mut items = book.pages.iter().flat_map(|page| &page.items);
        items
            .any(|item| matches!(item, Item::Cell(Placement { mode: found, .. }) if *found == mode))
    };
    let caveats = [
        (
            true,
            "A SCORM score is the browser's own word. For marks that matter, grade the files that students hand in.",
        ),
        (
            is(Mode::Graded),
            "In graded mode the page can't score held-back faults or questions, so the SCORM score leaves them out.",
        ),
        (is(Mode::Exam), "In exam mode the page scores nothing, so no SCORM score is reported."),
    ];
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
}
