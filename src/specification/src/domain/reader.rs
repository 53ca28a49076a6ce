//! Reads a region: a line `x = 0..20` for each input, then an inequality for each border.

use super::{Border, Linear, Region};

const MAX_INPUTS: usize = 4;
const MAX_BORDERS: usize = 12;
/// These keep every product within 64 bits.
const MAX_VALUE: i64 = 100_000;
const MAX_FACTOR: i64 = 10_000;
const MAX_CONSTANT: i64 = 1_000_000_000;
/// Of all inputs but the widest, which is solved for instead of enumerated.
const MAX_LINES: i64 = 100_000;

impl Region {
    /// An error has its line, from 1.
    pub fn parse(source: &str) -> Result<Self, (usize, String)> {
        let mut region = Self::default();
        for (line, number) in source.trim_start_matches('\u{feff}').lines().zip(1..) {
            let text = line.split('#').next().unwrap_or_default().trim();
            let read = if text.contains("..") { Self::read_input } else { Self::read_border };
            if !text.is_empty() {
                read(&mut region, text).map_err(|message| (number, message))?;
            }
        }
        if region.borders.is_empty() {
            return Err((
                1,
                "give the inputs, as `x = 0..20`, and then a border, as `x + y <= 20`".into(),
            ));
        }
        let others = region.ranges.iter().enumerate().filter(|(axis, _)| *axis != region.widest());
        if others.map(|(_, range)| range.end() - range.start() + 1).product::<i64>() > MAX_LINES {
            return Err((
                1,
                format!(
                    "leaving out the widest range, the others may have {MAX_LINES} combinations"
                ),
            ));
        }
        Ok(region)
    }

    fn read_input(&mut self, text: &str) -> Result<(), String> {
        let limit = |text: &str| {
            text.trim().parse::<i64>().ok().filter(|value| (-MAX_VALUE..=MAX_VALUE).contains(value))
        };
        let parts = text.split_once('=').and_then(|(name, range)| {
            let (low, high) = range.split_once("..")?;
            Some((name.trim(), limit(low)?..=limit(high)?))
        });
        let is_name = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let parts = parts.filter(|(name, range)| is_name(name) && !range.is_empty());
        let (name, range) = parts.ok_or(format!(
            "write an input as `x = 0..20`, with whole numbers up to {MAX_VALUE} in size"
        ))?;
        if !self.borders.is_empty()
            || self.names.len() == MAX_INPUTS
            || self.names.iter().any(|old| old == name)
        {
            return Err(format!(
                "up to {MAX_INPUTS} inputs with different names come first, before the borders"
            ));
        }
        self.names.push(name.to_owned());
        self.ranges.push(range);
        Ok(())
    }

    fn read_border(&mut self, text: &str) -> Result<(), String> {
        let relations = [
            ("<=", true, -1),
            ("≤", true, -1),
            (">=", true, 1),
            ("≥", true, 1),
            ("<", false, 1),
            (">", false, -1),
        ];
        let split = relations
            .into_iter()
            .find_map(|(sign, closed, scale)| Some((text.split_once(sign)?, closed, scale)));
        let ((left, right), closed, scale) =
            split.ok_or("a border compares two sums with <, <=, > or >=")?;
        let mut form = Linear { factors: vec![0; self.names.len()], constant: 0 };
        self.add_sum(&mut form, left, scale)?;
        self.add_sum(&mut form, right, -scale)?;
        if form.factors.iter().all(|factor| *factor == 0) {
            return Err("this border depends on no input".into());
        }
        if self.borders.len() == MAX_BORDERS {
            return Err(format!("there may be at most {MAX_BORDERS} borders"));
        }
        self.borders.push(Border { text: text.to_owned(), form, closed });
        Ok(())
    }

    fn add_sum(&self, form: &mut Linear, sum: &str, scale: i64) -> Result<(), String> {
        let sum = sum.trim().replace(['-', '−'], "+-");
        for term in sum.strip_prefix('+').unwrap_or(&sum).split('+').map(str::trim) {
            let (sign, size) =
                term.strip_prefix('-').map_or((scale, term), |size| (-scale, size.trim()));
            let (digits, name) =
                size.split_at(size.find(|c: char| !c.is_ascii_digit()).unwrap_or(size.len()));
            let name = name.trim_start().trim_start_matches('*').trim_start();
            let factor = if digits.is_empty() && !name.is_empty() {
                Some(1)
            } else {
                digits.parse::<i32>().ok()
            };
            let (total, most) = match self.names.iter().position(|known| known == name) {
                Some(input) => (&mut form.factors[input], MAX_FACTOR),
                None if name.is_empty() => (&mut form.constant, MAX_CONSTANT),
                None => {
                    return Err(format!(
                        "`{term}` is not a whole number times one of the inputs above"
                    ));
                }
            };
            *total += sign * i64::from(factor.ok_or("a term is missing, or too large")?);
            if total.abs() > most {
                return Err(format!("`{term}` is too large: the limit is {most}"));
            }
        }
        Ok(())
    }
}
