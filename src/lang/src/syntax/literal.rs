//! The values of number, character and string literals.

use crate::Scalar;
use crate::arithmetic::bits;

pub fn number(text: &str) -> Option<(Scalar, i64)> {
    if let Ok(small @ 0..) = text.parse::<i32>()
        && !text.starts_with('0')
    {
        return Some((Scalar::Int, small.into()));
    }
    let text = text.to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        let (scalar, value) = match text.strip_suffix('f') {
            Some(digits) => (Scalar::Float, digits.parse::<f32>().ok()?.into()),
            None => (Scalar::Double, text.parse::<f64>().ok()?),
        };
        return value.is_finite().then_some((scalar, bits(value)));
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let suffix = &text[digits.len()..];
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', _, ..] => (digits, 8),
        _ => (digits, 10),
    };
    let value = i64::from_str_radix(digits, radix).ok()?;
    let candidates: &[Scalar] = match (suffix.contains('u'), suffix.contains('l')) {
        (false, false) if radix == 10 => &[Scalar::Int, Scalar::Long],
        (false, false) => &[Scalar::Int, Scalar::Unsigned, Scalar::Long],
        (false, true) => &[Scalar::Long],
        (true, false) => &[Scalar::Unsigned, Scalar::Size],
        (true, true) => &[Scalar::Size],
    };
    Some((*candidates.iter().find(|scalar| value <= scalar.bounds().1)?, value))
}

/// The bytes between a literal's quotes, with escapes worked out.
pub fn unquote(text: &str) -> Vec<u8> {
    let mut rest = &text.as_bytes()[1..text.len() - 1];
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(&byte) = rest.split_off_first() {
        let (value, length) = match rest {
            _ if byte != b'\\' => (Some(byte), 0),
            [b'\n', ..] => (None, 1),
            [b'\r', b'\n', ..] => (None, 2),
            [b'0'..=b'7', ..] => coded(rest, 8, 3),
            [b'x', digits @ ..] => {
                let (value, length) = coded(digits, 16, 2);
                (value, length + 1)
            }
            [letter, ..] => {
                let named = b"abtnvfr".iter().position(|name| name == letter);
                (Some(named.map_or(*letter, |index| 7 + index as u8)), 1)
            }
            [] => (None, 0),
        };
        bytes.extend(value);
        rest = &rest[length..];
    }
    bytes
}

fn coded(text: &[u8], radix: u32, most: usize) -> (Option<u8>, usize) {
    let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    (Some(digits.clone().fold(0, |value, digit| value * radix + digit) as u8), digits.count())
}
