//! A number as people type it: `8,000,000`, `0,5`, `8e6`, `2^32` or `200 × 200 × 200`.

const LONGEST: usize = 200;

/// The value of a number, or of products, quotients and powers of numbers.
pub fn evaluate(text: &str) -> Option<f64> {
    if text.len() > LONGEST {
        return None;
    }
    let text: String = text.split_whitespace().collect();
    let text = text.replace("**", "^").replace(['×', 'x', '·'], "*").replace('−', "-");
    product(&text).filter(|value| value.is_finite())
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
