//! A number as people type it: `8,000,000`, `0,5`, `8 million`, `2^32` or `4 × 3 + 1`.

const LONGEST: usize = 200;
const MAGNITUDES: [(&str, &str); 3] =
    [("thousand", "*1e3"), ("million", "*1e6"), ("billion", "*1e9")];

/// The value of a number, or of sums, products, quotients and powers of numbers.
pub fn evaluate(text: &str) -> Option<f64> {
    if text.len() > LONGEST {
        return None;
    }
    let text: String = text.to_lowercase().split_whitespace().collect();
    let text = MAGNITUDES.iter().fold(text, |text, (word, factor)| text.replace(word, factor));
    let text = text.replace("**", "^").replace(['×', 'x', '·'], "*").replace('−', "-");
    sum(&text).filter(|value| value.is_finite())
}

/// A sign joins two terms only after a digit. Elsewhere it belongs to a number, as in `1e-3`.
fn sum(text: &str) -> Option<f64> {
    let mut signs = text.rmatch_indices(['+', '-']).map(|(at, _)| at);
    match signs.find(|at| text[..*at].ends_with(|last: char| last.is_ascii_digit())) {
        Some(at) => Some(sum(&text[..at])? + product(&text[at..])?),
        None => product(text),
    }
}

fn product(text: &str) -> Option<f64> {
    match text.rfind(['*', '/']) {
        Some(at) => {
            let (left, right) = (product(&text[..at])?, power(&text[at + 1..])?);
            Some(if text[at..].starts_with('*') { left * right } else { left / right })
        }
        None => power(text),
    }
}

fn power(text: &str) -> Option<f64> {
    match text.split_once('^') {
        Some(_) if text.starts_with('-') => Some(-power(&text[1..])?),
        Some((base, exponent)) => Some(libm::pow(number(base)?, power(exponent)?)),
        None => number(text),
    }
}

/// Commas group thousands when every group after the first has three digits. Otherwise one comma
/// is a decimal point.
fn number(text: &str) -> Option<f64> {
    let text = text.replace(['_', '\''], "");
    let whole = text.split('.').next().unwrap_or_default();
    let groups_thousands = whole.split(',').skip(1).all(|group| group.len() == 3)
        && !whole.trim_start_matches('-').starts_with("0,");
    text.replace(',', if groups_thousands { "" } else { "." }).parse().ok()
}
