//! Finding a header among titles, and reading its headings.

use super::SAMPLE_ROWS;
use crate::shape::DATE_PARTS;
use crate::{InputKind, Mapping, Shape, Sheet, ValueKind};
use edgebook_meaning::match_key;

/// Words that a heading may add to an input's name.
const PADDING: [&str; 17] = [
    "input", "inputs", "in", "value", "values", "of", "the", "number", "num", "no", "n", "param",
    "params", "args", "test", "data", "current",
];
const TOGETHER: [&str; 17] = [
    "input",
    "inputs",
    "inputvalues",
    "inputdata",
    "testdata",
    "testinput",
    "testinputs",
    "args",
    "arguments",
    "params",
    "parameters",
    "values",
    "data",
    "输入",
    "输入数据",
    "测试数据",
    "eingabe",
];
const DATE: [&str; 8] =
    ["date", "today", "givendate", "日期", "输入日期", "datum", "fecha", "data"];
/// These are looked for anywhere in a heading.
const EXPECTED: [&str; 11] = [
    "expect",
    "oracle",
    "should",
    "predicted",
    "预期",
    "期望",
    "预计",
    "erwartet",
    "esperad",
    "attendu",
    "ожида",
];
const EXPECTED_WORDS: [&str; 5] = ["exp", "want", "soll", "next", "tomorrow"];
const ACTUAL: [&str; 7] =
    ["actual", "observed", "obtained", "received", "实际", "实测", "obtenido"];
const OUTPUT: [&str; 12] = [
    "output",
    "outputs",
    "out",
    "result",
    "results",
    "outcome",
    "answer",
    "returns",
    "输出",
    "结果",
    "输出结果",
    "ergebnis",
];
const OTHER: [&str; 30] = [
    "id",
    "no",
    "nr",
    "sno",
    "tc",
    "case",
    "test",
    "testcase",
    "name",
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "description",
    "purpose",
    "reason",
    "status",
    "pass",
    "passed",
    "fail",
    "verdict",
    "technique",
    "rule",
    "序号",
    "编号",
    "用例编号",
    "备注",
    "说明",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Input(usize),
    /// Several inputs in one cell.
    Together,
    /// The higher the rank, the more plainly it says so.
    Expected(u8),
    ExpectedPart(usize),
    /// What the program did, which is never taken for the expectation unasked.
    Actual,
    /// Ids, notes and verdicts.
    Other,
    Unknown,
}

