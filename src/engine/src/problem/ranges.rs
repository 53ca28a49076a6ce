//! An input's values in one line, as typed in the page or after `--input`.

use super::{InputSpec, Quantity};

const FORMS: &str =
    "write `a=1..200`, `x=0.0..9.5`, `flag='y','n'`, `list[0..4]=1..9` or `word[0..3]=\"abc\"`";

pub fn parse_input(line: &str) -> Result<InputSpec, String> {
    let unreadable = || format!("`{}` doesn't state an input's values: {FORMS}", line.trim());
    let (head, values) = line.split_once(['=', ':']).ok_or_else(unreadable)?;
    let (name, length) =
        head.split_once('[').map_or((head, None), |(name, rest)| (name, Some(rest)));
    let mut spec = InputSpec { name: name.trim().to_owned(), ..InputSpec::default() };
    if let Some(length) = length {
        let length = length.trim().trim_end_matches(']');
        let (least, most) = length.split_once("..").unwrap_or((length, length));
        let parse = |text: &str| text.trim().parse().map_err(|_| unreadable());
        spec.length = Some([parse(least)?, parse(most)?]);
        // A fixed number of elements is read without a count.
        spec.uncounted = least == most;
    }
    let values = values.trim();
    if let Some(characters) = values.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        spec.characters = characters.to_owned();
    } else if let Some((low, high)) = values.split_once("..") {
        spec.range = Some([low, high].map(quantity));
        if spec.range.iter().flatten().any(|limit| matches!(limit, Quantity::Named(_))) {
            return Err(unreadable());
        }
    } else {
        spec.values = values.split(',').map(quantity).collect();
        let is_name =
            |name: &str| name.starts_with(|first: char| first == '\'' || first.is_alphabetic());
        if spec.values.iter().any(|value| matches!(value, Quantity::Named(name) if !is_name(name)))
        {
            return Err(unreadable());
        }
    }
    Ok(spec)
}

fn quantity(text: &str) -> Quantity {
    let text = text.trim();
    let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Quantity::Real);
    text.parse()
        .ok()
        .map(Quantity::Whole)
        .or_else(real)
        .unwrap_or_else(|| Quantity::Named(text.to_owned()))
}
