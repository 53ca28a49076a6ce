//! A run, statement by statement, with its variables.

use crate::Subject;
use edgebook_lang::arithmetic::real;
use edgebook_lang::{
    Observer, PointId, PointKind, Pointer, Program, Scalar, Type, UNSET, Variable,
};

/// How many steps of a run are kept.
pub const STEPS_SHOWN: usize = 2_000;
const ELEMENTS_SHOWN: usize = 16;

/// The state just before a statement or decision runs.
pub struct Step {
    pub point: PointId,
    /// Each visible variable's name and value; `?` is no value yet.
    pub variables: Vec<(String, String)>,
}

struct Recorder<'a> {
    program: &'a Program,
    steps: Vec<Step>,
}

impl Subject {
    /// The first steps of the program under test on an input.
    pub fn steps(&self, point: &[i64]) -> Vec<Step> {
        let mut recorder = Recorder { program: &self.program.program, steps: Vec::new() };
        let _ = self.program.observe(point, &mut recorder);
        recorder.steps
    }
}

impl Observer for Recorder<'_> {
    fn pass(&mut self, point: PointId, memory: &[i64], frame: usize) {
        let here = &self.program.points[point as usize];
        if !here.kind.is_node() || here.kind == PointKind::Enter || self.steps.len() >= STEPS_SHOWN
        {
            return;
        }
        let is_visible = |variable: &&Variable| {
            variable.function.is_none_or(|function| function == here.function)
                && (variable.scope.start..variable.scope.end).contains(&here.span.start)
        };
        let shown = |variable: &Variable| {
            (variable.name.clone(), show(&variable.ty, variable.slot.address(frame), memory))
        };
        self.steps.push(Step {
            point,
            variables: self.program.variables.iter().filter(is_visible).map(shown).collect(),
        });
    }
}

fn show(ty: &Type, address: usize, memory: &[i64]) -> String {
    let value = memory.get(address).copied().unwrap_or(UNSET);
    let (element, cells) = match ty {
        Type::Array(element, _) => (element, Pointer { first: address, cells: ty.cells() }),
        _ if value == UNSET => return "?".into(),
        Type::Pointer(element) => (element, Pointer::unpack(value)),
        Type::Scalar(Scalar::Float) => return format!("{:?}", real(value) as f32),
        Type::Scalar(Scalar::Double) => return format!("{:?}", real(value)),
        Type::Scalar(Scalar::Char) if (32..127).contains(&value) => {
            return format!("'{}'", char::from(value as u8));
        }
        _ => return value.to_string(),
    };
    if let Some(text) = cells.string(memory).ok().filter(|_| ty.is_string()) {
        return format!("{:?}", String::from_utf8_lossy(&text));
    }
    let count = cells.cells / element.cells().max(1);
    let elements = (0..count.min(ELEMENTS_SHOWN))
        .map(|index| show(element, cells.first + index * element.cells(), memory));
    format!(
        "[{}]",
        elements
            .chain((count > ELEMENTS_SHOWN).then(|| "…".to_owned()))
            .collect::<Vec<_>>()
            .join(", ")
    )
}
