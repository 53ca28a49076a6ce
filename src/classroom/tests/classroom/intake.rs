//! Files as they arrive: zipped, re-saved, damaged or not submissions at all.

use crate::*;

fn good() -> File {
    handed_in(&book(&starter()), "Zoë", "1", MORNING, &good_answers())
}

fn read(files: &[File]) -> Intake {
    let mut intake = Intake::default();
    intake.add(files);
    intake
}

#[test]
fn each_bad_file_is_listed_with_its_reason_and_the_rest_are_graded() {
    let text = String::from_utf8(good().bytes).unwrap();
    let bad = [
        ("empty.json", String::new(), "empty"),
        ("short.json", text[..200].to_owned(), "cut short"),
        ("essay.pdf", "%PDF-1.7".to_owned(), "not an Edgebook submission"),
        ("backup.json", r#"{"format":"edgebook-backup"}"#.to_owned(), "not an Edgebook submission"),
        ("newer.json", text.replace("\"version\": 1", "\"version\": 2"), "format version 2"),
        ("nameless.json", text.replace("\"id\": \"1\"", "\"id\": \" \""), "no student id"),
        ("other.json", text.replace("week-1", "week-2"), "for the course “week-2”"),
        (
            "renamed.json",
            text.replace("\"assignment\"", "\"old\""),
            "none of this course's exercises",
        ),
        ("broken.zip", "PK\u{3}\u{4}junk".to_owned(), "zip is damaged"),
    ];
    let mut entries: Vec<_> = bad
        .iter()
        .map(|(name, text, _)| file(&format!("A Student_1/{name}"), text.as_str()))
        .collect();
    entries.extend([
        file("own.zip", zip(&[good()])),
        file("__MACOSX/x", "x"),
        file("d/.DS_Store", "x"),
    ]);
    graded(&starter(), &[file("all.zip", zip(&entries))], Extras::default(), |book| {
        assert_eq!((totals(book), book.rejected.len()), (vec![8.0], bad.len()));
        for (name, _, reason) in &bad {
            let found =
                book.rejected.iter().find(|rejected| rejected.file.ends_with(name)).unwrap();
            assert!(found.reason.contains(reason), "{found:?}");
        }
    });
}

#[test]
fn a_file_saved_again_on_windows_is_the_same_submission() {
    let text =
        format!("\u{feff}{}", String::from_utf8(good().bytes).unwrap().replace('\n', "\r\n"));
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let intake = read(&[good(), file("notepad.txt", text), file("wide.txt", wide)]);
    assert_eq!((intake.submissions.len(), intake.rejected), (1, Vec::new()));
}

#[test]
fn zips_past_a_limit_are_refused() {
    let nested = (0..4).fold(good(), |inner, _| file("in.zip", zip(&[inner])));
    assert!(read(&[nested]).rejected[0].reason.contains("nested"));
    let huge = zip(&[file("huge.json", vec![b' '; MAX_ENTRY_BYTES as usize + 1]), good()]);
    let intake = read(&[file("all.zip", huge)]);
    assert!(intake.rejected[0].reason.contains("over 32 MB") && intake.submissions.len() == 1);
}

#[test]
fn a_damaged_file_is_never_lost_in_silence() {
    let (mut random, sources) = (fastrand::Rng::with_seed(9), starter());
    let grader = Grader::new(&sources, &mut KeyMaker::new(&sources).without_surveys()).unwrap();
    for whole in [good().bytes, zip(&[good()])] {
        for _ in 0..500 {
            let mut bytes = whole.clone();
            for _ in 0..random.u8(1..4) {
                bytes[random.u32(0..whole.len() as u32) as usize] =
                    random.choice(*b"\"[{},9-\\\0\xff").unwrap();
            }
            let graded = grader.grade_all(&read(&[file("one", bytes.clone())]), &|_| {});
            assert_eq!(graded.attempts.len() + graded.rejected.len(), 1);
            _ = (Roster::read(&bytes), Marks::read(&bytes));
        }
    }
}
