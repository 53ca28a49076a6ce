//! The `decision-table` cell: the learner writes conditions and rules for a problem.

use super::classes::Surveyed;
use super::{findings, rule_feedback, statement};
use crate::{ActionSpec, ClassText, Conditions, IMPOSSIBLE, entries_of};
use edgebook_logic::{Condition, DecisionTable, MAX_RULES, Rule};
use edgebook_panel::*;
use serde::Deserialize;
use std::rc::Rc;

pub const KIND: CellKind = CellKind {
    name: "decision-table",
    summary: "A decision table to build and reduce, checked on every input",
    template: r#"inputs = ["mark = 0..100"]
reference = """
enum grade { FAIL, PASS, MERIT };
enum grade grade(int mark) { return mark < 40 ? FAIL : mark < 90 ? PASS : MERIT; }
"""
statement = "A mark fails below 40, and earns a merit from 90. Any other is a pass."
conditions = [["mark < 40"], ["mark < 90"]]"#,
    run,
    command: Some(command),
    solve: Some(solve),
    secrets: &["solution", "solution-conditions"],
};

const CONDITIONS: &str = "conditions";
const RULES: &str = "rules";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    #[serde(default)]
    actions: Vec<ActionSpec>,
    #[serde(default)]
    conditions: Rows,
    #[serde(default)]
    edit_conditions: bool,
    #[serde(default)]
    starter: Rows,
    max_rules: Option<usize>,
    solution: Option<Rows>,
    solution_conditions: Option<Rows>,
}

/// The two grids, read as far as that needs no reference.
struct Editor {
    settings: Settings,
    conditions: Sheet,
    /// Each with its row.
    classes: Vec<(usize, ClassText)>,
    rules: Sheet,
    /// The rules that can be read.
    table: DecisionTable,
    /// The row of each of those.
    rule_rows: Vec<usize>,
    actions: Vec<String>,
}

impl Editor {
    fn new(context: &Context) -> Result<Self, CellError> {
        let settings: Settings = super::own_settings(context)?;
        let mut conditions = Sheet::new(context, CONDITIONS, &settings.conditions);
        if !settings.edit_conditions {
            conditions.rows.clone_from(&settings.conditions);
            conditions.notes = vec![RowNote::default(); conditions.rows.len()];
        }
        let mut classes: Vec<(usize, ClassText)> = Vec::new();
        let mut table = DecisionTable::default();
        for row in conditions.filled() {
            let [name, entry, when] = [0, 1, 2].map(|column| conditions.cell(row, column));
            // As in a printed table, a blank name continues the condition above.
            let above = classes
                .last()
                .filter(|_| !entry.is_empty())
                .map_or(when, |(_, class)| &class.group);
            let name = if name.is_empty() { above } else { name }.to_owned();
            for class in entries_of(&name, entry, when) {
                match table
                    .conditions
                    .iter_mut()
                    .find(|condition| condition.name.eq_ignore_ascii_case(&name))
                {
                    Some(condition) => condition.entries.push(class.name.clone()),
                    None => table
                        .conditions
                        .push(Condition { name: name.clone(), entries: vec![class.name.clone()] }),
                }
                classes.push((row, class));
            }
        }
        let mut actions: Vec<String> =
            settings.actions.iter().map(|action| action.name.clone()).collect();
        if actions.is_empty() {
            actions.extend(
                super::origin::problem(context)?
                    .spec
                    .output
                    .label
                    .into_iter()
                    .map(|label| label.name),
            );
        }
        if let Some((subject, _)) =
            actions.is_empty().then(|| super::subject(context).ok()).flatten()
        {
            actions.extend(subject.outputs.labels().iter().map(|label| label.name.clone()));
        }
        actions.push(IMPOSSIBLE.into());
        let rules = Sheet::new(context, RULES, &settings.starter);
        let mut editor =
            Self { settings, conditions, classes, rules, table, rule_rows: Vec::new(), actions };
        if DecisionTable::new(editor.table.conditions.clone()).is_ok() {
            editor.read_rules();
        }
        Ok(editor)
    }

