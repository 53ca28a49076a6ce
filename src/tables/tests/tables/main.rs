//! Files as people save them, through the one reader.

mod limits;
mod preview;
mod reading;
mod round_trip;
mod workbooks;

use edgebook_tables::*;

fn shape(inputs: [&[&str]; 3], value: ValueKind, noun: &str, labels: Vec<Label>) -> Shape {
    let input = |names: &[&str]| Input {
        spellings: names[1..].iter().map(|&name| name.to_owned()).collect(),
        ..Input::new(names[0], InputKind::Number)
    };
    let outputs = Some(Outputs { labels, value, nouns: vec![noun.to_owned()] });
    let date_inputs = (value == ValueKind::Date).then_some([0, 1, 2]);
    Shape { inputs: inputs.map(input).into(), date_inputs, outputs, output_spellings: Vec::new() }
}

fn triangle() -> Shape {
    let labels =
        vec![Label::new("Scalene", &["不等边三角形"]), Label::new("Isosceles", &["等腰三角形"])];
    shape(
        [&["a", "side a"], &["b", "side b"], &["c", "side c"]],
        ValueKind::None,
        "triangle",
        labels,
    )
}

fn nextdate() -> Shape {
    let labels = vec![Label::new("InvalidDate", &["-1,-1,-1", "invalid"])];
    shape([&["month"], &["day"], &["year"]], ValueKind::Date, "date", labels)
}

fn commission() -> Shape {
    let labels = vec![Label::new("OutOfRange", &[])];
    shape([&["locks"], &["stocks"], &["barrels"]], ValueKind::Money, "commission", labels)
}

/// The tests as `a b c expected` joined by bars, or else the questions, or else the error.
fn outcome(shape: &Shape, file: impl AsRef<[u8]>, mapping: &Mapping) -> String {
    let parts: Vec<String> = match read(file.as_ref(), shape, mapping) {
        Ok(reading) if reading.questions.is_empty() => {
            reading.rows.iter().map(|row| row.join(" ")).collect()
        }
        Ok(reading) => reading.questions.iter().map(ToString::to_string).collect(),
        Err(error) => vec![error.0],
    };
    parts.join(" | ")
}

#[track_caller]
fn check<File: AsRef<[u8]>>(shape: &Shape, expected: &str, files: &[File]) {
    for file in files {
        let shown = String::from_utf8_lossy(&file.as_ref()[..file.as_ref().len().min(200)]);
        assert_eq!(outcome(shape, file, &Mapping::default()), expected, "\n{shown}");
    }
}
