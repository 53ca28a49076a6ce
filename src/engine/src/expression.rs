//! C expressions over a subject's inputs: classes, rules and borders are written in them.

use crate::executable::{Flattened, Harness, compile_file};
use crate::printed::TextReading;
use crate::signature::Signature;
use crate::{AnswerPart, Error, Executable, Input, OutputSpec, Outputs, Subject, Values};
use edgebook_lang::{Options, Scalar};
use edgebook_sweep::{Batch, FALSE, Graph, NodeId, Pieces, Reader, Region};
use std::fmt::Write;
use std::rc::Rc;

/// Stands for the right answer's label, counted from 1, or for 0 if it has none.
pub(crate) const OUTPUT: &str = "__output";
const REMEMBERED_EXPRESSIONS: usize = 200;
/// From this many inputs on, flattening an expression pays.
const BATCH_FROM: usize = 64;
const NAME: &str = "__expression";

/// An expression with a whole-number value that isn't negative. It counts as 0 where it faults.
///
/// It may use the inputs (a sequence `s` with `s_length`), their listed names, the problem's
/// settings and its helper functions.
#[derive(Clone)]
pub struct Expression(Rc<Executable>);

impl Subject {
    /// An expression that is 1 where `text` is true and 0 elsewhere.
    pub fn predicate(&self, text: &str) -> Result<Expression, Error> {
        self.first_true(&[text])
    }

    /// An expression for the place, from 1, of the first predicate that is true; 0 if none is.
    pub fn first_true<S: AsRef<str>>(&self, predicates: &[S]) -> Result<Expression, Error> {
        let tests = (1..)
            .zip(predicates)
            .map(|(place, text)| format!("if ({}\n) return {place};\n", text.as_ref()));
        self.compile_expression(&format!("{} return 0;", tests.collect::<String>())).map_err(
            |error| {
                let alone = |text: &S| {
                    (predicates.len() > 1).then(|| self.predicate(text.as_ref()).err()).flatten()
                };
                let blamed = predicates.iter().find_map(alone);
                blamed.unwrap_or_else(|| match error {
                    Error::Source { diagnostics, .. } => format!(
                        "in `{}`: {}",
                        predicates.first().map_or("", AsRef::as_ref),
                        diagnostics[0]
                    )
                    .into(),
                    other => other,
                })
            },
        )
    }

    /// An expression for the place, from 1, of the right answer's label; 0 if it has none.
    pub fn label_expression(&self) -> Result<Expression, Error> {
        self.compile_expression(&format!("return {OUTPUT};"))
    }

    /// The same text gives the same expression, which is then evaluated once for all criteria.
    fn compile_expression(&self, body: &str) -> Result<Expression, Error> {
        if let Some(known) = self.expressions.borrow().get(body) {
            return Ok(known.clone());
        }
        let (expression, mut known) = (self.compile_anew(body)?, self.expressions.borrow_mut());
        if known.len() < REMEMBERED_EXPRESSIONS {
            known.insert(body.to_owned(), expression.clone());
        }
        Ok(expression)
    }

    fn compile_anew(&self, body: &str) -> Result<Expression, Error> {
        let spec = &self.problem.spec;
        let mut source = String::new();
        for (name, value) in &spec.settings {
            let _ = writeln!(source, "#define {name} ({value})");
        }
        let mut inputs = self.inputs().clone();
        let (name, values, column) = (OUTPUT.to_owned(), Values::Whole(0, 1), inputs.width());
        inputs.0.push(Input {
            name,
            values,
            column,
            scalar: Scalar::Int,
            length: None,
            ..inputs.0[0].clone()
        });
        let mut parameters = Vec::new();
        for Input { name, scalar, values, length, is_text, .. } in inputs.iter() {
            let kind = scalar.name();
            parameters.push(if length.is_some() {
                format!("{kind} {name}[], int {name}_length")
            } else {
                format!("{kind} {name}")
            });
            let names = if let (Values::Listed(names), false) = (values, is_text) {
                &names[..]
            } else {
                &[]
            };
            for (name, code) in names.iter().filter(|(name, _)| {
                name.len() > 1
                    && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
            }) {
                let _ = writeln!(source, "#define {name} ({code})");
            }
        }
        let _ =
            write!(source, "{}\nint {NAME}({}) {{ {body} }}", spec.helpers, parameters.join(", "));
        let program = compile_file("", &source, Options::default())?;
        let signature = Signature::new(&program, &inputs, Some(NAME), &[])?;
        let outputs = Rc::new(Outputs::new(
            &OutputSpec::default(),
            program.function(NAME).map(|index| &program.functions[index]),
        ));
        let reading = TextReading::new(AnswerPart::default(), &outputs, [0, 1, 2], &[]);
        let harness = Harness {
            inputs,
            outputs,
            signature,
            then: Vec::new(),
            reading,
            recoded: Vec::new(),
            reader: 0,
        };
        Ok(Expression(Rc::new(Executable::new("", &source, Rc::new(harness), false)?)))
    }