pub struct Vocabulary<'a> {
    shape: &'a Shape,
    /// The keys of each input's name and other spellings.
    inputs: Vec<(String, usize)>,
    outputs: Vec<String>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let inputs = shape.inputs.iter().enumerate();
        let names = inputs.clone().map(|(index, input)| (match_key(&input.name), index));
        let spellings = inputs.flat_map(|(index, input)| {
            input.spellings.iter().map(move |spelling| (match_key(spelling), index))
        });
        let nouns = shape.outputs.iter().flat_map(|outputs| &outputs.nouns);
        let outputs = shape.output_spellings.iter().chain(nouns).map(|name| match_key(name));
        Self { shape, inputs: names.chain(spellings).collect(), outputs: outputs.collect() }
    }

    /// The first row that names the most inputs, or else the row of words above the numbers.
    pub fn header_row(&self, sheet: &Sheet, mapping: &Mapping) -> Option<usize> {
        let mapped = mapping.columns.values().filter(|name| name.parse::<usize>().is_err());
        let mapped: Vec<String> = mapped.map(|name| match_key(name)).collect();
        let numeric = self.shape.inputs.iter().any(|input| input.kind == InputKind::Number);
        let has_data = |row: &[String]| row.iter().any(|cell| looks_like_data(cell));
        let mut best = (0, None);
        for (index, row) in sheet.rows.iter().enumerate().take(SAMPLE_ROWS) {
            let mut named = vec![false; self.shape.inputs.len()];
            let mut hints = 0;
            for cell in row.iter().filter(|cell| !cell.trim().is_empty()) {
                match self.meaning(cell) {
                    Heading::Input(input) => named[input] = true,
                    _ if mapped.contains(&match_key(cell)) => hints += 1,
                    Heading::Together | Heading::Expected(_) if filled(row) > 1 => hints += 1,
                    Heading::Together if words(cell).len() <= 2 => hints += 1,
                    _ => {}
                }
            }
            let named = named.into_iter().filter(|&named| named).count();
            let score = if named > 0 || !has_data(row) { 4 * named + hints.min(3) } else { 0 };
            // Under a complete header, rows are tests, whatever they say.
            if named == self.shape.inputs.len() && (!numeric || !has_data(row)) {
                return Some(index);
            }
            if score > best.0 && (named > 1 || !has_data(row)) {
                best = (score, Some(index));
            }
        }
        best.1.or_else(|| {
            let is_test = |row: &Vec<String>| has_data(row) && filled(row) > 1;
            let first_test = sheet.rows.iter().take(SAMPLE_ROWS).position(is_test)?;
            let above = first_test.checked_sub(1).filter(|_| numeric)?;
            (filled(&sheet.rows[above]) >= self.shape.inputs.len().max(2)).then_some(above)
        })
    }

    /// Each column's heading and its meaning. A merged heading in the row above, such as
    /// "Expected" over month, day and year, counts for all the columns that it spans.
    pub fn read_header(
        &self,
        sheet: &Sheet,
        row: usize,
        width: usize,
    ) -> (Vec<String>, Vec<Heading>) {
        let adjacent = |&above: &usize| sheet.lines[above] + 1 == sheet.lines[row];
        let above = row.checked_sub(1).filter(adjacent).map(|above| &sheet.rows[above][..]);
        let above = above.filter(|above| filled(above) > 1 || above[0].is_empty()).unwrap_or(&[]);
        let mut group = "";
        let headings = (0..width).map(|column| {
            let [over, own] = [above, &sheet.rows[row][..]]
                .map(|row| row.get(column).map_or("", |cell| cell.trim()));
            group = if over.is_empty() { group } else { over };
            let qualifies = matches!(self.meaning(group), Heading::Expected(_) | Heading::Actual);
            match self.meaning(own) {
                _ if own.is_empty() => over.to_owned(),
                Heading::Input(input) if qualifies && self.date_part(input).is_some() => {
                    format!("{group} {own}")
                }
                Heading::Expected(..3) if qualifies => format!("{group} {own}"),
                _ => own.to_owned(),
            }
        });
        let headings: Vec<String> = headings.collect();
        let mut meanings: Vec<_> = headings.iter().map(|heading| self.meaning(heading)).collect();
        // Without a month and a year beside it, "next day" is the whole answer.
        let mut parts = meanings.iter_mut().filter(|one| matches!(one, Heading::ExpectedPart(_)));
        if let (Some(only), None) = (parts.next(), parts.next()) {
            *only = Heading::Expected(3);
        }
        (headings, meanings)
    }

    fn meaning(&self, heading: &str) -> Heading {
        let heading = heading.trim();
        if let Some(input) = self.shape.inputs.iter().position(|input| input.name == heading) {
            return Heading::Input(input);
        }
        // A range or a unit in brackets is no part of the name.
        let bare = heading.split(['(', '[', '（']).next().filter(|bare| !bare.is_empty());
        let (key, words) = (match_key(heading), words(bare.unwrap_or(heading)));
        let (bare, core) = (words.concat(), without(&words, &PADDING));
        if let Some(input) = [&key, &bare, &core].into_iter().find_map(|key| self.input(key)) {
            return Heading::Input(input);
        }
        let has_word = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        let expected = EXPECTED.iter().any(|mark| key.contains(mark)) || has_word(&EXPECTED_WORDS);
        let names_output = self.outputs.iter().any(|name| key.contains(name));
        if ACTUAL.iter().any(|mark| key.contains(mark)) || has_word(&["got", "ist"]) {
            return Heading::Actual;
        }
        if expected || has_word(&OUTPUT) || has_word(&["new"]) {
            let part = |word: &String| {
                let word = EXPECTED.iter().find_map(|mark| word.strip_prefix(mark)).unwrap_or(word);
                let word = word.strip_prefix("next").unwrap_or(word);
                let by_input = self.input(word).and_then(|input| self.date_part(input));
                by_input.or(DATE_PARTS.iter().position(|part| *part == word))
            };
            let mut parts = words.iter().filter_map(part);
            if let (Some(part), None, ValueKind::Date) =
                (parts.next(), parts.next(), self.shape.value_kind())
            {
                return Heading::ExpectedPart(part);
            }
        }
        let is_output = has_word(&OUTPUT);
        if expected {
            // "Expected sales" may be a step on the way, so it only ties with "Commission".
            let is_plain = names_output || is_output || words.len() == 1 || has_word(&PADDING);
            return Heading::Expected(if is_plain { 3 } else { 2 });
        }
        let is_date = [&bare, &core].iter().any(|key| DATE.contains(&key.as_str()));
        if self.outputs.contains(&bare) && !is_date
            || names_output && !has_word(&OTHER) && is_output
        {
            return Heading::Expected(2);
        }
        let listed = words.iter().filter(|word| self.input(word).is_some()).count();
        if TOGETHER.contains(&bare.as_str())
            || is_date
            || listed > 1 && listed == self.shape.inputs.len()
        {
            return Heading::Together;
        }
        match () {
            () if has_word(&OTHER) || heading == "#" => Heading::Other,
            () if is_output || names_output && has_word(&["total", "final"]) => {
                Heading::Expected(1)
            }
            () => Heading::Unknown,
        }
    }

    fn input(&self, key: &str) -> Option<usize> {
        self.inputs.iter().find(|known| !key.is_empty() && known.0 == key).map(|known| known.1)
    }

    fn date_part(&self, input: usize) -> Option<usize> {
        self.shape.date_inputs?.iter().position(|&part| part == input)
    }
}

pub fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn looks_like_data(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}

/// In lower case, split at anything but letters and digits, and at the humps of `sideA`.
fn words(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower = false;
    for character in text.chars().take(200) {
        if !character.is_alphanumeric() || after_lower && character.is_uppercase() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphanumeric()) {
            word.extend(character.to_lowercase());
        }
        after_lower = character.is_lowercase();
    }
    words.retain(|word| !word.is_empty());
    words
}

fn without(words: &[String], unwanted: &[&str]) -> String {
    words.iter().map(String::as_str).filter(|word| !unwanted.contains(word)).collect()
}
