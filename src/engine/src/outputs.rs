//! The answers that learners see, and the codes by which they are compared.

use crate::{LabelSpec, OutputKind, OutputSpec};
use edgebook_lang::arithmetic::{Binary, Unary, bits, real};
use edgebook_lang::{Function, Scalar};
use edgebook_meaning::{self as meaning, Date, Label, Meaning, Reader, Unreadable, ValueKind};
use edgebook_sweep::{Graph, NodeId};
use std::hash::Hasher;
use std::rc::Rc;

/// Adding this to a real rounds it to a whole number, which is then its low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// How many decimals of a real count, unless the problem says: as many as `%f` prints.
const USUAL_DECIMALS: u8 = 6;

/// The code of a function that calls `exit` instead of returning. Labels without a code follow it.
pub(crate) const STOPPED: i64 = i64::MIN;
const STOPPED_TEXT: &str = "(exits)";
const EMPTY_TEXT: &str = "(nothing)";

/// Two answers are the same when their codes are.
#[derive(Clone, Debug)]
pub struct Answer {
    pub code: i64,
    /// The text, when the code is only its hash.
    text: Option<Rc<str>>,
}

#[derive(Clone, Debug)]
pub struct Outputs {
    pub kind: OutputKind,
    pub reader: Reader,
    /// Set when numbers are reals.
    pub decimals: Option<u8>,
    /// One for each label.
    codes: Vec<i64>,
}

impl Outputs {
    /// `returns` is the function whose value is the answer, unless the answer is printed.
    pub fn new(spec: &OutputSpec, returns: Option<&Function>) -> Self {
        let named = |(name, code): &(String, i64)| LabelSpec {
            name: name.clone(),
            code: Some(*code),
            spellings: Vec::new(),
        };
        let own: Vec<LabelSpec> =
            returns.iter().flat_map(|function| &function.labels).map(named).collect();
        let scalar = returns.and_then(|function| function.returns.scalar());
        let truth = |name: &str, code: i64, word: &str| LabelSpec {
            name: name.into(),
            code: Some(code),
            spellings: vec![code.to_string(), word.into()],
        };
        let labels = match () {
            () if !spec.label.is_empty() => spec.label.clone(),
            () if scalar == Some(Scalar::Bool) => {
                vec![truth("false", 0, "no"), truth("true", 1, "yes")]
            }
            () => own.clone(),
        };
        let kind = spec.kind.unwrap_or(match scalar {
            _ if !labels.is_empty() => OutputKind::Label,
            Some(_) => OutputKind::Number,
            None => OutputKind::Text,
        });
        let decimals = match kind {
            OutputKind::Money => Some(2),
            OutputKind::Number => {
                spec.decimals.or(scalar.is_none_or(Scalar::is_real).then_some(USUAL_DECIMALS))
            }
            _ => None,
        };
        let value = match kind {
            OutputKind::Label => ValueKind::None,
            OutputKind::Date => ValueKind::Date,
            OutputKind::Money => ValueKind::Money,
            OutputKind::Number => ValueKind::Number,
            OutputKind::Text => ValueKind::Text,
        };
        let spelt = labels
            .iter()
            .map(|label| Label { name: label.name.clone(), spellings: label.spellings.clone() });
        let reader = Reader::new(meaning::Outputs {
            labels: spelt.collect(),
            value,
            nouns: spec.nouns.clone(),
        });
        let mut outputs = Self {
            kind,
            reader,
            decimals: decimals.map(|decimals| decimals.min(12)),
            codes: Vec::new(),
        };
        for (position, label) in (1..).zip(&labels) {
            let constant = own.iter().find(|constant| {
                meaning::match_key(&constant.name) == meaning::match_key(&label.name)
            });
            let code = label.code.or(constant.and_then(|constant| constant.code));
            outputs
                .codes
                .push(code.map_or(STOPPED + position, |code| outputs.encode(Scalar::Long, code)));
        }
        outputs
    }

    pub fn labels(&self) -> &[Label] {
        &self.reader.outputs().labels
    }

    pub fn label_codes(&self) -> &[i64] {
        &self.codes
    }

    /// The index of the label that an answer is, if it is one.
    pub fn label_of(&self, answer: &Answer) -> Option<usize> {
        self.codes.iter().position(|&code| code == answer.code)
    }

    /// The number that the reference returns for an answer.
    pub fn number_of(&self, answer: &Answer) -> f64 {
        self.scale().map_or(answer.code as f64, |scale| (real(answer.code) - ROUNDER) / scale)
    }

