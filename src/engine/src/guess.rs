//! A first guess at a pasted program's inputs, for the learner to correct.

use crate::executable::compile_file;
use crate::signature::{entry_function, scanned_variables};
use crate::{Error, Pasted};
use edgebook_lang::{Options, Scalar, Type, lexemes};

const USUAL_RANGE: (i64, i64) = (1, 100);
/// For an array's elements, and for a number that stands beside an array, such as a key.
const ELEMENT_RANGE: (i64, i64) = (0, 5);

impl Pasted {
    /// One line for each parameter, or for each variable that `scanf` reads.
    pub fn suggest_inputs(&self) -> Result<Vec<String>, Error> {
        edgebook_on_demand::on_demand();
        let program =
            compile_file(&self.file, &self.source, Options { analyse: true, driver: "" })?;
        let entry = entry_function(&program, self.entry.as_deref())?;
        let function = &program.functions[entry];
        let scans = function.name == "main" || function.parameters.is_empty();
        let scanned = scanned_variables(&program, entry).into_iter();
        let named: Vec<(&String, &Type)> = match scans {
            true => scanned.map(|variable| (&variable.name, &variable.ty)).collect(),
            false => function.parameters.iter().map(|(name, ty)| (name, ty)).collect(),
        };
        let is_list = |ty: &Type| ty.element().is_some() && !ty.is_string();
        let usual =
            if named.iter().any(|(_, ty)| is_list(ty)) { ELEMENT_RANGE } else { USUAL_RANGE };
        // A length is read before its array, and passed after it.
        let is_length = |position: usize| match scans {
            true => named.get(position + 1).is_some_and(|(_, ty)| is_list(ty)),
            false => position > 0 && named[position - 1].1.element().is_some(),
        };
        let words = Words::new(&self.source);
        let line = |(position, &(name, ty)): (usize, &(&String, &Type))| match ty.scalar() {
            _ if ty.is_string() => Some(format!("{name}[0..4] = \"ab1\"")),
            None => Some(format!("{name}[1..4] = {}..{}", ELEMENT_RANGE.0, ELEMENT_RANGE.1)),
            Some(Scalar::Char) => Some(format!("{name} = {}", words.characters(name).join(", "))),
            Some(Scalar::Bool) => Some(format!("{name} = 0..1")),
            Some(scalar) if scalar.is_real() => {
                let (low, high) = words.range(name, (0, USUAL_RANGE.1), 0);
                Some(format!("{name} = {low}.0..{high}.0"))
            }
            Some(_) if is_length(position) => None,
            Some(_) => {
                let (low, high) = words.range(name, usual, 1);
                Some(format!("{name} = {low}..{high}"))
            }
        };
        Ok(named.iter().enumerate().filter_map(line).collect())
    }

    /// The value that ends a reading loop, such as the -1 of `while (locks != -1) { scanf… }`.
    pub fn suggest_sentinel(&self) -> Option<i64> {
        let words = Words::new(&self.source);
        (0..words.0.len()).find_map(|place| match words.texts(place) {
            ["while", "(", name, "!="] => {
                let is_read_again = (place..words.0.len()).any(|at| words.texts(at) == ["&", name]);
                words.number(place + 4).filter(|_| is_read_again)
            }
            _ => None,
        })
    }
}

/// A source's words, each with its line.
struct Words<'a>(Vec<(&'a str, usize)>);

impl<'a> Words<'a> {
    fn new(source: &'a str) -> Self {
        let (mut line, mut counted) = (0, 0);
        let word = |span: edgebook_lang::Span| {
            line += source[counted..span.start].matches('\n').count();
            counted = span.start;
            (span.text(source), line)
        };
        Self(lexemes(source).into_iter().map(|lexeme| lexeme.span).map(word).collect())
    }

    fn texts<const COUNT: usize>(&self, from: usize) -> [&'a str; COUNT] {
        std::array::from_fn(|offset| self.0.get(from + offset).map_or("", |word| word.0))
    }

    /// The constant at a place, written out or given a name by `#define`.
    fn number(&self, place: usize) -> Option<i64> {
        let written = |place| {
            let parse = |digits: &str| digits.trim_end_matches(".0").parse::<i32>().ok();
            match self.texts(place) {
                ["-", digits] => parse(digits).map(|value| -i64::from(value)),
                [digits, _] => parse(digits).map(i64::from),
            }
        };
        let [name] = self.texts(place);
        let definition = || (0..place).find(|&at| self.texts(at) == ["define", name]);
        written(place).or_else(|| written(definition()? + 2))
    }

    /// The limits of a range check: the least and greatest constants that the variable is compared
    /// with, if those stand on one line. Otherwise `usual`, widened to hold the constants.
    fn range(&self, name: &str, usual: (i64, i64), step: i64) -> (i64, i64) {
        let comparison = |place: usize| match self.texts(place) {
            [own, sign @ ("<" | "<=" | ">" | ">=")] if own == name => {
                // The values on either side of the border.
                let (value, line) = (self.number(place + 2)?, self.0[place].1);
                let is_upper_side = matches!(sign, "<" | ">=");
                Some(if is_upper_side {
                    (value - step, value, line)
                } else {
                    (value, value + step, line)
                })
            }
            _ => None,
        };
        let borders: Vec<_> = (0..self.0.len()).filter_map(comparison).collect();
        let (Some(least), Some(most)) = (borders.iter().min(), borders.iter().max()) else {
            return usual;
        };
        let is_checked = borders.iter().any(|low| {
            low.0 == least.0 && borders.iter().any(|high| (high.0, high.2) == (most.0, low.2))
        });
        match is_checked && least.1 < most.0 {
            true => (least.1, most.0),
            false if most.1 > usual.1 => (usual.0.min(least.0), 2 * most.0),
            false => (usual.0.min(least.0), usual.1),
        }
    }

    /// The characters that the variable is compared with, after another if there is only one.
    fn characters(&self, name: &str) -> Vec<&'a str> {
        let is_switched = (0..self.0.len()).any(|place| self.texts(place) == ["switch", "(", name]);
        let mut found: Vec<&str> = Vec::new();
        for place in 0..self.0.len() {
            let literal = match self.texts(place) {
                [own, "==" | "!=", literal] if own == name => literal,
                ["case", literal, _] if is_switched => literal,
                _ => continue,
            };
            let is_plain = matches!(literal.as_bytes(), [b'\'', byte, b'\''] if *byte != b',');
            found.extend((is_plain && !found.contains(&literal)).then_some(literal));
        }
        for other in ["'y'", "'n'"] {
            if found.len() < 2 && !found.contains(&other) {
                found.insert(0, other);
            }
        }
        found
    }
}