    /// The values of expressions at a point.
    pub fn evaluate(&self, expressions: &[Expression], point: &[i64]) -> Vec<i64> {
        let extended = self.extend(point, self.standard().outcome(point).ok().as_ref());
        expressions.iter().map(|expression| expression.value(&extended)).collect()
    }

    /// A point with the value of [`OUTPUT`] after it.
    pub(crate) fn extend(&self, point: &[i64], answer: Option<&crate::Answer>) -> Vec<i64> {
        let label = answer.and_then(|answer| self.outputs.label_of(answer));
        point.iter().copied().chain([label.map_or(0, |index| index as i64 + 1)]).collect()
    }

    /// The same for every input at once.
    pub(crate) fn extend_nodes(
        &self,
        graph: &mut Graph,
        columns: &[NodeId],
        answer: NodeId,
    ) -> Vec<NodeId> {
        let label = self.outputs.label_codes().iter().enumerate().rev().fold(
            FALSE,
            |other, (index, &code)| {
                let (code, place) = (graph.constant(code), graph.constant(index as i64 + 1));
                let matches = graph.equal(answer, code);
                graph.select(matches, place, other)
            },
        );
        columns.iter().copied().chain([label]).collect()
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Expressions made ready for many points at once.
pub(crate) struct ExpressionBatch {
    expressions: Vec<Expression>,
    batch: Option<Batch>,
}

impl ExpressionBatch {
    fn new(expressions: &[Expression], extended: &[Vec<i64>]) -> Self {
        let mut graph = Graph::new(Region::of_points(extended).bounds());
        let columns: Vec<NodeId> =
            (0..extended[0].len()).map(|column| graph.input(column)).collect();
        let flatten = |expression: &Expression| {
            expression.flatten(&mut graph, &mut Pieces::default(), &columns)
        };
        let roots: Option<Vec<_>> = expressions.iter().map(flatten).collect();
        Self {
            expressions: expressions.to_vec(),
            batch: roots.map(|roots| Batch::new(&graph, &roots)),
        }
    }

    fn serves(&self, expressions: &[Expression], extended: &[Vec<i64>]) -> bool {
        let covers = |batch: &Batch| extended.iter().all(|point| batch.covers(point));
        self.expressions == expressions && self.batch.as_ref().is_some_and(covers)
    }
}

impl Subject {
    /// Each expression's value at each extended point.
    pub(crate) fn values_at(
        &self,
        expressions: &[Expression],
        extended: &[Vec<i64>],
    ) -> Vec<Vec<i64>> {
        let mut last = self.expression_batch.borrow_mut();
        if extended.len() >= BATCH_FROM {
            last.take_if(|last| !last.serves(expressions, extended));
            let last = last.get_or_insert_with(|| ExpressionBatch::new(expressions, extended));
            if let Some(batch) = &mut last.batch {
                let mut values = vec![Vec::new(); expressions.len()];
                let no_text: (_, Reader) = (&Pieces::default(), &|_, _| 0);
                batch.at_points(no_text, extended, |query, _, own: &[i64]| {
                    values[query].extend(own)
                });
                return values;
            }
        }
        let one_by_one = |expression: &Expression| {
            extended.iter().map(|point| expression.value(point)).collect()
        };
        expressions.iter().map(one_by_one).collect()
    }
}

impl Expression {
    pub(crate) fn value(&self, extended: &[i64]) -> i64 {
        self.0.outcome(extended).map_or(0, |answer| answer.code.max(0))
    }

    pub(crate) fn flatten(
        &self,
        graph: &mut Graph,
        pieces: &mut Pieces,
        extended: &[NodeId],
    ) -> Option<NodeId> {
        let Flattened { code, faulted, .. } = self.0.flatten(graph, pieces, extended, false)?;
        (graph.interval(code).low >= 0).then(|| graph.select(faulted, FALSE, code))
    }
}
