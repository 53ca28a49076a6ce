//! Reads one PICT constraint into a formula over the model's values.

use crate::model::{key, number};
use crate::pict::Cursor;
use crate::{Constraint, Diagnostic, Formula, Model, Place, Value};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const MAX_NESTING: usize = 100;

/// Each relation with the orderings that satisfy it, longer spellings first.
const RELATIONS: [(&str, &[Ordering]); 6] = [
    ("<>", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Tells a constraint's first line from a parameter that is called "If enabled", say.
pub(crate) fn starts_constraint(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut rest = line.as_str();
    while let Some(after) = ["if", "not", "("].iter().find_map(|word| rest.strip_prefix(word)) {
        rest = after.trim_start();
    }
    rest.is_empty()
        || ["[", "isnegative(", "ispositive("].iter().any(|start| rest.starts_with(start))
        || (line.starts_with("if ") && line.contains(" then "))
}

pub(crate) fn read_constraint(cursor: &mut Cursor, model: &mut Model) -> Result<(), Diagnostic> {
    let (line, start) = (cursor.line, cursor.position);
    let mut reader = Reader { cursor, model, depth: 0 };
    let formula = if reader.accept("IF") {
        let condition = reader.disjunction()?;
        reader.expect("THEN")?;
        let mut parts =
            vec![Formula::Any(vec![condition.clone().negated(), reader.disjunction()?])];
        if reader.accept("ELSE") {
            parts.push(Formula::Any(vec![condition, reader.disjunction()?]));
        }
        Formula::All(parts)
    } else {
        reader.disjunction()?
    };
    if !reader.accept(";") {
        let place = Place { line, bytes: start..cursor.position };
        let next: String = cursor.rest().lines().next().unwrap_or("").chars().take(20).collect();
        let before = if next.is_empty() { next } else { format!(", before `{}`", next.trim()) };
        return Err(Diagnostic::at(
            place,
            format!("this constraint needs a `;` at its end{before}"),
        ));
    }
    let place = Place { line, bytes: start..cursor.position };
    model.constraints.push(Constraint { formula, place });
    Ok(())
}

struct Reader<'a, 'source> {
    cursor: &'a mut Cursor<'source>,
    model: &'a mut Model,
    depth: usize,
}

type Read<T> = Result<T, Diagnostic>;

impl Reader<'_, '_> {
    fn disjunction(&mut self) -> Read<Formula> {
        let mut alternatives = Vec::new();
        loop {
            let mut parts = vec![self.clause()?];
            while self.accept("AND") {
                parts.push(self.clause()?);
            }
            alternatives.push(if parts.len() == 1 { parts.remove(0) } else { Formula::All(parts) });
            if !self.accept("OR") {
                let alone = alternatives.len() == 1;
                return Ok(if alone { alternatives.remove(0) } else { Formula::Any(alternatives) });
            }
        }
    }

    fn clause(&mut self) -> Read<Formula> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.error(format!("the constraint nests more than {MAX_NESTING} deep")));
        }
        let formula = if self.accept("NOT") {
            self.clause()?.negated()
        } else if self.accept("(") {
            let inner = self.disjunction()?;
            self.expect(")")?;
            inner
        } else if self.accept("IsNegative") {
            self.has_invalid_value()?
        } else if self.accept("IsPositive") {
            self.has_invalid_value()?.negated()
        } else {
            self.term()?
        };
        self.depth -= 1;
        Ok(formula)
    }

    /// The argument of `IsNegative`: one parameter, or none for any of them.
    fn has_invalid_value(&mut self) -> Read<Formula> {
        self.expect("(")?;
        let (name, place) = self.until(')')?;
        let parameters = match name.trim().trim_matches(['[', ']']) {
            "" => (0..self.model.parameters.len()).collect(),
            name => vec![self.resolve(name, place)?],
        };
        let invalid = |parameter| self.among(parameter, |value| value.invalid);
        Ok(Formula::Any(parameters.into_iter().map(invalid).collect()))
    }

    fn term(&mut self) -> Read<Formula> {
        let parameter = self.parameter()?;
        let negated = self.accept("NOT");
        let formula = if self.accept("IN") {
            self.expect("{")?;
            let mut members = vec![self.literal(parameter, true)?];
            while self.accept(",") {
                members.push(self.literal(parameter, true)?);
            }
            self.expect("}")?;
            let numeric = self.model.parameters[parameter].is_numeric();
            self.among(parameter, |value| {
                members.iter().any(|member| compare(numeric, &value.names[0], member) == Equal)
            })
        } else if self.accept("LIKE") {
            self.expect("\"")?;
            let pattern = self.until('"')?.0;
            self.among(parameter, |value| is_like(&value.names[0], &pattern))
        } else if negated {
            return Err(self.error("expected `IN` or `LIKE` after `NOT`"));
        } else {
            self.relation(parameter)?
        };
        Ok(if negated { formula.negated() } else { formula })
    }

    fn relation(&mut self, left: usize) -> Read<Formula> {
        let Some((sign, accepted)) = RELATIONS.into_iter().find(|(sign, _)| self.accept(sign))
        else {
            return Err(self.error("expected one of = <> < <= > >= LIKE IN"));
        };
        let numeric = self.model.parameters[left].is_numeric();
        let related = |a: &str, b: &str| accepted.contains(&compare(numeric, a, b));
        self.cursor.skip_blanks();
        if !self.cursor.rest().starts_with('[') {
            let literal = self.literal(left, matches!(sign, "=" | "<>"))?;
            return Ok(self.among(left, |value| related(&value.names[0], &literal)));
        }
        let right = self.parameter()?;
        if self.model.parameters[right].is_numeric() != numeric {
            let [left, right] = [left, right].map(|index| &self.model.parameters[index].name);
            return Err(self.error(format!(
                "`{left}` and `{right}` can't be compared: only one of them is all numbers"
            )));
        }
        // Either side's cases would do. With both, the solver can reason in both directions.
        let mut cases = Vec::new();
        for (own, other) in [(left, right), (right, left)] {
            for (index, value) in self.model.parameters[own].values.iter().enumerate() {
                let partners = self.among(other, |partner| match own == left {
                    true => related(&value.names[0], &partner.names[0]),
                    false => related(&partner.names[0], &value.names[0]),
                });
                cases.push(Formula::Any(vec![
                    Formula::is(self.model, (own, index)).negated(),
                    partners,
                ]));
            }
        }
        Ok(Formula::All(cases))
    }

    fn parameter(&mut self) -> Read<usize> {
        if !self.accept("[") {
            return Err(self.error("expected a parameter in brackets, such as `[Size]`"));
        }
        let (name, place) = self.until(']')?;
        self.resolve(&name, place)
    }

    fn resolve(&self, name: &str, place: Place) -> Read<usize> {
        let unknown = || Diagnostic::at(place, format!("no parameter `{name}` is defined above"));
        self.model.parameter(name).ok_or_else(unknown)
    }

    /// A number or a quoted string, whichever the parameter holds.
    fn literal(&mut self, parameter: usize, should_exist: bool) -> Read<String> {
        let quoted = self.accept("\"");
        let (text, place) = if quoted {
            self.until('"')?
        } else {
            let rest = self.cursor.rest();
            let in_word = |c: char| c.is_alphanumeric() || "+-.".contains(c);
            let word = &rest[..rest.find(|c| !in_word(c)).unwrap_or(rest.len())];
            if number(word).is_none() {
                return Err(self.error("expected a number, or text in straight \"quotes\""));
            }
            (word.to_owned(), self.cursor.take(word.len()))
        };
        let parameter = &self.model.parameters[parameter];
        let (name, numeric) = (&parameter.name, parameter.is_numeric());
        if quoted == numeric {
            let (holds, fix) = match numeric {
                true => ("only numbers", "a number, without quotes"),
                false => ("text", "text in quotes"),
            };
            let message = format!("`{name}` holds {holds}, so compare it with {fix}");
            return Err(Diagnostic::at(place, message));
        }
        let text = text.trim().trim_start_matches('~').to_owned();
        let is_it = |value: &Value| compare(numeric, &value.names[0], &text) == Equal;
        if should_exist && !parameter.values.iter().any(is_it) {
            let message = match parameter.find(&text) {
                Some(_) => {
                    format!("`{text}` is an alias; constraints see only a value's first name")
                }
                None => format!("`{name}` has no value `{text}`"),
            };
            self.model.warnings.push(Diagnostic::at(place, message));
        }
        Ok(text)
    }

    fn among(&self, parameter: usize, test: impl Fn(&Value) -> bool) -> Formula {
        Formula::Among(
            parameter,
            self.model.parameters[parameter].values.iter().map(test).collect(),
        )
    }

    /// The text up to `end` on this line. A backslash escapes `end` and itself.
    fn until(&mut self, end: char) -> Read<(String, Place)> {
        let mut text = String::new();
        let mut characters = self.cursor.rest().char_indices().peekable();
        while let Some((offset, next)) = characters.next_if(|(_, c)| !matches!(c, '\n' | '\r')) {
            if next == end {
                return Ok((text, self.cursor.take(offset + 1)));
            }
            let escaped = characters.next_if(|(_, c)| next == '\\' && [end, '\\'].contains(c));
            text.push(escaped.map_or(next, |(_, escaped)| escaped));
        }
        Err(self.error(format!("a closing `{end}` is missing")))
    }

    fn accept(&mut self, token: &str) -> bool {
        self.cursor.skip_blanks();
        let Some((head, tail)) = self.cursor.rest().split_at_checked(token.len()) else {
            return false;
        };
        let runs_on =
            token.starts_with(char::is_alphabetic) && tail.starts_with(char::is_alphabetic);
        let found = head.eq_ignore_ascii_case(token) && !runs_on;
        if found {
            self.cursor.take(token.len());
        }
        found
    }

    fn expect(&mut self, token: &str) -> Read<()> {
        if self.accept(token) { Ok(()) } else { Err(self.error(format!("expected `{token}`"))) }
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        let (rest, start) = (self.cursor.rest(), self.cursor.position);
        let end = start + rest.find(char::is_whitespace).unwrap_or(rest.len());
        Diagnostic::at(Place { line: self.cursor.line, bytes: start..end }, message)
    }
}

fn compare(numeric: bool, left: &str, right: &str) -> Ordering {
    if numeric {
        number(left).partial_cmp(&number(right)).unwrap_or(Equal)
    } else {
        key(left).cmp(&key(right))
    }
}

/// `*` stands for any run of characters and `?` for one.
fn is_like(text: &str, pattern: &str) -> bool {
    let text: Vec<char> = text.to_lowercase().chars().collect();
    let mut reached: Vec<bool> = (0..=text.len()).map(|length| length == 0).collect();
    for symbol in pattern.to_lowercase().chars() {
        if symbol == '*' {
            (0..text.len()).for_each(|index| reached[index + 1] |= reached[index]);
        } else {
            for index in (0..text.len()).rev() {
                reached[index + 1] = reached[index] && (symbol == '?' || symbol == text[index]);
            }
            reached[0] = false;
        }
    }
    reached[text.len()]
}
