//! A compiled program that turns a subject's inputs into an answer.

use crate::driver::DRIVER;
use crate::outputs::STOPPED;
use crate::printed::TextReading;
use crate::signature::Signature;
use crate::{Answer, Error, Inputs, Outputs};
use edgebook_lang::arithmetic::{Fault, Unary};
use edgebook_lang::{
    Ending, Invocation, Machine, Observer, Options, Program, STEP_LIMIT, Scalar, Span, UNSET,
    compile,
};
use edgebook_sweep::{Call, Graph, NodeId, Pieces, flatten};
use std::cell::RefCell;
use std::rc::Rc;

/// An answer, or the fault that a run ended in.
pub type Outcome = Result<Answer, Fault>;

pub struct Executable {
    pub program: Program,
    function: usize,
    pub(crate) harness: Rc<Harness>,
}

/// How a program and its mutants are called, and how their results are read.
pub(crate) struct Harness {
    pub inputs: Inputs,
    pub outputs: Rc<Outputs>,
    pub signature: Signature,
    pub then: Vec<i64>,
    pub reading: TextReading,
    /// The codes that the program's own return values stand for, where they differ.
    pub recoded: Vec<(i64, i64)>,
    /// Which of the subject's two readings this is: the program's, or the reference's.
    pub reader: usize,
}

/// How a run went, beside its outcome.
pub(crate) struct Run {
    pub outcome: Outcome,
    pub steps: u32,
    pub place: Span,
}

/// An executable's answer for every input at once.
#[derive(Clone, Copy)]
pub(crate) struct Flattened {
    pub code: NodeId,
    pub faulted: NodeId,
    pub unfinished: NodeId,
    pub path: Option<NodeId>,
}

