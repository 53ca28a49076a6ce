//! Small pieces of wording that several views share.

use edgebook_engine::{Finding, Subject, techniques};
use edgebook_lang::Span;
pub use edgebook_meaning::{counted, grouped};
use edgebook_panel::{Block, Code, SpanMark, Tone};

/// A criterion's title, without the cost of listing its obligations.
pub fn title(name: &str) -> String {
    let title = techniques::find(name).map_or(name, |technique| technique.title);
    name.split_once(':').map_or(title.to_owned(), |(_, detail)| format!("{title} ({detail})"))
}

/// How many valid inputs meet an obligation, or nothing if that isn't known.
pub fn size(finding: &Finding) -> String {
    finding
        .size
        .map(|size| format!("{}{}", if finding.partial { "at least " } else { "" }, grouped(size)))
        .unwrap_or_default()
}

/// "2 of the 74,772 valid inputs".
pub fn share_of_domain(subject: &Subject, finding: &Finding) -> Option<String> {
    finding.size.map(|_| {
        format!("{} of the {} valid inputs", size(finding), grouped(subject.domain().valid.size()))
    })
}

/// The lines in which two sources differ.
pub fn diff(old: &str, new: &str) -> Block {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let same_end = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let signed = |sign: char, lines: &[&str]| {
        lines[same_start..lines.len() - same_end]
            .iter()
            .map(|line| format!("{sign} {}\n", line.trim_start()))
            .collect::<String>()
    };
    Block::Code(Code {
        language: "diff".into(),
        text: signed('-', &old) + &signed('+', &new),
        ..Code::default()
    })
}

pub fn listing(source: &str) -> Code {
    Code { language: "c".into(), text: source.to_owned(), ..Code::default() }
}

pub fn span_mark(span: Span, tone: Tone, tip: String) -> SpanMark {
    SpanMark { start: span.start, end: span.end, tone, tip, action: None }
}

pub fn owned<S: ToString>(items: impl IntoIterator<Item = S>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
