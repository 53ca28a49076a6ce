//! What is tested: a program, its inputs, and what says the right output.

use crate::error::listed;
use crate::executable::{Harness, compile_file};
use crate::flow::Flow;
use crate::printed::TextReading;
use crate::signature::Signature;
use crate::survey::Key;
use crate::{
    AnswerPart, Criterion, Domain, Error, Executable, Inputs, Mutant, Outcome, Outputs, Problem,
    techniques,
};
use edgebook_lang::{Options, Scalar};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A program to test in place of the reference.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pasted {
    /// The name that errors give it.
    pub file: String,
    pub source: String,
    pub entry: Option<String>,
    pub answer: AnswerPart,
    /// The inputs' names in the order in which it takes them, if its own names don't show that.
    pub order: Vec<String>,
    /// The order in which it prints a date, such as `dmy`, if not the order in which it reads one.
    pub date_order: Option<String>,
    /// Its own phrases or return values, each with the label that it stands for.
    pub meanings: Vec<(String, String)>,
}

pub struct Subject {
    pub problem: Problem,
    pub outputs: Rc<Outputs>,
    /// The source of the program under test.
    pub source: String,
    pub program: Rc<Executable>,
    /// The oracle. With none, only the learner says what is right.
    pub reference: Option<Rc<Executable>>,
    pub(crate) key: OnceCell<Key>,
    criteria: RefCell<BTreeMap<String, Rc<Criterion>>>,
    pub(crate) expressions: RefCell<BTreeMap<String, crate::Expression>>,
    pub(crate) expression_batch: RefCell<Option<crate::expression::ExpressionBatch>>,
    domain: OnceCell<Domain>,
    flow: OnceCell<Rc<Flow>>,
    mutants: OnceCell<Vec<Mutant>>,
}

impl Subject {
    /// The problem's reference under test, as its own oracle.
    pub fn new(problem: Problem) -> Result<Self, Error> {
        Self::build(problem, None)
    }

    /// Another program under test, with the problem's reference as the oracle if it has one.
    pub fn with_program(problem: Problem, pasted: &Pasted) -> Result<Self, Error> {
        Self::build(problem, Some(pasted))
    }

    fn build(mut problem: Problem, pasted: Option<&Pasted>) -> Result<Self, Error> {
        let own = problem.reference.clone().map(|source| Pasted {
            file: format!("{}reference.c", problem.folder),
            source,
            entry: problem.spec.entry.clone(),
            answer: problem.spec.output.answer.clone(),
            ..Pasted::default()
        });
        let tested = pasted
            .or(own.as_ref())
            .ok_or_else(|| format!("`{}reference.c` is missing", problem.folder))?;
        let reference = own.as_ref().map(|own| bind(&mut problem, own, None)).transpose()?;
        let program = match (&reference, pasted) {
            (Some(reference), None) => reference.clone(),
            _ => bind(&mut problem, tested, reference.as_deref())?,
        };
        let source = tested.source.clone();
        Ok(Self::assemble(problem, source, program, reference))
    }

    /// The next version of the program under test, called and read in the same way.
    pub fn edited(&self, source: &str) -> Result<Self, Error> {
        let program =
            Rc::new(Executable::new("program.c", source, self.program.harness.clone(), true)?);
        Ok(Self::assemble(self.problem.clone(), source.to_owned(), program, self.reference.clone()))
    }

    fn assemble(
        problem: Problem,
        source: String,
        program: Rc<Executable>,
        reference: Option<Rc<Executable>>,
    ) -> Self {
        Self {
            outputs: program.harness.outputs.clone(),
            source,
            problem,
            program,
            reference,
            key: OnceCell::new(),
            criteria: RefCell::default(),
            expressions: RefCell::default(),
            expression_batch: RefCell::default(),
            domain: OnceCell::new(),
            flow: OnceCell::new(),
            mutants: OnceCell::new(),
        }
    }

    pub fn inputs(&self) -> &Inputs {
        &self.problem.inputs
    }

    /// Whether the program under test is the reference itself.
    pub fn tests_reference(&self) -> bool {
        self.reference.as_ref().is_some_and(|reference| Rc::ptr_eq(reference, &self.program))
    }

    /// The reference, or the program if there is none.
    pub fn standard(&self) -> &Rc<Executable> {
        self.reference.as_ref().unwrap_or(&self.program)
    }

    /// An outcome in words.
    pub fn written(&self, outcome: &Outcome) -> String {
        outcome.as_ref().map_or_else(
            |fault| format!("stops with {fault}"),
            |answer| self.outputs.written(answer),
        )
    }

    /// A technique's obligations for this subject. A `:` may follow the name, then a partition's
    /// name, or for mutation a list of operators and a share such as `25%`.
    pub fn criterion(&self, name: &str) -> Result<Rc<Criterion>, Error> {
        if let Some(known) = self.criteria.borrow().get(name) {
            return Ok(known.clone());
        }
        let criterion = Rc::new(techniques::build(self, name)?);
        self.criteria.borrow_mut().insert(name.to_owned(), criterion.clone());
        Ok(criterion)
    }

