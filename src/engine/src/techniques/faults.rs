//! Criteria that are met by telling a faulty program from the right one.

use crate::criterion::Rule;
use crate::error::listed;
use crate::mutants::splice;
use crate::survey::Variants;
use crate::{Criterion, Error, Executable, Mutant, Obligation, Operator, Subject};
use edgebook_lang::{PointId, PointKind, Span};
use std::rc::Rc;

/// The most mutants times bytes of source, which bounds the time and memory that they take.
const MUTANT_BYTES_LIMIT: usize = 12_000_000;

/// The problem's seeded faults. Special values are scored by these.
pub fn seeded(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (spec, mut obligations, mut list) = (&subject.problem.spec, Vec::new(), Vec::new());
    for (index, fault) in spec.fault.iter().enumerate() {
        let file =
            format!("{}reference.c with the fault \"{}\"", subject.problem.folder, fault.name);
        list.push((
            Rc::new(subject.standard().variant(&file, &subject.problem.faulty_source(fault)?)?),
            None,
        ));
        let area = fault
            .hint
            .as_deref()
            .unwrap_or("Think of an input on which this mistake changes the answer.");
        obligations
            .push(Obligation { index, ..Obligation::new(spec.fill(&fault.name), spec.fill(area)) });
    }
    Ok(Criterion::new(
        obligations,
        Rule::Variants(Box::new(Variants::new(subject.standard(), list))),
    ))
}

/// A mutant is killed when its answer differs.
pub fn strong(subject: &Subject, selection: Option<&str>) -> Result<Criterion, Error> {
    mutation(subject, selection, false)
}

/// A mutant is killed as soon as its state differs, just after the edit.
pub fn weak(subject: &Subject, selection: Option<&str>) -> Result<Criterion, Error> {
    mutation(subject, selection, true)
}

fn mutation(subject: &Subject, selection: Option<&str>, weak: bool) -> Result<Criterion, Error> {
    let (source, chosen) =
        (&subject.source, select(subject.mutants(), selection.unwrap_or_default())?);
    let most = MUTANT_BYTES_LIMIT / source.len().max(1);
    if chosen.len() > most {
        let share = (100 * most / subject.mutants().len()).max(1);
        return Ok(Criterion::refused(format!(
            "it has {} mutants, and the limit at its length is {most}: take a sample, as in `mutation:{share}%`",
            chosen.len()
        )));
    }
    let area = if weak {
        "Reach this line with values for which the edit makes a difference there. It needn't show in the answer."
    } else {
        "Reach this line with values for which the edit makes a difference that shows in the answer."
    };
    let (mut obligations, mut list) = (Vec::new(), Vec::new());
    for index in chosen {
        let mutant = &subject.mutants()[index];
        // An edit that the compiler rejects is no mutant.
        let Some(executable) = subject.compiled(mutant, weak) else {
            continue;
        };
        obligations.push(Obligation {
            index,
            ..Obligation::at(mutant.edit(source), mutant.span, source, area)
        });
        list.push((Rc::new(executable), subject.enclosing_point(mutant.span)));
    }
    Ok(Criterion::new(obligations, Rule::Variants(Box::new(Variants::new(&subject.program, list)))))
}

/// Operators' names and a percentage, separated by commas. The sample is seeded.
fn select(mutants: &[Mutant], selection: &str) -> Result<Vec<usize>, Error> {
    let (mut operators, mut share) = (Vec::new(), 100);
    for word in selection.split(',').map(str::trim).filter(|word| !word.is_empty()) {
        match (
            word.strip_suffix('%').and_then(|digits| digits.parse().ok()),
            Operator::ALL.into_iter().find(|operator| operator.name() == word),
        ) {
            (Some(percent @ 1..=100), _) => share = percent,
            (_, Some(operator)) => operators.push(operator),
            _ => {
                return Err(format!(
                    "`{word}` is neither a share such as 25% nor an operator: there are {}",
                    listed(Operator::ALL.map(Operator::name))
                )
                .into());
            }
        }
    }
    let mut random = fastrand::Rng::with_seed(0);
    let drawn = (0..mutants.len()).map(|index| (random.u32(..), index));
    let mut chosen: Vec<_> = drawn
        .filter(|&(_, index)| operators.is_empty() || operators.contains(&mutants[index].operator))
        .collect();
    chosen.sort_unstable();
    chosen.truncate((chosen.len() * share).div_ceil(100));
    chosen.sort_unstable_by_key(|&(_, index)| index);
    Ok(chosen.into_iter().map(|(_, index)| index).collect())
}

impl Criterion {
    /// The faulty program behind an obligation, for mutants and seeded faults.
    pub fn variant(&self, obligation: usize) -> Option<&Rc<Executable>> {
        if let Rule::Variants(variants) = &self.rule {
            Some(variants.executable(obligation))
        } else {
            None
        }
    }
}

/// How many tests get how far along the way from a mutant's edit to a different answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chain {
    pub reached: usize,
    pub infected: usize,
    pub propagated: usize,
}

impl Subject {
    pub fn chain<'p>(
        &self,
        mutant: &Mutant,
        points: impl Iterator<Item = &'p crate::Point>,
    ) -> Chain {
        let ([weak, strong], place) = (
            [true, false].map(|weak| self.compiled(mutant, weak)),
            self.enclosing_point(mutant.span),
        );
        let mut chain = Chain::default();
        for point in
            points.filter(|point| place.is_none_or(|place| self.trace(point).contains(&place)))
        {
            let differs = |variant: &Option<Executable>| {
                usize::from(
                    variant
                        .as_ref()
                        .is_some_and(|variant| variant.differs_from(&self.program, point)),
                )
            };
            chain = Chain {
                reached: chain.reached + 1,
                infected: chain.infected + differs(&weak),
                propagated: chain.propagated + differs(&strong),
            };
        }
        chain
    }

    /// A mutant's program; if `weak`, one that aborts at the first infection, where that can be.
    fn compiled(&self, mutant: &Mutant, weak: bool) -> Option<Executable> {
        let compile =
            |text: &String| self.program.variant("", &splice(&self.source, mutant.span, text)).ok();
        mutant
            .probe
            .as_ref()
            .filter(|_| weak)
            .and_then(compile)
            .or_else(|| compile(&mutant.replacement))
    }

    /// The smallest statement or decision that holds a span.
    pub fn enclosing_point(&self, span: Span) -> Option<PointId> {
        let holds = |point: &edgebook_lang::Point| {
            matches!(point.kind, PointKind::Statement | PointKind::Arm | PointKind::Decision(_))
                && point.span.start <= span.start
                && span.end <= point.span.end
        };
        let holders = (0..).zip(&self.program.program.points).filter(|(_, point)| holds(point));
        holders.min_by_key(|(_, point)| point.span.end - point.span.start).map(|(id, _)| id)
    }
}
