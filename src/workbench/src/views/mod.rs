//! The tabs under a suite. Each is a function from the scored suite to blocks; [`ALL`] registers it.

mod algebra;
mod charts;
mod debugging;
mod flow_graph;
mod measures;
mod mutants;
mod obligations;
mod source;
mod space;

use crate::cache::Cached;
use crate::suite::tests_field;
use edgebook_engine::{Criterion, Error, Point, Report, Subject};
use edgebook_on_demand::{IS_STARTER, hand_over};
use edgebook_panel::*;
use std::rc::Rc;

/// The selected obligation, as its index and its criterion's name.
const PICK: &str = "_pick";
/// The flow graph's selected block.
const BLOCK: &str = "_block";
/// The grid's selected row at the time of the last pick.
const PICKED_AT: &str = "_picked-at";

pub struct View {
    name: &'static str,
    label: &'static str,
    /// Whether it shows right answers, which graded work holds back.
    gives_away: bool,
    show: Show,
}

type Show = fn(&Bench) -> Result<Vec<Block>, Error>;

/// Keeps a view out of the page's first download.
const fn on_demand(show: Show) -> Show {
    if IS_STARTER { |_| hand_over() } else { show }
}

#[rustfmt::skip]
const ALL: &[View] = &[
    View { name: "input-space", label: "Input space", gives_away: false, show: space::view },
    View { name: "scores", label: "Scores", gives_away: false, show: on_demand(charts::scores) },
    View { name: "progress", label: "Faults found", gives_away: false, show: on_demand(charts::progress) },
    View { name: "techniques", label: "Compare", gives_away: false, show: on_demand(charts::techniques) },
    View { name: "obligations", label: "Checklist", gives_away: false, show: on_demand(obligations::view) },
    View { name: "source", label: "Source", gives_away: false, show: on_demand(source::view) },
    View { name: "steps", label: "Step through", gives_away: true, show: on_demand(source::steps) },
    View { name: "flow-graph", label: "Flow graph", gives_away: false, show: on_demand(flow_graph::view) },
    View { name: "mutants", label: "Mutants", gives_away: false, show: on_demand(mutants::view) },
    View { name: "kill-matrix", label: "Kill matrix", gives_away: false, show: on_demand(charts::kill_matrix) },
    View { name: "suspects", label: "Suspect lines", gives_away: false, show: on_demand(debugging::suspects) },
    View { name: "edit", label: "Edit and select", gives_away: true, show: on_demand(debugging::selection) },
    View { name: "measures", label: "Measures", gives_away: false, show: on_demand(measures::measures) },
    View { name: "anomalies", label: "Anomalies", gives_away: false, show: on_demand(measures::anomalies) },
    View { name: "reduction", label: "Path expression", gives_away: false, show: on_demand(algebra::reduction) },
    View { name: "matrix", label: "Graph matrix", gives_away: false, show: on_demand(algebra::matrix) },
];

/// A scored suite, as the views see it.
pub struct Bench<'a> {
    pub context: &'a Context<'a>,
    pub cached: &'a Cached,
    pub subject: &'a Subject,
    pub rows: &'a Rows,
    pub cap: Option<usize>,
    pub criteria: &'a [String],
    pub report: &'a Report,
    /// Whether witnesses and right answers may be shown.
    pub reveals: bool,
}

pub fn named(names: &[String]) -> Result<Vec<&'static View>, CellError> {
    let known = || ALL.iter().map(|view| view.name).collect::<Vec<_>>().join(", ");
    let find = |name: &String| {
        ALL.iter()
            .find(|view| view.name == name)
            .ok_or_else(|| CellError(format!("there is no view `{name}`: there are {}", known())))
    };
    names.iter().map(find).collect()
}

/// The click that selects an obligation or lets go of it, and whether it is selected.
pub fn pick(bench: &Bench, criterion: &str, obligation: usize) -> (Action, bool) {
    let value = format!("{obligation} {criterion}");
    let selected = bench.work().text(PICK) == Some(&value) && bench.picked().is_some();
    (Action::Set(picking(bench, if selected { String::new() } else { value })), selected)
}