    /// Reads an expected output.
    pub fn read(&self, text: &str) -> Result<Answer, Unreadable> {
        let text = text.trim();
        let whole = text.parse().ok().filter(|_| self.kind == OutputKind::Number);
        Ok(match (text, whole) {
            (STOPPED_TEXT, _) => Answer::of(STOPPED),
            (EMPTY_TEXT, _) => Answer::of_text(""),
            (_, Some(whole)) => Answer::of(self.encode(Scalar::Long, whole)),
            _ => self.answer(self.reader.read(text)?),
        })
    }

    pub(crate) fn answer(&self, meaning: Meaning) -> Answer {
        Answer::of(match meaning {
            Meaning::Label(index) => self.codes[index],
            Meaning::Date(Date { year, month: month @ 0..100, day: day @ 0..100 }) if year > 0 => {
                i64::from(year) * 10_000 + i64::from(month * 100 + day)
            }
            Meaning::Cents(cents) => bits(cents as f64 + ROUNDER),
            Meaning::Number(number) if self.decimals.is_some() || number.fract() == 0.0 => {
                self.encode(Scalar::Double, bits(number))
            }
            other => return Answer::of_text(&self.reader.written(&other)),
        })
    }

    /// How an answer is shown and exported. It reads back as the same answer.
    pub fn written(&self, answer: &Answer) -> String {
        let code = answer.code;
        match (self.label_of(answer), &answer.text, self.decimals) {
            (Some(index), ..) => self.labels()[index].name.clone(),
            (_, Some(text), _) => if text.is_empty() { EMPTY_TEXT } else { text }.to_owned(),
            _ if code == STOPPED => STOPPED_TEXT.to_owned(),
            _ if self.kind == OutputKind::Money => format!("{:.2}", self.number_of(answer)),
            (.., Some(_)) => self.number_of(answer).to_string(),
            _ if self.kind == OutputKind::Date && code >= 10_000 => {
                format!("{}/{}/{}", code / 100 % 100, code % 100, code / 10_000)
            }
            _ => code.to_string(),
        }
    }

    fn scale(&self) -> Option<f64> {
        self.decimals.map(|decimals| 10_i64.pow(decimals.into()) as f64)
    }

    /// The code of a returned value.
    pub(crate) fn encode(&self, scalar: Scalar, value: i64) -> i64 {
        let convert = |target| Unary::Convert(target).apply(scalar, value).unwrap_or(0);
        let Some(scale) = self.scale() else { return convert(Scalar::Long) };
        let step = |value, (op, operand): (Binary, f64)| {
            op.apply(Scalar::Double, value, bits(operand)).unwrap_or(0)
        };
        rounding(scale).into_iter().fold(convert(Scalar::Double), step)
    }

    /// The same for every input at once.
    pub(crate) fn encode_node(&self, graph: &mut Graph, scalar: Scalar, value: NodeId) -> NodeId {
        let Some(scale) = self.scale() else {
            return graph.unary(Unary::Convert(Scalar::Long), scalar, value);
        };
        let value = if scalar.is_real() {
            value
        } else {
            graph.unary(Unary::Convert(Scalar::Double), scalar, value)
        };
        rounding(scale).into_iter().fold(value, |value, (op, operand)| {
            let operand = graph.constant(bits(operand));
            graph.binary(op, Scalar::Double, value, operand)
        })
    }
}

fn rounding(scale: f64) -> [(Binary, f64); 2] {
    [(Binary::Multiply, scale), (Binary::Add, ROUNDER)]
}

impl Answer {
    pub(crate) fn of(code: i64) -> Self {
        Self { code, text: None }
    }

    /// Spacing doesn't count, nor how a list of numbers is written.
    pub(crate) fn of_text(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let items = text.split([' ', ',', '[', ']']).filter(|item| !item.is_empty());
        let plain = |item: &str| {
            item.parse::<i64>()
                .ok()
                .map(|whole| whole.to_string())
                .or_else(|| Some(item.parse::<f64>().ok()?.to_string()))
        };
        let numbers =
            items.map(plain).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty());
        let code = stable_hash(
            numbers.map(|numbers| numbers.join(" ")).as_ref().unwrap_or(&text).as_bytes(),
        );
        Self { code: code as i64, text: Some(text.into()) }
    }

    /// Whether it is text that means no label or value.
    pub fn is_plain_text(&self) -> bool {
        self.text.is_some()
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

/// The same on every platform, for one build.
pub(crate) fn stable_hash(bytes: &[u8]) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
