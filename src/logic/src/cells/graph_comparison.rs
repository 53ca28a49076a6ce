//! Compares a learner's cause-effect graph with the solution, by meaning.

use crate::{Combination, Graph, Role};

/// One thing that the graph has to get right.
pub struct Part {
    pub name: String,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub summary: String,
    pub help: Help,
}

pub enum Help {
    Advice(String),
    /// Causes that show the fault, in the learner's order.
    Example(Combination),
}

/// A combination of the learner's causes, with the solution's values if it allows that.
type Case = (Combination, Option<Vec<bool>>);

/// The constraints, then each effect on every combination that can occur.
pub fn compare(graph: &Graph, solution: &Graph) -> Vec<Part> {
    let names = |graph: &Graph| -> Vec<String> {
        graph
            .with_role(Role::Cause)
            .iter()
            .map(|node| graph.nodes[*node].name.to_lowercase())
            .collect()
    };
    let (mine, wanted) = (names(graph), names(solution));
    let order: Option<Vec<usize>> =
        wanted.iter().map(|name| mine.iter().position(|own| own == name)).collect();
    let causes = |fault| vec![Part { name: "The causes".into(), fault }];
    let Some(order) = order.filter(|_| mine.len() == wanted.len()) else {
        let help = Help::Advice(format!("They should be exactly {}.", wanted.join(", ")));
        return causes(Some(Fault {
            summary: "The causes aren't those of the specification".into(),
            help,
        }));
    };
    let specified = |case: Combination| {
        let values = solution.evaluate(&order.iter().map(|own| case[*own]).collect::<Vec<_>>());
        (case, values)
    };
    let cases: Vec<Case> = graph.blank_table().combinations().into_iter().map(specified).collect();
    let mut parts = Vec::new();
    let fault = constraint_fault(graph, &cases);
    if fault.is_some() || cases.iter().any(|(_, wanted)| wanted.is_none()) {
        parts.push(Part { name: "The constraints".into(), fault });
    }
    for effect in solution.with_role(Role::Effect) {
        let name = &solution.nodes[effect].name;
        let fault = effect_fault(graph, name, effect, &cases);
        parts.push(Part { name: format!("The effect {name}"), fault });
    }
    if parts.is_empty() { causes(None) } else { parts }
}

fn constraint_fault(graph: &Graph, cases: &[Case]) -> Option<Fault> {
    let (case, wanted) =
        cases.iter().find(|(case, wanted)| graph.evaluate(case).is_some() != wanted.is_some())?;
    let summary = match wanted {
        None => "The graph allows a combination of causes that can't occur",
        Some(_) => "The graph rules out a combination of causes that can occur",
    };
    Some(Fault { summary: summary.into(), help: Help::Example(case.clone()) })
}

/// The learner's constraints play no part, so that a wrong one costs only its own marks.
fn effect_fault(graph: &Graph, name: &str, effect: usize, cases: &[Case]) -> Option<Fault> {
    let Some(own) = graph.find(name).filter(|own| graph.nodes[*own].role == Role::Effect) else {
        let help = Help::Advice(format!("Add a line that starts “effect {name} =”."));
        return Some(Fault { summary: format!("There is no effect called {name} yet"), help });
    };
    let mut possible =
        cases.iter().filter_map(|(case, wanted)| Some((case, wanted.as_ref()?[effect])));
    let (case, wanted) = possible.find(|(case, wanted)| graph.values(case)[own] != *wanted)?;
    let fault = if wanted { "doesn't occur when it should" } else { "occurs when it shouldn't" };
    let summary = format!("The effect {name} sometimes {fault}");
    Some(Fault { summary, help: Help::Example(case.clone()) })
}