    /// Every criterion that has something to ask of this subject, or the first mistake in its data.
    pub fn all_criteria(&self) -> Result<Vec<Rc<Criterion>>, Error> {
        let all = techniques::names(self)
            .iter()
            .map(|name| self.criterion(name))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(all.into_iter().filter(|criterion| criterion.refusal.is_none()).collect())
    }

    pub fn domain(&self) -> &Domain {
        self.domain.get_or_init(|| Domain::plan(self))
    }

    pub fn flow(&self) -> &Rc<Flow> {
        self.flow.get_or_init(|| Rc::new(Flow::new(&self.program.program)))
    }

    pub fn mutants(&self) -> &[Mutant] {
        edgebook_on_demand::on_demand();
        self.mutants.get_or_init(|| crate::mutants::list(&self.source, &self.program.program))
    }
}

/// Compiles a program and ties it to the problem. The first one bound decides the outputs.
fn bind(
    problem: &mut Problem,
    pasted: &Pasted,
    reference: Option<&Executable>,
) -> Result<Rc<Executable>, Error> {
    let program =
        compile_file(&pasted.file, &pasted.source, Options { analyse: true, driver: "" })?;
    let signature =
        Signature::new(&program, &problem.inputs, pasted.entry.as_deref(), &pasted.order)?;
    for (&index, &parameter) in
        signature.order.iter().zip(&signature.parameters).filter(|_| reference.is_none())
    {
        problem.inputs.0[index].take_type(parameter)?;
    }
    let function = program
        .function(&signature.name)
        .map(|index| &program.functions[index])
        .filter(|_| signature.returns.is_some());
    let outputs = reference.map_or_else(
        || Rc::new(Outputs::new(&problem.spec.output, function)),
        |reference| reference.harness.outputs.clone(),
    );
    let label = |(phrase, name): &(String, String)| {
        let index = outputs.read(name).ok().and_then(|answer| outputs.label_of(&answer));
        let unknown = || {
            format!(
                "`{name}` is not an output of this problem: it has {}",
                listed(outputs.labels().iter().map(|label| &label.name))
            )
        };
        index.map(|index| (phrase.clone(), index)).ok_or_else(unknown)
    };
    let meanings = pasted.meanings.iter().map(label).collect::<Result<Vec<_>, _>>()?;
    let reading = TextReading::new(
        pasted.answer.clone(),
        &outputs,
        date_order(problem, pasted, &signature)?,
        &meanings,
    );
    let numbered =
        meanings.iter().filter_map(|(phrase, index)| Some((phrase.trim().parse().ok()?, *index)));
    let constants =
        function.iter().flat_map(|function| &function.labels).filter(|_| reference.is_some());
    let named = constants.filter_map(|(name, value)| Some((*value, reading.label(name)?)));
    let recoded = numbered
        .chain(named)
        .map(|(own, index)| (outputs.encode(Scalar::Long, own), outputs.label_codes()[index]))
        .collect();
    let (inputs, then) = (problem.inputs.clone(), problem.spec.then.clone());
    let harness = Harness {
        inputs,
        outputs,
        signature,
        then,
        reading,
        recoded,
        reader: reference.is_some().into(),
    };
    Ok(Rc::new(
        Executable::new(&pasted.file, &pasted.source, Rc::new(harness), true)?
            .with_prompt_learned(),
    ))
}

/// Where the month, day and year stand in a printed date.
fn date_order(
    problem: &Problem,
    pasted: &Pasted,
    signature: &Signature,
) -> Result<[usize; 3], String> {
    if let Some(order) = &pasted.date_order {
        return match ['m', 'd', 'y'].map(|letter| order.find(letter)) {
            [Some(month), Some(day), Some(year)] if order.len() == 3 => Ok([month, day, year]),
            _ => Err(format!("`{order}` is no order of a date: write mdy, dmy or ymd")),
        };
    }
    let Some(names) = &problem.spec.date else { return Ok([0, 1, 2]) };
    let places = names.each_ref().map(|name| {
        signature.order.iter().position(|&index| problem.inputs.0[index].name == *name)
    });
    Ok(places.map(|place| places.iter().filter(|&&other| other < place).count()))
}

impl crate::Input {
    /// Adopts the type of the parameter that it is passed as.
    fn take_type(&mut self, parameter: Scalar) -> Result<(), String> {
        let (least, most) = parameter.bounds();
        match self.values {
            crate::Values::Whole(low, high) if parameter.is_real() => {
                let (low, high) = (low as f64, high as f64);
                self.values = crate::Values::Real { low, high, step: 0.01 };
                (self.nominal, self.scalar) =
                    (edgebook_lang::arithmetic::bits(self.nominal as f64), Scalar::Double);
            }
            crate::Values::Whole(low, high) if low >= least && high <= most => {
                self.scalar = parameter
            }
            crate::Values::Real { .. } if parameter.is_real() => {}
            crate::Values::Listed(_) => {}
            _ => {
                return Err(format!(
                    "`{}` is a C `{}`, which can't hold {}: change the range",
                    self.name,
                    parameter.name(),
                    self.range()
                ));
            }
        }
        Ok(())
    }
}
