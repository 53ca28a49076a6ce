//! Why an input can't be used: the cause, the place and the fix.

use edgebook_meaning::{line_at, span_of_line};
use edgebook_tables::{Question, Reading, TableError};
use std::fmt;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Error {
    pub message: String,
    pub hint: Option<String>,
    pub place: Option<Box<Place>>,
    /// A suite whose [`Reading::questions`] have to be answered before it can be scored.
    pub unanswered: Option<Box<Reading>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub file: String,
    pub source: String,
    /// In bytes.
    pub span: Range<usize>,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// A name that isn't one of the known ones.
    pub fn unknown(kind: &str, name: &str, known: &[impl AsRef<str>]) -> Self {
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        let distance = |other: &&&str| strsim::osa_distance(&name.to_lowercase(), other);
        let near = known
            .iter()
            .min_by_key(distance)
            .filter(|other| distance(other) <= (name.len() / 3).min(2));
        let guess =
            near.map(|near| format!("did you mean `{near}`? Otherwise, ")).unwrap_or_default();
        let hint = format!("{guess}choose one of {}", known.join(", "));
        Self::new(format!("there is no {kind} `{name}`")).hint(hint)
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()).filter(|hint| !hint.is_empty()), ..self }
    }

    pub fn at(self, file: &str, source: &str, span: Range<usize>) -> Self {
        let span = source.floor_char_boundary(span.start)
            ..source.ceil_char_boundary(span.end.max(span.start));
        let place = Place { file: file.to_owned(), source: source.to_owned(), span };
        Self { place: Some(Box::new(place)), ..self }
    }

    /// Points at a whole line, counted from 1.
    pub fn at_line(self, file: &str, source: &str, line: usize) -> Self {
        self.at(file, source, span_of_line(source, line))
    }

    pub fn questions(&self) -> &[Question] {
        self.unanswered.as_ref().map_or(&[], |reading| &reading.questions)
    }
}

impl Place {
    /// From 1.
    pub fn line(&self) -> usize {
        line_at(&self.source, self.span.start)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "{}:{}: ", place.file, place.line())?;
        }
        formatter.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, ": {hint}"))
    }
}

impl std::error::Error for Error {}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        Self::new(error)
    }
}
