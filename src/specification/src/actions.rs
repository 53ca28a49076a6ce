//! Actions: the different things that a problem's program does, as a specification names them.

use edgebook_engine::{Executable, Expression, OutputKind, Point, Progress, Subject};
use serde::Deserialize;
use std::fmt::Write;
use std::rc::Rc;

const MAX_ACTIONS: usize = 12;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionSpec {
    pub name: String,
    /// A C expression for what the reference returns. Without it, the name is an output's label.
    pub value: Option<String>,
}

pub struct Actions {
    pub names: Vec<String>,
    /// For each action, its label's place from 1, if it is a label.
    labels: Vec<Option<i64>>,
    /// One for each of the others.
    formulas: Vec<Rc<Executable>>,
}

/// Valid inputs that agree on some predicates, and on the actions that describe their output.
#[derive(Clone, Debug)]
pub struct Kind {
    pub truths: Vec<bool>,
    /// A bit for each action. Several may fit, as two rates do where they meet.
    pub actions: u32,
    pub count: u64,
    pub witness: Point,
}

impl Actions {
    /// With none given, each label of the output is an action.
    pub fn new(subject: &Subject, specs: &[ActionSpec]) -> Result<Self, String> {
        let known = subject.outputs.labels();
        if specs.is_empty() && subject.outputs.kind != OutputKind::Label {
            return Err("this problem's outputs aren't all labels, so list its `actions`".into());
        }
        let own: Vec<_> = known
            .iter()
            .map(|label| ActionSpec { name: label.name.clone(), value: None })
            .collect();
        let specs = if specs.is_empty() { &own } else { specs };
        if specs.len() > MAX_ACTIONS {
            return Err(format!("there may be at most {MAX_ACTIONS} actions"));
        }
        let mut actions = Self { names: Vec::new(), labels: Vec::new(), formulas: Vec::new() };
        for ActionSpec { name, value } in specs {
            let place =
                known.iter().position(|label| label.name == *name).filter(|_| value.is_none());
            match value {
                Some(value) => actions.formulas.push(formula(subject, name, value)?),
                None if place.is_none() => {
                    return Err(format!(
                        "the action `{name}` is no label of the output, so give its `value`"
                    ));
                }
                None => {}
            }
            actions.labels.push(place.map(|place| place as i64 + 1));
            actions.names.push(name.clone());
        }
        Ok(actions)
    }

    /// Sorts every valid input.
    pub fn kinds(
        &self,
        subject: &Subject,
        predicates: &[Expression],
        progress: Progress,
    ) -> Result<Vec<Kind>, String> {
        let label = subject.label_expression().map_err(|error| error.to_string())?;
        let classes =
            subject.census_against(&[predicates, &[label]].concat(), &self.formulas, progress);
        let kind = |class: edgebook_engine::Class| {
            let truths = class.values[..predicates.len()].iter().map(|value| *value != 0).collect();
            Kind {
                truths,
                actions: self.at(subject, &class.witness),
                count: class.count,
                witness: class.witness,
            }
        };
        let kinds: Vec<Kind> =
            classes.map_err(|error| error.to_string())?.into_iter().map(kind).collect();
        match kinds.iter().find(|kind| kind.actions == 0) {
            Some(kind) => Err(format!(
                "none of the `actions` gives the output for {}",
                subject.inputs().describe(&kind.witness)
            )),
            None => Ok(kinds),
        }
    }

    /// A bit for each action that gives the right output for an input.
    pub fn at(&self, subject: &Subject, point: &[i64]) -> u32 {
        let Ok(right) = subject.standard().outcome(point) else { return 0 };
        let label = subject.outputs.label_of(&right).map(|index| index as i64 + 1);
        let mut formulas = self.formulas.iter();
        let fits = |own: &Option<i64>| match own {
            Some(_) => *own == label,
            None => {
                formulas.next().is_some_and(|formula| formula.outcome(point).as_ref() == Ok(&right))
            }
        };
        self.labels.iter().map(fits).zip(0..).map(|(fits, index)| u32::from(fits) << index).sum()
    }

    /// The name of the first of these actions.
    pub fn first(&self, actions: u32) -> &str {
        self.names.get(actions.trailing_zeros() as usize).map_or("none", String::as_str)
    }
}

/// A program with the reference's signature that only returns this expression.
fn formula(subject: &Subject, name: &str, value: &str) -> Result<Rc<Executable>, String> {
    let (reference, spec) = (subject.standard(), &subject.problem.spec);
    let function = &reference.program.functions[reference.entry()];
    let scalars =
        function.parameters.iter().map(|(_, kind)| kind.scalar()).collect::<Option<Vec<_>>>();
    let signature =
        reference.returns().zip(scalars.filter(|scalars| scalars.len() == reference.order().len()));
    let (returns, scalars) = signature
        .ok_or("an action's `value` needs a reference that takes numbers and returns its answer")?;
    let inputs = reference.order().iter().map(|index| &subject.inputs().0[*index].name);
    let parameters: Vec<String> = scalars
        .iter()
        .zip(inputs)
        .map(|(scalar, name)| format!("{} {name}", scalar.name()))
        .collect();
    let mut source = String::new();
    for (setting, value) in &spec.settings {
        let _ = writeln!(source, "#define {setting} ({value})");
    }
    let (returns, entry, parameters) = (returns.name(), &function.name, parameters.join(", "));
    let _ =
        write!(source, "{}\n{returns} {entry}({parameters}) {{ return {value}; }}", spec.helpers);
    reference
        .variant(&format!("the action `{name}`"), &source)
        .map(Rc::new)
        .map_err(|error| error.to_string())
}
