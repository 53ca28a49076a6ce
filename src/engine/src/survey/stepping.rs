//! Runs variants one input at a time, within budgets: on all inputs where they can't be
//! flattened, and otherwise on those that flattening left unfinished.

use super::{Finding, Variants};
use crate::domain::{RUN_COST, STEPPED_LIMIT};
use crate::executable::Run;
use crate::{Executable, Subject};
use edgebook_lang::arithmetic::Fault;
use edgebook_lang::{PointId, STEP_LIMIT};
use edgebook_sweep::UNROLL_LIMIT;
use std::rc::Rc;

/// A variant's step budget is this multiple of the original's steps on that input, plus the base.
const STEP_MULTIPLE: u32 = 20;
const STEP_BASE: u32 = 5 * UNROLL_LIMIT;
/// After this many steps spent on runs that never ended, a variant's size is left as a lower bound.
const TIMEOUT_STEPS: u64 = 500_000;
/// The most steps that one variant is run for, over the whole domain.
const VARIANT_STEPS: u64 = 8 * STEPPED_LIMIT;
/// After this many steps, a few inputs across the domain show whether those limits will be met.
const FORECAST_STEPS: u64 = 20_000;
const FORECAST_INPUTS: u64 = 8;

/// The findings of a survey that is under way, and what each variant has cost so far.
pub struct Stepper<'a> {
    pub findings: Vec<Finding>,
    subject: &'a Subject,
    variants: &'a Variants,
    spent: Vec<Spent>,
}

#[derive(Clone, Default)]
struct Spent {
    steps: u64,
    /// In runs that never ended.
    endless: u64,
    is_forecast: bool,
    is_given_up: bool,
}

impl Executable {
    /// Whether it faults or gives another answer, on an input where `original` doesn't fault.
    pub fn differs_from(&self, original: &Executable, point: &[i64]) -> bool {
        let run = original.run(point, STEP_LIMIT, &mut ());
        run.outcome.is_ok() && self.run_beside(original, &run, point).outcome != run.outcome
    }

    fn run_beside(&self, original: &Executable, its_run: &Run, point: &[i64]) -> Run {
        // An independent program may honestly take far longer than the original.
        let is_edit = Rc::ptr_eq(&self.harness, &original.harness);
        let limit = if is_edit { its_run.steps * STEP_MULTIPLE + STEP_BASE } else { STEP_LIMIT };
        self.run(point, limit, &mut ())
    }
}

impl Variants {
    /// Runs some variants on one input, unless the original faults there or never reaches their edit.
    pub(super) fn step(
        &self,
        point: &[i64],
        variants: &[usize],
        mut each: impl FnMut(usize, bool, &Run),
    ) {
        let mut passed = Passed(vec![false; self.original.program.points.len()]);
        let original = self.original.run(point, STEP_LIMIT, &mut passed);
        let Ok(answer) = &original.outcome else { return };
        for &variant in variants {
            let (executable, guard) = &self.list[variant];
            if guard.is_none_or(|guard| passed.0[guard as usize]) {
                let run = executable.run_beside(&self.original, &original, point);
                each(variant, run.outcome.as_ref() != Ok(answer), &run);
            }
        }
    }
}

impl<'a> Stepper<'a> {
    pub fn new(subject: &'a Subject, variants: &'a Variants) -> Self {
        let (exact, count) = (subject.domain().exact, variants.list.len());
        let blank = Finding { size: exact.then_some(0), partial: !exact, witnesses: Vec::new() };
        Self {
            findings: vec![blank; count],
            subject,
            variants,
            spent: vec![Spent::default(); count],
        }
    }

    /// Whether another input is to be run for a variant.
    pub fn wants(&self, variant: usize, valid: bool) -> bool {
        !self.spent[variant].is_given_up && self.findings[variant].is_open(valid)
    }

    /// Runs variants on every input of the domain.
    pub fn run_all(&mut self, mut open: Vec<usize>, progress: &dyn Fn(f64)) {
        self.subject.domain().each_point(progress, &mut |point, valid| {
            self.run(point, valid, &mut open);
            !open.is_empty()
        });
    }

    /// Runs those of `open` that are still wanted and within their budgets, and drops the others.
    pub fn run(&mut self, point: &[i64], valid: bool, open: &mut Vec<usize>) {
        open.retain(|&variant| self.wants(variant, valid) && self.can_afford(variant));
        let Self { findings, subject, variants, spent } = self;
        let counts = || {
            subject.reference.as_ref().is_none_or(|reference| {
                Rc::ptr_eq(reference, &variants.original) || reference.outcome(point).is_ok()
            })
        };
        if !open.is_empty() && counts() {
            variants.step(point, open, |variant, differs, run| {
                spent[variant].steps += u64::from(run.steps) + RUN_COST;
                spent[variant].endless += endless_steps(run);
                if differs {
                    findings[variant].record(valid.into(), &|| point.to_vec());
                }
            });
        }
    }

    fn can_afford(&mut self, variant: usize) -> bool {
        let Spent { steps, endless, is_forecast, .. } = self.spent[variant];
        let forecasts =
            !is_forecast && steps > FORECAST_STEPS && !self.findings[variant].witnesses.is_empty();
        let is_given_up = steps > VARIANT_STEPS
            || endless > TIMEOUT_STEPS
            || forecasts && self.is_hopeless(variant);
        self.spent[variant] =
            Spent { steps, endless, is_forecast: is_forecast || forecasts, is_given_up };
        self.findings[variant].partial |= is_given_up;
        !is_given_up
    }

    /// Whether it fails to end on so much of the domain that its size can only be a lower bound.
    fn is_hopeless(&self, variant: usize) -> bool {
        let (valid, mut endless) = (&self.subject.domain().valid, Vec::new());
        for part in 0..FORECAST_INPUTS {
            let point = valid.point((2 * part + 1) * valid.size() / (2 * FORECAST_INPUTS));
            self.variants.step(&point, &[variant], |_, _, run| endless.push(endless_steps(run)));
        }
        endless.retain(|&steps| steps > 0);
        endless.len() > 2
            && endless.iter().sum::<u64>() * valid.size() / FORECAST_INPUTS > 4 * TIMEOUT_STEPS
    }
}

fn endless_steps(run: &Run) -> u64 {
    if run.outcome == Err(Fault::EndlessLoop) { run.steps.into() } else { 0 }
}

struct Passed(Vec<bool>);

impl edgebook_lang::Observer for Passed {
    fn pass(&mut self, point: PointId, _: &[i64], _: usize) {
        self.0[point as usize] = true;
    }
}