fn picking(bench: &Bench, value: String) -> Work {
    Work::of(PICK, value).with(BLOCK, "").with(PICKED_AT, bench.selected_row())
}

impl Bench<'_> {
    pub fn show(&self, views: &[&View]) -> Vec<Block> {
        let views: Vec<_> = views
            .iter()
            .filter(|view| !view.gives_away || self.context.mode == Mode::Practice)
            .collect();
        let content = |label: &str| {
            let shown = views.iter().find(|view| view.label == label).map(|view| (view.show)(self));
            shown
                .unwrap_or(Ok(Vec::new()))
                .unwrap_or_else(|error| vec![Block::Note(Tone::Warning, error.to_string())])
        };
        match &views[..] {
            [] => Vec::new(),
            [only] => content(only.label),
            _ => vec![Block::tabs(
                self.work(),
                "_view",
                &views.iter().map(|view| view.label).collect::<Vec<_>>(),
                content,
            )],
        }
    }

    fn work(&self) -> &Work {
        self.context.work()
    }

    /// The suite scored on other criteria.
    fn score(&self, criteria: &[String]) -> Result<Report, Error> {
        self.cached.score(criteria, self.rows, self.cap, self.context.progress)
    }

    fn selection_field(&self) -> String {
        Grid::selection_field(&tests_field(self.context))
    }

    fn selected_row(&self) -> &str {
        self.work().text(&self.selection_field()).unwrap_or_default()
    }

    /// The selected row, if its inputs can be read.
    fn selected_test(&self) -> Option<(usize, &Point)> {
        let row = self.work().parsed(&self.selection_field())?;
        Some((row, self.report.rows.get::<usize>(row)?.point.as_ref()?))
    }

    /// The selected obligation. It gives way to the next test that is selected, unless the learner
    /// has still to meet it.
    fn picked(&self) -> Option<(Rc<Criterion>, usize)> {
        let (index, name) = self.work().text(PICK)?.split_once(' ')?;
        let (criterion, index) = (self.subject.usable_criterion(name).ok()?, index.parse().ok()?);
        let is_latest = self.work().text(PICKED_AT).unwrap_or_default() == self.selected_row();
        let holds = is_latest || self.is_missing(name, index);
        (holds && index < criterion.obligations.len()).then_some((criterion, index))
    }

    fn is_missing(&self, criterion: &str, obligation: usize) -> bool {
        let result = self.report.criterion(criterion);
        result.is_some_and(|result| result.missed.iter().any(|one| one.obligation == obligation))
    }

    /// The inputs of the tests that earn credit.
    fn credited(&self) -> impl Iterator<Item = &Point> {
        self.report
            .rows
            .iter()
            .filter(|row| row.status.earns_credit())
            .filter_map(|row| row.point.as_ref())
    }

    /// A drop-down bound to view state, and the index of what is chosen.
    fn choice(
        &self,
        field: &str,
        label: &str,
        options: Vec<String>,
        usual: usize,
    ) -> (Block, usize) {
        let chosen = options
            .iter()
            .position(|option| Some(option.as_str()) == self.work().text(field))
            .unwrap_or(usual);
        (
            Block::control(
                field,
                label,
                options.get(chosen).cloned().unwrap_or_default(),
                Input::Select(options),
            ),
            chosen,
        )
    }

    /// The function whose graph is shown, with a way to choose it if there are several.
    fn chosen_graph(&self) -> (Option<Block>, usize) {
        let flow = self.subject.flow();
        let names: Vec<String> = flow.graphs.iter().map(|graph| graph.name.clone()).collect();
        let picked = self.picked().and_then(|(criterion, index)| {
            let start = criterion.obligations[index].spans.first()?.start;
            let mut functions = self.subject.program.program.own_functions();
            functions
                .find(|(_, function)| (function.span.start..function.span.end).contains(&start))
        });
        let usual = picked.map_or(self.subject.program.entry(), |(function, _)| function);
        let (control, chosen) = self.choice("_function", "Function", names, flow.graph_of(usual));
        ((flow.graphs.len() > 1).then_some(control), chosen)
    }
}
