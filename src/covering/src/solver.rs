//! A model's constraints as a SAT problem: completes partial rows, and explains why it can't.

use crate::{Choice, Formula, MAX_STRENGTH, Model, Row};
use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashSet;
use std::cell::Cell;
use std::rc::Rc;

/// Decisions that one question may take. Only puzzles such as the pigeonhole principle need more.
const MAX_DECISIONS: u64 = 200_000;

pub(crate) struct Solver<'a> {
    model: &'a Model,
    sat: BasicSolver,
    /// One literal for each value; none for a parameter that no constraint names.
    literals: Vec<Vec<Lit>>,
    invalid: Vec<Lit>,
    /// For each parameter, the constraints that name it.
    constraints_on: Vec<Vec<usize>>,
    /// Literals that turn each constraint on, in a solver that explains.
    switches: Vec<Lit>,
    /// Pairs of values that were found never to go together.
    clashes: FxHashSet<[Choice; 2]>,
    decisions: Rc<Cell<u64>>,
    /// A question went unanswered, so "no row" can't be trusted.
    pub gave_up: bool,
}

impl<'a> Solver<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self::encode(model, false)
    }

    /// A slower solver that can also [`Self::blame`].
    pub fn explaining(model: &'a Model) -> Self {
        Self::encode(model, true)
    }

    pub fn is_constrained(&self, parameter: usize) -> bool {
        !self.literals[parameter].is_empty()
    }

    /// Whether a row that was allowed still is, now that this parameter has changed.
    pub fn allows_change(&self, row: &[usize], parameter: usize) -> bool {
        let holds = |index: &usize| self.model.constraints[*index].formula.holds(row);
        self.constraints_on[parameter].iter().all(holds)
    }

    /// The steps that [`Self::allows_change`] is charged.
    pub fn cost_of_check(&self, parameter: usize) -> u64 {
        6 * self.constraints_on[parameter].len() as u64
    }

    /// A measure of the work done so far.
    pub fn steps(&self) -> u64 {
        self.sat.num_propagations() * 10 + self.sat.num_conflicts() * 2_000
    }

    /// Changes the row's constrained parameters to make an allowed row that holds `fixed` and no
    /// other invalid value. Where there is no such row, leaves it alone and says so.
    pub fn complete(&mut self, row: &mut Row, fixed: &[Choice]) -> bool {
        let clash = |(later, choice): (usize, &Choice)| {
            fixed[..later].iter().any(|earlier| self.clashes.contains(&[*earlier, *choice]))
        };
        if fixed.iter().enumerate().rev().take(MAX_STRENGTH).any(clash) {
            return false;
        }
        let assumptions = self.assumptions(fixed);
        let found = self.solve(&assumptions);
        if found {
            self.read(row, fixed);
        } else if !self.gave_up && self.sat.unsat_core().len() == 2 {
            let guilty = |(parameter, value): &&Choice| {
                let literal = self.literals[*parameter].get(*value);
                literal.is_some_and(|literal| self.sat.unsat_core_contains_var(literal.var()))
            };
            if let [first, second] = fixed.iter().filter(guilty).collect::<Vec<_>>()[..] {
                self.clashes.extend([[*first, *second], [*second, *first]]);
            }
        }
        found
    }

    /// As [`Self::complete`], keeping as much of the row as it readily can.
    pub fn repair(&mut self, row: &mut Row, fixed: &[Choice]) -> bool {
        let mut assumptions = self.assumptions(fixed);
        let firm = assumptions.len();
        let free = |parameter: &usize| fixed.iter().all(|choice| choice.0 != *parameter);
        let kept = (0..row.len()).filter(free).filter_map(|p| self.literals[p].get(row[p]));
        assumptions.extend(kept);
        while !self.solve(&assumptions) {
            let guilty =
                |index: &usize| self.sat.unsat_core_contains_var(assumptions[*index].var());
            let Some(index) = (firm..assumptions.len()).rev().find(guilty) else { return false };
            assumptions.remove(index);
        }
        self.read(row, fixed);
        true
    }

    /// Constraints that together rule `fixed` out, none of which can be spared.
    pub fn blame(&mut self, fixed: &[Choice]) -> Vec<usize> {
        let base = self.assumptions(fixed);
        let with = |solver: &mut Self, constraints: &[usize]| {
            let switches = constraints.iter().map(|index| solver.switches[*index]);
            solver.solve(&switches.chain(base.iter().copied()).collect::<Vec<_>>())
        };
        let mut blamed: Vec<usize> = (0..self.switches.len()).collect();
        with(self, &blamed);
        blamed.retain(|index| self.sat.unsat_core_contains_var(self.switches[*index].var()));
        for position in (0..blamed.len()).rev() {
            let spared = blamed.remove(position);
            if with(self, &blamed) {
                blamed.insert(position, spared);
            }
        }
        blamed
    }

    fn assumptions(&self, fixed: &[Choice]) -> Vec<Lit> {
        let chosen = fixed.iter().filter_map(|(p, value)| self.literals[*p].get(*value).copied());
        let chosen: Vec<Lit> = chosen.collect();
        let banned = self.invalid.iter().filter(|literal| !chosen.contains(literal));
        banned.map(|literal| !*literal).chain(chosen.iter().copied()).collect()
    }

    fn solve(&mut self, assumptions: &[Lit]) -> bool {
        if self.gave_up {
            return false;
        }
        self.decisions.set(0);
        let answer = self.sat.solve_limited(assumptions);
        self.gave_up = answer == lbool::UNDEF;
        answer == lbool::TRUE
    }

    fn read(&self, row: &mut Row, fixed: &[Choice]) {
        for (cell, literals) in row.iter_mut().zip(&self.literals) {
            let chosen = literals.iter().position(|l| self.sat.value_lit(*l) == lbool::TRUE);
            *cell = chosen.unwrap_or(*cell);
        }
        fixed.iter().for_each(|(parameter, value)| row[*parameter] = *value);
    }

    fn encode(model: &'a Model, explaining: bool) -> Self {
        let decisions = Rc::new(Cell::new(0));
        let counter = Rc::clone(&decisions);
        let mut callbacks = BasicCallbacks::new();
        callbacks.set_stop(move || counter.replace(counter.get() + 1) > MAX_DECISIONS);
        let mut constraints_on = vec![Vec::new(); model.parameters.len()];
        for (index, constraint) in model.constraints.iter().enumerate() {
            constraint.formula.visit_parameters(&mut |p| constraints_on[p].push(index));
        }
        constraints_on.iter_mut().for_each(Vec::dedup);
        // Random polarity makes solutions differ, so that each one settles many combinations.
        let options = SolverOpts { rnd_pol: true, ..SolverOpts::default() };
        let mut solver = Self {
            model,
            sat: BasicSolver::new(options, callbacks),
            literals: Vec::new(),
            invalid: Vec::new(),
            constraints_on,
            switches: Vec::new(),
            clashes: FxHashSet::default(),
            decisions,
            gave_up: false,
        };
        for (index, parameter) in model.parameters.iter().enumerate() {
            let named = !solver.constraints_on[index].is_empty();
            let literals = if named { solver.exactly_one(parameter.values.len()) } else { vec![] };
            let invalid = literals.iter().zip(&parameter.values).filter(|(_, v)| v.invalid);
            solver.invalid.extend(invalid.map(|(literal, _)| *literal));
            solver.literals.push(literals);
        }
        for constraint in &model.constraints {
            let switch = explaining.then(|| solver.fresh());
            solver.switches.extend(switch);
            solver.require(&constraint.formula, true, switch);
        }
        solver
    }

    fn exactly_one(&mut self, count: usize) -> Vec<Lit> {
        let literals: Vec<Lit> = (0..count).map(|_| self.fresh()).collect();
        self.sat.add_clause_reuse(&mut literals.clone());
        for (index, literal) in literals.iter().enumerate() {
            for earlier in &literals[..index] {
                self.sat.add_clause_reuse(&mut vec![!*literal, !*earlier]);
            }
        }
        literals
    }

    /// Adds clauses that give the formula this truth whenever `guard` holds.
    fn require(&mut self, formula: &Formula, truth: bool, guard: Option<Lit>) {
        match (formula, truth) {
            (Formula::Not(inner), _) => self.require(inner, !truth, guard),
            (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                parts.iter().for_each(|part| self.require(part, truth, guard));
            }
            _ => {
                let mut clause = guard.map(|guard| !guard).into_iter().collect();
                self.alternatives(formula, truth, &mut clause);
                self.sat.add_clause_reuse(&mut clause);
            }
        }
    }

    /// Adds literals to the clause, any of which gives the formula this truth.
    fn alternatives(&mut self, formula: &Formula, truth: bool, clause: &mut Vec<Lit>) {
        match (formula, truth) {
            (Formula::Not(inner), _) => self.alternatives(inner, !truth, clause),
            (Formula::Among(parameter, marks), _) => {
                let values = self.literals[*parameter].iter().zip(marks);
                let (good, bad): (Vec<_>, Vec<_>) = values.partition(|(_, mark)| **mark == truth);
                match bad[..] {
                    [(only, _)] => clause.push(!*only),
                    _ => clause.extend(good.into_iter().map(|(literal, _)| *literal)),
                }
            }
            (Formula::Any(parts), true) | (Formula::All(parts), false) => {
                parts.iter().for_each(|part| self.alternatives(part, truth, clause));
            }
            _ => {
                let name = self.fresh();
                self.require(formula, truth, Some(name));
                clause.push(name);
            }
        }
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.sat.new_var_default(), true)
    }
}