    fn read_rules(&mut self) {
        // An exam that withholds the reference may have no list of actions to check against.
        let unlisted = self.actions == [IMPOSSIBLE];
        for (count, row) in self.rules.filled().into_iter().enumerate() {
            let conditions = self.table.conditions.iter().enumerate();
            let entries = conditions.map(|(column, condition)| {
                condition.read(self.rules.cell(row, column)).map_err(|error| (column, error))
            });
            let (last, typed) =
                (self.table.conditions.len(), self.rules.cell(row, self.table.conditions.len()));
            let action = self
                .action(typed)
                .cloned()
                .or((typed.is_empty() || unlisted).then(|| typed.to_owned()))
                .ok_or((last, format!("write one of {}", self.actions.join(", "))));
            match entries
                .collect::<Result<Vec<_>, _>>()
                .and_then(|entries| Ok(Rule { entries, action: action? }))
            {
                _ if count >= MAX_RULES => self.rules.note(
                    row,
                    Tone::Bad,
                    format!("a table has at most {MAX_RULES} rules"),
                    None,
                ),
                Err((column, message)) => self.rules.note(row, Tone::Bad, message, Some(column)),
                Ok(rule) => {
                    self.table.rules.push(rule);
                    self.rule_rows.push(row);
                }
            }
        }
    }

    fn action(&self, typed: &str) -> Option<&String> {
        let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        self.actions.iter().find(|action| plain(action) == plain(typed))
    }

    /// Adding or removing a condition moves the column of actions, but not what is typed in it.
    /// These are the rules with each action back under its heading, if any has strayed.
    fn realigned(&self) -> Option<Rows> {
        let (mut rows, last) = (self.rules.rows.clone(), self.table.conditions.len());
        for (index, row) in rows.iter_mut().enumerate() {
            let is_stray = |column: &usize| {
                *column > last || (*column < last && !self.rule_rows.contains(&index))
            };
            let end = row.iter().rposition(|cell| !cell.trim().is_empty()).filter(is_stray);
            if let Some(end) = end.filter(|end| self.action(&row[*end]).is_some()) {
                let action = row.remove(end);
                row.truncate(end);
                row.resize(last, "-".into());
                row.push(action);
            }
        }
        (last > 0 && rows != self.rules.rows).then_some(rows)
    }

    fn survey(&self, context: &Context) -> Result<Rc<Surveyed>, CellError> {
        let classes = self.classes.iter().map(|(_, class)| class.clone()).collect();
        Surveyed::get(context, &self.settings.actions, classes)
    }

