//! Small helpers for placing and wording diagnostics.

use crate::Diagnostic;
use edgebook_meaning::line_at;

/// A TOML error in `source`, whose first line is line `first_line` of `file`.
pub(crate) fn toml_diagnostic(
    file: &str,
    first_line: usize,
    source: &str,
    error: &toml::de::Error,
) -> Diagnostic {
    let line = error.span().map_or(1, |span| line_at(source, span.start));
    let text = source.lines().nth(line - 1).unwrap_or_default();
    let message = error.message().trim();
    let fix = if text.contains(['“', '”', '‘', '’']) && !message.contains("field") {
        "use straight quotes (\") around text".to_owned()
    } else {
        fix_for_setting(message)
            .unwrap_or_else(|| "write each setting as `name = value`, with text in quotes".into())
    };
    Diagnostic::new(file, first_line + line - 1, message, fix)
}

/// The fix for one of serde's complaints about settings.
pub fn fix_for_setting(message: &str) -> Option<String> {
    let mut names = quoted(message);
    let name = names.next().unwrap_or_default();
    if message.contains("unknown field") || message.contains("unknown variant") {
        Some(did_you_mean(name, names).unwrap_or_else(|| format!("remove or replace `{name}`")))
    } else if message.contains("missing field") {
        Some(format!("add `{name} = …`"))
    } else if message.contains("invalid type") || message.contains("invalid value") {
        let expected = message.rsplit_once("expected ")?.1;
        Some(format!("write the value as {expected}"))
    } else {
        None
    }
}

/// The parts of a message that are in backticks.
pub(crate) fn quoted(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

pub(crate) fn did_you_mean<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    const CLOSE_ENOUGH: f64 = 0.8;
    let scored = known.map(|other| (strsim::jaro_winkler(name, other), other));
    let (likeness, closest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= CLOSE_ENOUGH).then(|| format!("did you mean `{closest}`?"))
}

/// The line, from 1, that sets a TOML key or holds it as a string.
pub fn line_of_key(source: &str, key: &str) -> Option<usize> {
    let sets = |line: &str| {
        let rest = line.trim_start().trim_start_matches('[').strip_prefix(key);
        rest.is_some_and(|rest| rest.trim_start().starts_with(['=', ']']))
    };
    let string = format!("\"{key}\"");
    let holds = || source.lines().position(|line| line.contains(&string));
    source.lines().position(sets).or_else(holds).map(|index| index + 1)
}

/// Whether a name can serve as an id, in a path and in a link.
pub(crate) fn is_id(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}
