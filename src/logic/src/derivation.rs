//! What follows from a cause-effect graph: its decision table, tests and minimal expressions.

use crate::{
    Combination, Condition, DecisionTable, Function, Graph, MAX_VARIABLES, Role, Rule, spell_sum,
};

impl Graph {
    /// Rules that don't overlap and take every allowed combination of causes. A dash may also
    /// stand for combinations that the constraints rule out.
    pub fn decision_table(&self) -> DecisionTable {
        let mut table = self.blank_table();
        let allowed = |case: Combination| Some((case.clone(), self.effects(&case)?));
        let cases: Vec<_> = table.combinations().into_iter().filter_map(allowed).collect();
        let any = vec![0b11; table.conditions.len()];
        split(&cases.iter().collect::<Vec<_>>(), any, &mut table.rules);
        table.merged()
    }

    pub fn blank_table(&self) -> DecisionTable {
        let causes = self.nodes.iter().filter(|node| node.role == Role::Cause);
        DecisionTable {
            conditions: causes.map(|node| Condition::limited(&node.name)).collect(),
            rules: vec![],
        }
    }

    /// For each rule of the graph's table, an allowed combination.
    pub fn tests<'a>(&self, table: &'a DecisionTable) -> Vec<(Combination, &'a Rule)> {
        let mut allowed = table.combinations();
        allowed.retain(|case| self.evaluate(case).is_some());
        let test =
            |rule: &'a Rule| Some((allowed.iter().find(|case| rule.applies(case))?.clone(), rule));
        table.rules.iter().filter_map(test).collect()
    }

    /// A node as a minimal sum over the causes, if they are few enough. What the constraints rule
    /// out is a don't-care.
    pub fn minimal_expression(&self, node: usize) -> Option<String> {
        let table =
            Some(self.blank_table()).filter(|table| table.conditions.len() <= MAX_VARIABLES)?;
        // Combinations run from all true to all false, and cells the other way.
        let values: Vec<_> = table
            .combinations()
            .iter()
            .rev()
            .map(|case| Some(self.evaluate(case)?[node]))
            .collect();
        let blank = Function { variables: table.conditions.len(), ones: 0, free: 0 };
        let [ones, free] =
            [Some(true), None].map(|value| blank.cells_where(|cell| values[cell] == value));
        let names: Vec<String> = table.conditions.into_iter().map(|cause| cause.name).collect();
        Some(spell_sum(&Function { ones, free, ..blank }.minimal_sum(), &names))
    }
}

/// Splits the cases on one cause after another until their effects agree. It takes the cause that
/// leaves the fewest different effects on its two sides.
fn split(cases: &[&(Combination, String)], entries: Vec<u32>, rules: &mut Vec<Rule>) {
    let Some((_, action)) = cases.first() else { return };
    if cases.iter().all(|case| case.1 == *action) {
        return rules.push(Rule { entries, action: action.clone() });
    }
    let side = |cause: usize, entry: usize| {
        cases.iter().copied().filter(move |case| case.0[cause] == entry)
    };
    let variety = |cause, entry| {
        side(cause, entry).map(|case| &case.1).collect::<std::collections::BTreeSet<_>>().len()
    };
    let varying =
        (0..entries.len()).filter(|cause| (0..2).all(|entry| side(*cause, entry).next().is_some()));
    let Some(cause) = varying.min_by_key(|cause| variety(*cause, 0) + variety(*cause, 1)) else {
        return;
    };
    for entry in 0..2 {
        let mut entries = entries.clone();
        entries[cause] = 1 << entry;
        split(&side(cause, entry).collect::<Vec<_>>(), entries, rules);
    }
}