#[derive(Default)]
struct Scratch {
    machine: Machine,
    arguments: Vec<i64>,
    input: Vec<(Scalar, i64)>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Executable {
    pub(crate) fn new(
        file: &str,
        source: &str,
        harness: Rc<Harness>,
        analyse: bool,
    ) -> Result<Self, Error> {
        let Signature { name, driver, .. } = &harness.signature;
        let program = compile_file(file, source, Options { analyse, driver })?;
        let function = program.function(if driver.is_empty() { name } else { DRIVER });
        let function = function.ok_or_else(|| format!("{file} has no function `{name}`"))?;
        let parameters = &program.functions[function].parameters;
        if name != "main"
            && (parameters.len() != harness.signature.parameters.len()
                || parameters.iter().any(|(_, ty)| ty.scalar().is_none()))
        {
            return Err(format!("`{name}` must keep its parameters").into());
        }
        Ok(Self { program, function, harness })
    }

    /// Another source that is called and read in the same way, such as a mutant.
    pub fn variant(&self, file: &str, source: &str) -> Result<Self, Error> {
        Self::new(file, source, self.harness.clone(), false)
    }

    /// The index of the function under test.
    pub fn entry(&self) -> usize {
        self.program.function(&self.harness.signature.name).unwrap_or(self.function)
    }

    /// The inputs' indices, in the order in which the program takes them.
    pub fn order(&self) -> &[usize] {
        &self.harness.signature.order
    }

    /// The type of the answer that it returns; none when it prints its answer.
    pub fn returns(&self) -> Option<Scalar> {
        self.harness.signature.returns
    }

    /// What the function returns for an answer, as a whole number and as a real. None if no
    /// returned value stands for it.
    pub fn value_for(&self, answer: &Answer) -> Option<(i64, f64)> {
        let Harness { outputs, recoded, .. } = &*self.harness;
        let code = recoded.iter().find(|own| own.1 == answer.code).map_or(answer.code, |own| own.0);
        let is_returned = !answer.is_plain_text() && code > STOPPED + outputs.labels().len() as i64;
        let value = outputs.number_of(&Answer::of(code));
        let whole = if outputs.decimals.is_some() { value as i64 } else { code };
        self.returns().filter(|_| is_returned).map(|_| (whole, value))
    }

    pub fn outcome(&self, point: &[i64]) -> Outcome {
        self.observe(point, &mut ())
    }

    pub fn observe(&self, point: &[i64], observer: &mut impl Observer) -> Outcome {
        self.run(point, STEP_LIMIT, observer).outcome
    }

    /// Shows the harness how the program asks for input.
    pub(crate) fn with_prompt_learned(self) -> Self {
        self.run(&self.harness.inputs.nominal(), STEP_LIMIT, &mut ());
        SCRATCH.with_borrow(|Scratch { machine, .. }| {
            self.harness
                .reading
                .learn_prompt(&machine.output[..machine.prompts.first().copied().unwrap_or(0)])
        });
        self
    }

    /// All that it prints for an input.
    pub fn printed(&self, point: &[i64]) -> String {
        self.run(point, STEP_LIMIT, &mut ());
        SCRATCH.with_borrow(|scratch| String::from_utf8_lossy(&scratch.machine.output).into_owned())
    }

    pub(crate) fn run(&self, point: &[i64], step_limit: u32, observer: &mut impl Observer) -> Run {
        SCRATCH.with_borrow_mut(|Scratch { machine, arguments, input }| {
            let Harness { inputs, signature, then, .. } = &*self.harness;
            arguments.clear();
            input.clear();
            for (position, given) in
                signature.order.iter().map(|&index| &inputs.0[index]).enumerate()
            {
                let elements = given.elements(point);
                if let Some(&parameter) = signature.parameters.get(position) {
                    arguments.push(
                        Unary::Convert(parameter).apply(given.held_as(), elements[0]).unwrap_or(0),
                    );
                    continue;
                }
                let counted =
                    given.length.is_some() && (given.counted || !signature.driver.is_empty());
                input.extend(counted.then_some((Scalar::Long, elements.len() as i64)));
                input.extend(elements.iter().map(|&value| (given.held_as(), value)));
            }
            input.extend(then.iter().map(|&value| (Scalar::Long, value)));
            // A `main` may declare `argc` and `argv`.
            arguments.resize(self.program.functions[self.function].parameters.len(), 0);
            let ending = machine.run(
                &self.program,
                Invocation { function: self.function, arguments, input, step_limit },
                observer,
            );
            Run {
                outcome: self.harness.outcome(ending, machine, input.len()),
                steps: machine.steps,
                place: machine.place,
            }
        })
    }

    /// `columns` are the nodes of a point's columns. None if the program can't be flattened.
    pub(crate) fn flatten(
        &self,
        graph: &mut Graph,
        pieces: &mut Pieces,
        columns: &[NodeId],
        trace: bool,
    ) -> Option<Flattened> {
        self.flatten_within(graph, pieces, columns, trace, None)
    }

    /// The same, with loops that may be cut short: see [`Call::most_turns`].
    pub(crate) fn flatten_within(
        &self,
        graph: &mut Graph,
        pieces: &mut Pieces,
        columns: &[NodeId],
        trace: bool,
        most_turns: Option<u32>,
    ) -> Option<Flattened> {
        let Harness { inputs, outputs, signature, then, recoded, reader, .. } = &*self.harness;
        let (mut arguments, mut input) = (Vec::new(), Vec::new());
        for (position, given) in signature.order.iter().map(|&index| &inputs.0[index]).enumerate() {
            let value = given.length.is_none().then_some(columns[given.column])?;
            match signature.parameters.get(position) {
                Some(&parameter) => {
                    arguments.push(graph.unary(Unary::Convert(parameter), given.held_as(), value))
                }
                None => input.push((given.held_as(), value)),
            }
        }
        input.extend(then.iter().map(|&value| (Scalar::Long, graph.constant(value))));
        arguments
            .resize(self.program.functions[self.function].parameters.len(), edgebook_sweep::FALSE);
        let call = Call {
            function: self.function,
            arguments: &arguments,
            input: &input,
            trace,
            prompted: self.harness.prompted(input.len()),
            most_turns,
        };
        let flat = flatten(graph, pieces, &self.program, call)?;
        let Some(scalar) = signature.returns else {
            let settles =
                |one: &[u8], other: &[u8]| self.harness.reading.is_one_label([one, other], outputs);
            let text = graph.without_numbers(pieces, flat.text, &settles);
            return Some(Flattened {
                code: graph.answer(*reader, text),
                faulted: flat.faulted,
                unfinished: flat.unfinished,
                path: flat.path,
            });
        };
        let plain = outputs.encode_node(graph, scalar, flat.value);
        let code = recoded.iter().rev().fold(plain, |other, &(own, code)| {
            let (own, code) = (graph.constant(own), graph.constant(code));
            let matches = graph.equal(plain, own);
            graph.select(matches, code, other)
        });
        let stopped = graph.constant(STOPPED);
        Some(Flattened {
            code: graph.select(flat.stopped, stopped, code),
            faulted: graph.or(flat.faulted, flat.no_value),
            unfinished: flat.unfinished,
            path: flat.path,
        })
    }
}

impl Harness {
    /// After how many of the values given to `scanf` the answer starts. A sentinel is no input of
    /// the test, so what is printed before it is part of the answer.
    fn prompted(&self, given: usize) -> usize {
        if self.reading.keeps_prompts() { 0 } else { given - self.then.len() }
    }

    fn outcome(&self, ending: Ending, machine: &Machine, given: usize) -> Outcome {
        match (ending, self.signature.returns) {
            (Ending::Fault(fault), _) => Err(fault),
            (_, None) => {
                let start = machine
                    .prompts
                    .iter()
                    .take(self.prompted(given))
                    .next_back()
                    .copied()
                    .unwrap_or(0);
                Ok(self.reading.read(&machine.output[start..], &self.outputs))
            }
            (Ending::Returned(UNSET), _) => Err(Fault::NoReturnValue),
            (Ending::Returned(value), Some(scalar)) => {
                let plain = self.outputs.encode(scalar, value);
                Ok(Answer::of(
                    self.recoded.iter().find(|own| own.0 == plain).map_or(plain, |own| own.1),
                ))
            }
            (Ending::Exited(_) | Ending::EndOfInput, _) => Ok(Answer::of(STOPPED)),
        }
    }
}

impl crate::Input {
    /// The type in which a point holds the input.
    fn held_as(&self) -> Scalar {
        if self.scalar.is_real() { Scalar::Double } else { Scalar::Long }
    }
}

pub(crate) fn compile_file(file: &str, source: &str, options: Options) -> Result<Program, Error> {
    compile(source, options).map_err(|diagnostics| Error::Source {
        file: file.into(),
        text: source.into(),
        diagnostics,
    })
}
