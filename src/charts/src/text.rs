//! Measuring, shortening and formatting text, without a font.

/// An estimate for a sans-serif face that errs on the wide side.
pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(character_width).sum::<f64>() * size
}

fn character_width(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' | ' ' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '/' | '-' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
        'A'..='Z' | '=' | '<' | '>' | '+' | '&' => 0.72,
        '\u{2190}'.. => 1.0,
        _ => 0.6,
    }
}

/// The text, ending in an ellipsis if it had to be cut to fit.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let mut used = size;
    let fitting = text.chars().take_while(|&character| {
        used += character_width(character) * size;
        used <= room
    });
    fitting.chain(['…']).collect()
}

/// The text broken at spaces into lines that fit.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line, size) + width(word, size) + size / 3.0 <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(shortened(word, size, room)),
        }
    }
    lines
}

/// A number as people write it: `19,900`, `0.125`, `33.33`, `2.5e-7`.
pub fn number(value: f64) -> String {
    let size = value.abs();
    if !value.is_finite() {
        return "n/a".to_owned();
    }
    if size == 0.0 {
        return "0".to_owned();
    }
    if !(1e-4..1e15).contains(&size) {
        let text = format!("{value:.2e}");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        return format!("{}e{exponent}", digits.trim_end_matches('0').trim_end_matches('.'));
    }
    let decimals = if size >= 1.0 { 2 } else { 3 - libm::floor(libm::log10(size)) as i32 };
    let scale = 10u64.pow(decimals as u32);
    let scaled = (size * scale as f64).round() as u64;
    let digits = (scaled / scale).to_string();
    let mut text = String::from(if value < 0.0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        // Four digits stay together, since they are often a year.
        if digits.len() > 4 && index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    if !scaled.is_multiple_of(scale) {
        text.push('.');
        text.push_str((scale + scaled % scale).to_string()[1..].trim_end_matches('0'));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn numbers_read_as_people_write_them() {
        let values = [0.0, 2012.0, 19900.0, -0.125, 33.333, 2.5e-7, 0.1 + 0.2, 0.99999, 1.05];
        let written = ["0", "2012", "19,900", "-0.125", "33.33", "2.5e-7", "0.3", "1", "1.05"];
        assert_eq!(values.map(number), written);
    }
}
