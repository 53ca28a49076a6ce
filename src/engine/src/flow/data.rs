//! Definitions and uses: the pairs and paths that the code allows, and those that a run takes.

use super::is_branch;
use crate::Subject;
use edgebook_lang::{Access, Form, PointId, PointKind, Program};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DuPair {
    pub definition: PointId,
    /// The statement or decision that reads the value.
    pub user: PointId,
    /// The way that the decision then goes.
    pub outcome: Option<PointId>,
}

/// A point's variable, what is done to it, and the statement that does it.
pub(super) fn access(program: &Program, point: PointId) -> Option<(usize, Access, PointId)> {
    match program.points[point as usize].kind {
        PointKind::Access { variable, access, owner } => Some((variable, access, owner)),
        _ => None,
    }
}

pub(super) fn accesses(
    program: &Program,
    wanted: Access,
) -> impl Iterator<Item = (PointId, usize, PointId)> {
    let of_kind = move |point| {
        access(program, point)
            .filter(|found| found.1 == wanted)
            .map(|(variable, _, owner)| (point, variable, owner))
    };
    (0..program.points.len() as PointId).filter_map(of_kind)
}

/// Whether a variable keeps its value from call to call.
fn is_static(program: &Program, variable: usize) -> bool {
    program.variables[variable].slot.0 < 0
}

fn is_decision(program: &Program, point: PointId) -> bool {
    matches!(program.points[point as usize].kind, PointKind::Decision(form) if form != Form::Value)
}

impl Subject {
    /// The next accesses to the same variable that can follow one, passing over uses if asked.
    pub(super) fn following(&self, start: PointId, past_uses: bool) -> Vec<PointId> {
        let (program, flow) = (&self.program.program, self.flow());
        let variable = access(program, start).map(|found| found.0);
        let (mut found, mut seen, mut open) =
            (Vec::new(), vec![false; program.points.len()], vec![start]);
        while let Some(point) = open.pop() {
            for &next in flow.next[point as usize]
                .iter()
                .filter(|&&next| !std::mem::replace(&mut seen[next as usize], true))
            {
                let own = access(program, next)
                    .filter(|found| Some(found.0) == variable)
                    .map(|found| found.1);
                found.extend(own.map(|_| next));
                open.extend(own.is_none_or(|own| past_uses && own == Access::Use).then_some(next));
            }
        }
        found
    }

    /// A global's value may reach any use in another function; the survey tells which it does.
    pub(crate) fn du_pairs(&self) -> Vec<DuPair> {
        let program = &self.program.program;
        let function = |point: PointId| program.points[point as usize].function;
        let mut pairs = BTreeSet::new();
        for (definition, variable, _) in accesses(program, Access::Define) {
            let reached = self.following(definition, true);
            let crosses = |point| {
                is_static(program, variable)
                    && (function(point) != function(definition)
                        || function(point) != self.program.entry())
            };
            let uses = accesses(program, Access::Use).filter(|&(point, own, _)| {
                own == variable && (reached.contains(&point) || crosses(point))
            });
            uses.for_each(|(_, _, user)| pairs.extend(self.pairs_at(definition, user)));
        }
        pairs.into_iter().collect()
    }

    /// Each pair with the outcomes on one way from definition to use; none past the limit.
    pub(crate) fn du_paths(&self, limit: usize) -> Option<Vec<(DuPair, Vec<PointId>)>> {
        let (program, flow) = (&self.program.program, self.flow());
        let (mut paths, mut budget) = (BTreeSet::new(), limit * 100);
        for (definition, variable, _) in accesses(program, Access::Define) {
            let useful = self.leading_to_uses(variable);
            let mut seen = BTreeSet::new();
            let mut open = vec![(definition, Vec::new(), Vec::new())];
            while let Some((point, route, passed)) = open.pop() {
                budget = budget.checked_sub(1).filter(|_| paths.len() <= limit)?;
                for &next in flow.next[point as usize]
                    .iter()
                    .filter(|&&next| useful[next as usize] && !passed.contains(&next))
                {
                    let route: Vec<PointId> = route
                        .iter()
                        .copied()
                        .chain(is_branch(program, next).then_some(next))
                        .collect();
                    if let Some((_, _, user)) =
                        access(program, next).filter(|found| found.0 == variable)
                    {
                        paths.extend(
                            self.pairs_at(definition, user)
                                .into_iter()
                                .map(|pair| (pair, route.clone())),
                        );
                    }
                    if seen.insert((next, route.clone())) {
                        let is_node = program.points[next as usize].kind.is_node();
                        open.push((
                            next,
                            route,
                            passed.iter().copied().chain(is_node.then_some(next)).collect(),
                        ));
                    }
                }
            }
        }
        Some(paths.into_iter().collect())
    }

