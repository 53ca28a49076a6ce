//! Reads PICT models: parameter lines and sub-models here, constraints in `constraint_syntax`.

use crate::constraint_syntax::{read_constraint, starts_constraint};
use crate::model::key;
use crate::{Diagnostic, MAX_STRENGTH, Model, Parameter, Place, SubModel, Value};

const MAX_SOURCE_BYTES: usize = 2_000_000;
const MAX_PARAMETERS: usize = 1_000;
const MAX_VALUES: usize = 1_000;

impl Model {
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Diagnostic::general("the model is larger than the limit of 2 MB"));
        }
        let mut model = Self::default();
        let mut cursor = Cursor { source, position: 0, line: 1 };
        while cursor.skip_blanks() {
            let rest = cursor.rest();
            let text = rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())].trim_end();
            if starts_constraint(text) {
                read_constraint(&mut cursor, &mut model)?;
                continue;
            }
            let place = cursor.take(text.len());
            let read = if text.starts_with('{') { read_sub_model } else { read_parameter };
            read(text, &place, &mut model).map_err(|message| Diagnostic::at(place, message))?;
        }
        if model.parameters.is_empty() {
            let message = "the model has no parameters; write one to a line, as `Size: 1, 2, 3`";
            return Err(Diagnostic::general(message));
        }
        Ok(model)
    }
}

/// A position in a model's source.
pub(crate) struct Cursor<'a> {
    source: &'a str,
    pub position: usize,
    pub line: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    /// Moves over `length` bytes of one line.
    pub fn take(&mut self, length: usize) -> Place {
        self.position += length;
        Place { line: self.line, bytes: self.position - length..self.position }
    }

    /// Moves over white space and comments, and says whether anything is left.
    pub fn skip_blanks(&mut self) -> bool {
        while let Some(next) = self.rest().chars().next() {
            let rest = self.rest();
            if next == '#' {
                self.position += rest.find(['\n', '\r']).unwrap_or(rest.len());
            } else if next.is_whitespace() || matches!(next, '\u{feff}' | '\u{1a}') {
                let ends_line = next == '\n' || (next == '\r' && !rest.starts_with("\r\n"));
                self.line += usize::from(ends_line);
                self.position += next.len_utf8();
            } else {
                return true;
            }
        }
        false
    }
}

fn read_parameter(text: &str, place: &Place, model: &mut Model) -> Result<(), String> {
    let (name, list) = text
        .split_once(':')
        .or_else(|| text.split_once(','))
        .ok_or("expected a parameter such as `Size: 1, 2, 3`, a sub-model or a constraint")?;
    let name = name.trim();
    if name.is_empty() {
        return Err("the parameter has no name".into());
    }
    if model.parameter(name).is_some() {
        return Err(format!("`{name}` is defined twice (case is ignored)"));
    }
    if model.parameters.len() == MAX_PARAMETERS {
        return Err(format!("a model may have at most {MAX_PARAMETERS} parameters"));
    }
    let mut values: Vec<Value> = Vec::new();
    for item in list.split(',').map(str::trim) {
        let reused = item.strip_prefix('<').and_then(|item| item.strip_suffix('>'));
        let found = match reused.map(|other| model.parameter(other)) {
            Some(Some(other)) => model.parameters[other].values.clone(),
            Some(None) => {
                let message = format!("`{item}` names no earlier parameter, so it is a value");
                model.warnings.push(Diagnostic::at(place.clone(), message));
                vec![Value::named(item)]
            }
            None => read_value(item).into_iter().collect(),
        };
        for value in found {
            let own = key(&value.names[0]);
            let same = |old: &Value| old.invalid == value.invalid && key(&old.names[0]) == own;
            if values.iter().any(same) {
                let message = format!("`{name}` lists `{}` twice; it counts once", value.names[0]);
                model.warnings.push(Diagnostic::at(place.clone(), message));
            } else if values.len() == MAX_VALUES {
                return Err(format!("a parameter may have at most {MAX_VALUES} values"));
            } else {
                values.push(value);
            }
        }
    }
    if values.iter().all(|value| value.invalid) {
        return Err(format!("`{name}` needs at least one valid value"));
    }
    if list.split(',').any(|item| item.trim().is_empty()) {
        let message = format!("`{name}` has a blank value, which is left out; give it a name");
        model.warnings.push(Diagnostic::at(place.clone(), message));
    }
    model.parameters.push(Parameter { name: name.to_owned(), values });
    Ok(())
}

fn read_value(item: &str) -> Option<Value> {
    let weighted = item.strip_suffix(')').and_then(|item| item.rsplit_once('('));
    let (item, weight) = weighted
        .and_then(|(item, weight)| Some((item, weight.trim().parse().ok()?)))
        .filter(|(item, weight)| *weight > 0 && !item.trim().is_empty())
        .unwrap_or((item, 1));
    let names = item.split('|').map(|name| name.trim().trim_start_matches('~').trim_start());
    let names: Vec<_> = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
    (!names.is_empty()).then(|| Value { names, invalid: item.starts_with('~'), weight })
}

fn read_sub_model(text: &str, _: &Place, model: &mut Model) -> Result<(), String> {
    let (list, tail) = text[1..].split_once('}').ok_or("the sub-model has no closing `}`")?;
    let mut parameters = Vec::new();
    for name in list.split(',') {
        let unknown = || format!("the sub-model names `{}`, which is no parameter", name.trim());
        parameters.push(model.parameter(name).ok_or_else(unknown)?);
    }
    parameters.sort_unstable();
    parameters.dedup();
    let most = parameters.len().min(MAX_STRENGTH);
    let strength = match tail.trim() {
        "" => None,
        tail => Some(
            tail.strip_prefix('@')
                .and_then(|strength| strength.trim().parse().ok())
                .filter(|strength| (1..=most).contains(strength))
                .ok_or(format!(
                    "after this sub-model, write `@` and a strength from 1 to {most}"
                ))?,
        ),
    };
    model.sub_models.push(SubModel { parameters, strength });
    Ok(())
}