    fn assess(&mut self, context: &Context, blocks: &mut Vec<Block>) -> Result<Score, CellError> {
        let surveyed = self.survey(context)?;
        let unusable = |summary: &str| match self.settings.edit_conditions {
            true => Ok(Score::new(0.0, summary)),
            false => Err(CellError(format!("`conditions`: {summary}"))),
        };
        let partition = match &surveyed.partition {
            Ok(partition) if !partition.classes.is_empty() => partition,
            Ok(_) => return unusable("There are no conditions yet"),
            Err((class, message)) => {
                match class.map(|class| self.classes[class].0) {
                    Some(row) => self.conditions.note(row, Tone::Bad, message, None),
                    None => blocks.push(Block::Note(Tone::Bad, message.clone())),
                }
                return unusable(message);
            }
        };
        let found = findings::of_partition(&surveyed.subject, partition);
        if let Some(first) = found.first() {
            blocks.push(Block::Note(
                Tone::Warning,
                "Each input must fit exactly one entry of each condition.".into(),
            ));
            blocks.extend(findings::blocks(context, &found));
            return unusable(&first.label);
        }
        let conditions = match Conditions::new(partition) {
            Ok(conditions) => conditions,
            Err(message) => {
                blocks.push(Block::Note(Tone::Bad, message.clone()));
                return unusable(&message);
            }
        };
        let table = rule_feedback::Table {
            surveyed: &surveyed,
            conditions: &conditions,
            table: &self.table,
            rows: &self.rule_rows,
        };
        Ok(table.assess(context, self.settings.max_rules, &mut self.rules, blocks))
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let mut editor = Editor::new(context)?;
    let mut below = Vec::new();
    let score =
        (context.mode != Mode::Exam).then(|| editor.assess(context, &mut below)).transpose()?;
    let realigned = editor.realigned().filter(|_| editor.settings.edit_conditions);
    let Editor { settings, conditions, rules, table, actions, .. } = editor;
    let mut blocks = vec![statement(context)?];
    let header = ["Condition", "Entry", "Holds when"];
    if settings.edit_conditions {
        let details = ["its name", "blank for T/F", "in C"];
        let column = |index: usize| Column {
            detail: details[index].into(),
            weight: [2, 2, 6][index],
            ..Column::named(header[index])
        };
        blocks.push(Block::Grid(conditions.grid("Conditions", (0..3).map(column).collect())));
    } else if conditions.rows.iter().any(|row| row.len() > 1) {
        let rows = conditions
            .filled()
            .into_iter()
            .map(|row| TableRow::plain([0, 1, 2].map(|column| conditions.cell(row, column))));
        blocks.push(Block::Table(Table::new("Conditions", header, rows)));
    }
    let column = |condition: &Condition| Column {
        suggestions: [&condition.entries[..], &["-".into()]].concat(),
        // A cell may list several entries.
        weight: condition.entries.len().div_ceil(2).min(3) as u8,
        ..Column::named(&condition.name)
    };
    let columns = table.conditions.iter().map(column).chain([Column {
        suggestions: actions,
        weight: 2,
        ..Column::named("Action")
    }]);
    blocks.extend(settings.max_rules.map(|most| Block::Text(format!("Use at most {most} rules."))));
    let label = settings.max_rules.map_or("Rules".into(), |most| format!("Rules (at most {most})"));
    blocks.push(Block::Grid(rules.grid(label, columns.collect())));
    if let Some(rows) = realigned {
        let text = "The conditions have changed, so some actions are in the wrong column.";
        blocks.push(Block::Note(Tone::Warning, text.into()));
        let button = Button::set("Move them under Action", Work::of(RULES, rows));
        blocks.push(Block::Toolbar(vec![Block::Button(button)]));
    }
    if context.mode == Mode::Practice && !table.conditions.is_empty() {
        let merge = |(index, condition): (usize, &Condition)| {
            Button::command(
                format!("Rules that differ in {}", condition.name),
                format!("merge {index}"),
            )
        };
        blocks.push(Block::Toolbar(vec![
            Block::Button(Button::command("Add the missing combinations", "complete")),
            Block::Menu("Merge".into(), table.conditions.iter().enumerate().map(merge).collect()),
        ]));
    }
    Ok(Panel { blocks: [blocks, below].concat(), score })
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let Editor { table, rules, .. } = Editor::new(context)?;
    if context.mode != Mode::Practice {
        return Err(CellError("graded tables are built by hand".into()));
    }
    DecisionTable::new(table.conditions.clone()).map_err(CellError)?;
    if table.rules.len() < rules.filled().len() {
        return Err(CellError("first mend or remove the rules that can't be read".into()));
    }
    let merged = command.name.strip_prefix("merge ").and_then(|index| index.parse().ok());
    let (changed, message) = match merged.filter(|index| *index < table.conditions.len()) {
        Some(_) if table.rules.iter().any(|rule| rule.action.is_empty()) => {
            return Err(CellError(
                "give each rule its action first: only rules with the same action can merge".into(),
            ));
        }
        Some(index) => {
            let merged = table.merged_on(index).rules;
            let message = format!("{} rules became {}.", table.rules.len(), merged.len());
            (merged, message)
        }
        None if command.name == "complete" => {
            let added: Vec<Rule> = table.gaps().iter().map(|gap| Rule::single(gap, "")).collect();
            let message = format!("Combinations added: {}.", added.len());
            ([table.rules.clone(), added].concat(), message)
        }
        None => return Err(CellError(format!("`{}` isn't available here", command.name))),
    };
    if changed.len() > MAX_RULES {
        return Err(CellError(format!(
            "that would make more than {MAX_RULES} rules; first write some with dashes"
        )));
    }
    let rows: Rows = changed.iter().map(|rule| table.cells(rule)).collect();
    Ok(Effect { set: Work::of(RULES, rows), message: Some(message), ..Effect::default() })
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let settings: Settings = super::own_settings(context)?;
    let work =
        settings.solution_conditions.map_or(Work::default(), |rows| Work::of(CONDITIONS, rows));
    if let Some(rules) = settings.solution {
        return Ok(work.with(RULES, rules));
    }
    let cell = Cell { work: work.clone(), ..context.cell.clone() };
    let context = Context { cell: &cell, ..*context };
    let surveyed = Editor::new(&context)?.survey(&context)?;
    let partition =
        surveyed.partition.as_ref().map_err(|(_, message)| CellError(message.clone()))?;
    let table = Conditions::new(partition).map_err(CellError)?.solution(&surveyed.actions);
    Ok(work.with(RULES, table.rules.iter().map(|rule| table.cells(rule)).collect::<Rows>()))
}