    /// For each point, whether a use of the variable can come before its next definition.
    fn leading_to_uses(&self, variable: usize) -> Vec<bool> {
        let (program, flow) = (&self.program.program, self.flow());
        let own = |point: usize| {
            access(program, point as PointId)
                .filter(|found| found.0 == variable)
                .map(|found| found.1)
        };
        let mut useful: Vec<bool> =
            (0..program.points.len()).map(|point| own(point) == Some(Access::Use)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for point in (0..useful.len()).rev() {
                if !useful[point]
                    && own(point).is_none()
                    && flow.next[point].iter().any(|&next| useful[next as usize])
                {
                    (useful[point], changed) = (true, true);
                }
            }
        }
        useful
    }

    fn pairs_at(&self, definition: PointId, user: PointId) -> Vec<DuPair> {
        let program = &self.program.program;
        if !is_decision(program, user) {
            return vec![DuPair { definition, user, outcome: None }];
        }
        let outcomes = (0..).zip(&program.points).filter(|(_, point)| matches!(point.kind, PointKind::Outcome { decision, .. } if decision == user));
        outcomes.map(|(outcome, _)| DuPair { definition, user, outcome: Some(outcome) }).collect()
    }
}

/// One call's part in following definitions along a trace.
#[derive(Default)]
pub struct DuTracker {
    /// Each variable's last definition in this call, and how long the route was then.
    definitions: FxHashMap<usize, (PointId, usize)>,
    /// The outcomes passed in this call.
    route: Vec<PointId>,
    /// Uses in a decision whose outcome isn't known yet, with their part of the route.
    waiting: Vec<(DuPair, Option<std::ops::Range<usize>>)>,
}

impl DuTracker {
    /// Calls `found` with each pair that a trace covers and, within one call, the outcomes between.
    pub fn follow(
        program: &Program,
        trace: &[PointId],
        found: &mut dyn FnMut(DuPair, Option<&[PointId]>),
    ) {
        let (mut calls, mut statics) = (Vec::<Self>::new(), FxHashMap::<usize, PointId>::default());
        for &point in trace {
            match (&program.points[point as usize].kind, calls.last_mut()) {
                (PointKind::Enter, _) => calls.push(Self::default()),
                (PointKind::Leave, _) => drop(calls.pop()),
                (&PointKind::Outcome { decision, .. }, Some(call)) if is_branch(program, point) => {
                    for (pair, part) in
                        call.waiting.extract_if(.., |(pair, _)| pair.user == decision)
                    {
                        found(
                            DuPair { outcome: Some(point), ..pair },
                            part.map(|part| &call.route[part]),
                        );
                    }
                    call.route.push(point);
                }
                (&PointKind::Access { variable, access: Access::Use, owner: user }, Some(call)) => {
                    let own = call.definitions.get(&variable).copied();
                    let Some(definition) = statics.get(&variable).copied().or(own.map(|own| own.0))
                    else {
                        continue;
                    };
                    let part =
                        own.filter(|own| own.0 == definition).map(|own| own.1..call.route.len());
                    let pair = DuPair { definition, user, outcome: None };
                    if is_decision(program, user) {
                        call.waiting.push((pair, part));
                    } else {
                        found(pair, part.map(|part| &call.route[part]));
                    }
                }
                (&PointKind::Access { variable, .. }, Some(call)) => {
                    call.definitions.insert(variable, (point, call.route.len()));
                    statics.extend(is_static(program, variable).then_some((variable, point)));
                }
                _ => {}
            }
        }
    }
}
