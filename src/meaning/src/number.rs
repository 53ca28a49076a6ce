//! Numbers and amounts of money, with either decimal mark.

use crate::label::plain;

const CURRENCY_SIGNS: [char; 10] = ['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '₱'];
const CURRENCY_WORDS: [&str; 17] = [
    "dollars", "dollar", "euros", "euro", "usd", "eur", "gbp", "cny", "rmb", "inr", "chf", "rs.",
    "rs", "us", "美元", "元", "円",
];
/// Larger amounts have no exact number of cents in a float.
const MOST_MONEY: f64 = 1e13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark that a number shows by itself: `100,75` and `1.420,00` do, `1,420` doesn't.
    pub fn shown_by(text: &str) -> Option<Self> {
        let text = without_currency(text);
        match [Self::Point, Self::Comma].map(|mark| read_strictly(&text, mark)) {
            [Some(_), None] => Some(Self::Point),
            [None, Some(_)] => Some(Self::Comma),
            _ => None,
        }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// Reads `-1.5`, `1,420.00`, `1 420,5` or `1e3`. `mark` decides only where both marks would do.
pub fn read_number(text: &str, mark: DecimalMark) -> Option<f64> {
    if let Ok(whole) = text.parse::<i32>() {
        return Some(whole.into());
    }
    let text: String = text.trim().chars().map(plain).collect();
    read_strictly(&text, mark).or_else(|| read_strictly(&text, mark.other()))
}

/// Reads a number with or without a currency, to the nearest cent.
pub fn read_cents(text: &str, mark: DecimalMark) -> Option<i64> {
    let amount = read_number(&without_currency(text), mark)?;
    // The nudge makes 1.005, which is stored as 1.00499…, round as it was written.
    (amount.abs() < MOST_MONEY).then(|| (amount * 100.0 + 1e-7_f64.copysign(amount)).round() as i64)
}

fn without_currency(text: &str) -> String {
    let characters = text.chars().map(plain).filter(|c| !CURRENCY_SIGNS.contains(c));
    let text = characters.collect::<String>().to_ascii_lowercase();
    let text = text.trim();
    let bare = |word: &&str| text.strip_prefix(word).or_else(|| text.strip_suffix(word));
    let text = CURRENCY_WORDS.iter().find_map(bare).unwrap_or(text).trim();
    // "No cents", as German and Indian prices put it.
    text.strip_suffix(",-").or_else(|| text.strip_suffix("/-")).unwrap_or(text).to_owned()
}

fn read_strictly(text: &str, mark: DecimalMark) -> Option<f64> {
    let (point, separator) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let sign = if text.starts_with('-') { "-" } else { "" };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split([separator, ' ', '\'']).collect();
    let grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                // Indian numbers have groups of two before the last.
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => true,
    };
    let whole = groups.concat();
    if !grouped || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: f64 = format!("{sign}{whole}.{fraction}e{exponent}").parse().ok()?;
    number.is_finite().then_some(number)
}
