//! Expectations as people write them.

use edgebook_meaning::*;

fn reader(value: ValueKind, noun: &str) -> Reader {
    let labels = vec![
        Label::new("Equilateral", &["等边三角形"]),
        Label::new("Isosceles", &[]),
        Label::new("Scalene", &["不等边三角形"]),
        Label::new("InvalidDate", &["-1,-1,-1", "bad"]),
        Label::new("OutOfRange", &["Value of * is not in the range of permitted values", "bad"]),
    ];
    Reader::new(Outputs { labels, value, nouns: vec![noun.to_owned()] })
}

#[track_caller]
fn check(reader: &Reader, meaning: &str, spellings: &[&str]) {
    for spelling in spellings {
        let read = reader.read(spelling).map(|meaning| reader.written(&meaning));
        assert_eq!(read.unwrap_or_else(|why| format!("{why:?}")), meaning, "{spelling}");
    }
}

#[test]
fn labels_match_whole() {
    let reader = reader(ValueKind::None, "triangle");
    check(
        &reader,
        "Scalene",
        &[" SCALENE ", "Scalene triangle.", "不等边三角形", "It is a scalene"],
    );
    check(&reader, "Isosceles", &["isoceles", "Triangle is isosceles", "an isoscles triangle"]);
    check(&reader, "OutOfRange", &["Value of b is not in the range of permitted values"]);
    check(&reader, "InvalidDate", &["invalid_date", "-1/-1/-1", "(-1, -1, -1)"]);
    check(
        &reader,
        "Unknown",
        &["not scalene", "valid date", "inequilateral", "triangle", "2", "?"],
    );
    check(&reader, r#"Ambiguous(["InvalidDate", "OutOfRange"])"#, &["Bad"]);
    check(&reader, "Blank", &["", " \u{a0}"]);
}

#[test]
fn dates() {
    let reader = reader(ValueKind::Date, "next date");
    let numeric =
        ["06/16/1912", "16.6.1912", "1912-06-16", "1912年6月16日", "19120616", "6,16,1912"];
    check(&reader, "6/16/1912", &numeric);
    let worded = ["June 16th, 1912", "16-Jun-1912", "Sun 16 June 1912", "Next date is 6/16/1912"];
    check(&reader, "6/16/1912", &worded);
    check(&reader, "3/4/2001", &["3/4/2001", "2001-03-04T00:00:00Z", "3/4/2001 12:00:00 AM"]);
    check(&reader, "2/30/2001", &["2/30/2001"]);
    check(&reader, r#"Ambiguous(["2001-03-04", "2001-04-03"])"#, &["3.4.2001"]);
    check(&reader, "Unknown", &["6/16/12", "6/16", "tomorrow", "1/2/3/2000"]);
}

#[test]
fn money() {
    let reader = reader(ValueKind::Money, "commission");
    let spellings = ["1420", "$1,420", "1.420,00", "1 420,00 €", "USD 1420.0", "1'420", "1.42e3"];
    check(&reader, "1420.00", &spellings);
    check(&reader, "100.75", &["100,75", "Commission: $100.75", "１００.７５元", "100.749999"]);
    check(&reader, "1.01", &["1.005"]);
    check(&reader, "-0.50", &["-$0.50", "−.5"]);
    check(&reader, "Unknown", &["1,2,3", "10%", "$", "NaN", "inf", "1e400", "10 20"]);
    assert_eq!(reader.read_with("1.420", None, DecimalMark::Comma), Ok(Meaning::Cents(142_000)));
}

#[test]
fn any_text_is_read_without_a_panic_and_what_is_written_reads_back() {
    let pieces = ["1", "13", "0", "1912", "-", "/", ".", ",", " ", "e", "jun", "年", "$", ":", "t"];
    let mut random = fastrand::Rng::with_seed(1);
    for kind in [ValueKind::Date, ValueKind::Money, ValueKind::Number, ValueKind::Text] {
        let reader = reader(kind, "é");
        let mut readable = 0;
        for _ in 0..50_000 {
            let text: String = (0..random.u8(1..8)).filter_map(|_| random.choice(pieces)).collect();
            let Ok(meaning) = reader.read(&text) else { continue };
            // No calendar has months of three digits, so those needn't read back.
            if !matches!(meaning, Meaning::Date(date) if date.month.abs().max(date.day.abs()) > 31)
            {
                assert_eq!(reader.read(&reader.written(&meaning)), Ok(meaning), "{text}");
                readable += 1;
            }
        }
        assert!(readable > 50, "{kind:?}");
    }
}
