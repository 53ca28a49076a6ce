//! The formats of `printf`.

use crate::arithmetic::real;
use std::io::Write;

/// The widest field or precision that a format may ask for.
const WIDTH_LIMIT: usize = 200;

/// A part of a format.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(Vec<u8>),
    Conversion(Conversion),
}

/// One `%` item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conversion {
    pub letter: u8,
    /// Whether `l`, `ll` or `z` comes before the letter.
    pub long: bool,
    width: usize,
    precision: Option<usize>,
    left: bool,
    zeros: bool,
    /// `+` or a space, shown before a number that isn't negative.
    sign: Option<u8>,
}

/// Splits a format into pieces, or gives the item that it can't read.
pub(crate) fn parse(format: &[u8]) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    let mut rest = format;
    while !rest.is_empty() {
        let plain = rest.iter().take_while(|&&byte| byte != b'%').count();
        let (piece, length) = match rest {
            _ if plain > 0 => (Piece::Text(rest[..plain].to_vec()), plain),
            [_, b'%', ..] => (Piece::Text(vec![b'%']), 2),
            _ => conversion(rest).ok_or_else(|| {
                let end = rest.iter().position(u8::is_ascii_alphabetic).unwrap_or(0);
                String::from_utf8_lossy(&rest[..=end]).into_owned()
            })?,
        };
        pieces.push(piece);
        rest = &rest[length..];
    }
    Ok(pieces)
}

fn conversion(item: &[u8]) -> Option<(Piece, usize)> {
    let mut rest = &item[1..];
    let mut take = |allowed: &[u8]| {
        let length = rest.iter().take_while(|byte| allowed.contains(byte)).count();
        rest.split_off(..length).unwrap_or_default()
    };
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |number, digit| {
            Some(number * 10 + usize::from(digit - b'0')).filter(|&number| number <= WIDTH_LIMIT)
        })
    };
    let flags = take(b"-+ 0");
    let width = number(take(b"0123456789"))?;
    let precision = if take(b".").is_empty() { None } else { Some(number(take(b"0123456789"))?) };
    let long = take(b"lzh").iter().any(|&size| size != b'h');
    let letter = *rest.first().filter(|letter| b"diuxXocsfeg".contains(letter))?;
    let (left, zeros) = (flags.contains(&b'-'), flags.contains(&b'0'));
    let sign = [b'+', b' '].into_iter().find(|sign| flags.contains(sign));
    let conversion = Conversion { letter, long, width, precision, left, zeros, sign };
    Some((Piece::Conversion(conversion), item.len() - rest.len() + 1))
}

impl Piece {
    /// Appends the piece, with `value` filled in.
    pub fn print(&self, value: i64, output: &mut Vec<u8>) {
        match self {
            Self::Text(text) => output.extend_from_slice(text),
            Self::Conversion(conversion) => conversion.print(value, output),
        }
    }

    /// Appends `text` as this `%s` lays it out.
    pub fn print_string(&self, text: &[u8], output: &mut Vec<u8>) {
        let Self::Conversion(Conversion { width, precision, left, .. }) = *self else { return };
        let text = &text[..text.len().min(precision.unwrap_or(usize::MAX))];
        let start = output.len();
        output.extend_from_slice(text);
        pad(
            output,
            if left { output.len() } else { start },
            b' ',
            width.saturating_sub(text.len()),
        );
    }

    /// A conversion with no flags, width or precision.
    pub fn plain(letter: u8) -> Self {
        Self::Conversion(Conversion { letter, ..Conversion::default() })
    }
}

impl Conversion {
    pub fn is_real(&self) -> bool {
        b"feg".contains(&self.letter)
    }

    fn print(&self, value: i64, output: &mut Vec<u8>) {
        let start = output.len();
        let signed = b"difeg".contains(&self.letter);
        if signed {
            output.extend(if value < 0 { Some(b'-') } else { self.sign });
        }
        let digits = output.len();
        self.print_magnitude(value, output);
        let whole = !self.is_real() && self.letter != b'c';
        if let Some(precision) = self.precision.filter(|_| whole) {
            output.truncate(if precision == 0 && value == 0 { digits } else { output.len() });
            pad(output, digits, b'0', (digits + precision).saturating_sub(output.len()));
        }
        let missing = (start + self.width).saturating_sub(output.len());
        if self.left {
            pad(output, output.len(), b' ', missing);
        } else if self.zeros && (self.is_real() || whole && self.precision.is_none()) {
            pad(output, digits, b'0', missing);
        } else {
            pad(output, start, b' ', missing);
        }
    }

    fn print_magnitude(&self, value: i64, output: &mut Vec<u8>) {
        let unsigned = if self.long { value as u64 } else { (value as u32).into() };
        let (magnitude, precision) = (real(value).abs(), self.precision.unwrap_or(6));
        let written = match self.letter {
            b'c' => output.write_all(&[value as u8]),
            b'u' => write!(output, "{unsigned}"),
            b'x' => write!(output, "{unsigned:x}"),
            b'X' => write!(output, "{unsigned:X}"),
            b'o' => write!(output, "{unsigned:o}"),
            b'f' => write!(output, "{magnitude:.precision$}"),
            b'e' | b'g' => write!(output, "{}", scientific(magnitude, precision, self.letter)),
            _ => write!(output, "{}", value.unsigned_abs()),
        };
        written.expect("writing to memory succeeds");
    }
}

/// `%e`, or `%g`: the shorter notation for that many significant digits, without trailing zeros.
fn scientific(magnitude: f64, precision: usize, letter: u8) -> String {
    let general = letter == b'g';
    let decimals = if general { precision.max(1) - 1 } else { precision };
    let text = format!("{magnitude:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let trim = |number: &str| match general && number.contains('.') {
        true => number.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => number.to_owned(),
    };
    if general && (-4..=decimals as i32).contains(&exponent) {
        return trim(&format!("{magnitude:.*}", (decimals as i32 - exponent) as usize));
    }
    format!("{}e{exponent:+03}", trim(mantissa))
}

fn pad(output: &mut Vec<u8>, at: usize, filler: u8, count: usize) {
    if count > 0 {
        output.splice(at..at, std::iter::repeat_n(filler, count));
    }
}
