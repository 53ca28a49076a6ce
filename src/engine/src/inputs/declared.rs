//! Checks the inputs that a problem declares, and gives each its type and nominal value.

use super::{Input, Inputs, Values};
use crate::{InputSpec, ProblemSpec, Quantity};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::{bits, real};

const INPUT_LIMIT: usize = 20;
const LENGTH_LIMIT: usize = 64;
/// Limits stay far enough from the ends of a `long` for probes to fit around them.
const MAGNITUDE_LIMIT: i64 = 1 << 60;

impl Inputs {
    pub fn new(spec: &ProblemSpec) -> Result<Self, String> {
        if !(1..=INPUT_LIMIT).contains(&spec.input.len()) {
            return Err(format!(
                "state the range of each `input`: there must be 1 to {INPUT_LIMIT}"
            ));
        }
        let mut inputs = Self::default();
        for written in &spec.input {
            let name = &written.name;
            if inputs.find(name).is_some() {
                return Err(format!("two inputs are called `{name}`: rename one"));
            }
            let input = Input::new(written, spec, inputs.width());
            inputs.0.push(input.map_err(|cause| format!("the input `{name}` {cause}"))?);
        }
        Ok(inputs)
    }
}

impl Input {
    fn new(spec: &InputSpec, problem: &ProblemSpec, column: usize) -> Result<Self, String> {
        let name = &spec.name;
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !name.starts_with(|first: char| !first.is_ascii_digit()) {
            return Err("needs a name of letters, digits and `_`".into());
        }
        let resolve = |quantity: &Quantity| match quantity {
            Quantity::Named(name) => problem
                .settings
                .get(name)
                .cloned()
                .ok_or(format!("uses {name}, which isn't in `[settings]`")),
            number => Ok(number.clone()),
        };
        let values = match &spec.range {
            Some([low, high]) => range(resolve(low)?, resolve(high)?, spec.step)?,
            None => listed_values(spec)?,
        };
        let is_text = !spec.characters.is_empty();
        let length = spec.length.map(|[least, most]| (least, most));
        if length.map_or(is_text, |(least, most)| least > most || most == 0 || most > LENGTH_LIMIT)
        {
            return Err(format!("needs a length such as 0..4, and at most {LENGTH_LIMIT}"));
        }
        let stated = spec
            .nominal
            .as_ref()
            .map(resolve)
            .transpose()?
            .and_then(|nominal| nominal.to_string().parse::<f64>().ok());
        let (scalar, middle, stated) = match &values {
            &Values::Real { low, high, .. } => {
                (Scalar::Double, bits(low.midpoint(high)), stated.map(bits))
            }
            &Values::Whole(low, high) => {
                let is_small = low.abs().max(high.abs()) <= 1 << 31 && high < 1 << 31;
                (
                    if is_small { Scalar::Int } else { Scalar::Long },
                    low.midpoint(high),
                    stated.map(|value| value as i64),
                )
            }
            Values::Listed(values) => (
                if is_text { Scalar::Char } else { Scalar::Int },
                values[0].1,
                stated.map(|value| value as i64),
            ),
        };
        // A variant may move the range away from the stated nominal value.
        let nominal = stated.filter(|&value| values.holds_inside(value)).unwrap_or(middle);
        let (name, spellings) = (name.clone(), spec.spellings.clone());
        Ok(Self {
            name,
            spellings,
            values,
            length,
            is_text,
            counted: is_text || !spec.uncounted,
            nominal,
            column,
            scalar,
        })
    }
}

impl Values {
    /// Whether a value is valid and clear of the boundary values.
    fn holds_inside(&self, value: i64) -> bool {
        match *self {
            Self::Whole(low, high) => value > low + 1 && value < high - 1,
            Self::Real { low, high, step } => real(value) > low + step && real(value) < high - step,
            Self::Listed(_) => self.holds(value),
        }
    }
}

fn range(low: Quantity, high: Quantity, step: Option<f64>) -> Result<Values, String> {
    let [least, most] =
        [&low, &high].map(|limit| limit.to_string().parse::<f64>().unwrap_or(f64::NAN));
    if least > most {
        return Err(format!("has the empty range {low}..{high}: put the smaller limit first"));
    } else if ![least, most].iter().all(|limit| limit.abs() <= MAGNITUDE_LIMIT as f64) {
        return Err(format!("needs limits that are numbers no larger than {MAGNITUDE_LIMIT}"));
    }
    Ok(match (low, high) {
        (Quantity::Whole(low), Quantity::Whole(high)) => Values::Whole(low, high),
        _ => {
            let decade = libm::floor(libm::log10((most - least).max(1e-9))) as i32;
            let usual = format!("1e{}", (decade - 2).min(-2)).parse().unwrap_or(0.01);
            Values::Real {
                low: least,
                high: most,
                step: step.filter(|&step| step > 0.0).unwrap_or(usual),
            }
        }
    })
}

fn listed_values(spec: &InputSpec) -> Result<Values, String> {
    let character = |byte: u8| (char::from(byte).to_string(), i64::from(byte));
    let mut values: Vec<_> = spec.characters.bytes().map(character).collect();
    for (position, value) in (0..).zip(&spec.values) {
        values.push(match value {
            Quantity::Whole(number) if i32::try_from(*number).is_ok() => {
                (number.to_string(), *number)
            }
            Quantity::Named(name) => match (name.as_bytes(), name.split_once('=')) {
                ([b'\'', byte, b'\''], _) => character(*byte),
                (_, Some((name, code))) => (
                    name.trim().to_owned(),
                    code.trim()
                        .parse::<i32>()
                        .map_err(|_| "has a value whose code isn't a number")?
                        .into(),
                ),
                _ => (name.clone(), position),
            },
            _ => return Err("can list only `int` values, characters and names".into()),
        });
    }
    let repeats = values
        .iter()
        .enumerate()
        .any(|(index, value)| values[..index].iter().any(|earlier| earlier.1 == value.1));
    if values.is_empty() || repeats || !spec.characters.is_ascii() {
        return Err("needs a `range`, or `values` that all differ, or ASCII `characters`".into());
    }
    Ok(Values::Listed(values))
}
