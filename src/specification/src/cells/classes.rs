//! The `classes` cell: the learner defines equivalence classes, and the survey criticises them.

use super::findings::{self, Finding};
use super::{statement, subject};
use crate::{ActionSpec, Actions, ClassText, Partition, inputs_in};
use edgebook_engine::Subject;
use edgebook_meaning::counted;
use edgebook_panel::*;
use serde::Deserialize;
use std::rc::Rc;

pub const KIND: CellKind = CellKind {
    name: "classes",
    summary: "Equivalence classes to define, checked for gaps, overlaps and mixed members",
    template: r#"inputs = ["mark = 0..100"]
reference = """
enum grade { FAIL, PASS, MERIT };
enum grade grade(int mark) { return mark < 40 ? FAIL : mark < 90 ? PASS : MERIT; }
"""
statement = "A mark fails below 40, and earns a merit from 90. Any other is a pass."
starter = [["fail", "mark < 40"]]
solution = [["fail", "mark < 40"], ["pass", "mark >= 40 && mark < 90"], ["merit", "mark >= 90"]]"#,
    run,
    command: None,
    solve: Some(|context| context.solution(FIELD)),
    secrets: &["solution"],
};

const FIELD: &str = "classes";
const MAX_SHOWN_TESTS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    #[serde(default)]
    actions: Vec<ActionSpec>,
    /// Whether each class is of one input, which is then the first column.
    #[serde(default)]
    per_input: bool,
    max_classes: Option<usize>,
    #[serde(default)]
    starter: Rows,
    #[serde(rename = "solution")]
    _solution: Option<Rows>,
}

/// A problem's subject and actions, with the learner's classes or what is wrong with them.
pub(super) struct Surveyed {
    pub subject: Rc<Subject>,
    pub actions: Actions,
    pub partition: Result<Partition, (Option<usize>, String)>,
}

impl Surveyed {
    pub fn get(
        context: &Context,
        specs: &[ActionSpec],
        classes: Vec<ClassText>,
    ) -> Result<Rc<Self>, CellError> {
        thread_local!(static CACHE: Cache<Surveyed> = Cache::default());
        let (subject, key) = subject(context)?;
        let survey = || {
            let actions = Actions::new(&subject, specs)?;
            let partition = Partition::new(&subject, &actions, classes.clone(), context.progress);
            if let Err((None, _)) = partition {
                // Without the learner's classes, only the author can be at fault.
                actions.kinds(&subject, &[], context.progress)?;
            }
            Ok(Self { subject, actions, partition })
        };
        CACHE.with(|cache| cache.get((key, specs, &classes), survey)).map_err(CellError)
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = super::own_settings(context)?;
    let mut sheet = Sheet::new(context, FIELD, &settings.starter);
    let (rows, first) = (sheet.filled(), usize::from(settings.per_input));
    let class = |row: &usize| {
        let [group, name, when] =
            [0, first, first + 1].map(|column| sheet.cell(*row, column).to_owned());
        ClassText {
            group: if settings.per_input { group } else { String::new() },
            name: if name.is_empty() { when.clone() } else { name },
            when,
        }
    };
    let classes: Vec<ClassText> = rows.iter().map(class).collect();
    let (mut below, mut score) = (Vec::new(), None);
    if context.mode != Mode::Exam {
        let surveyed = Surveyed::get(context, &settings.actions, classes.clone())?;
        let stray =
            classes.iter().enumerate().filter(|_| settings.per_input).find_map(|(index, class)| {
                Some((Some(index), stray_input(&surveyed.subject, class)?))
            });
        score = Some(match stray.as_ref().map_or(surveyed.partition.as_ref(), Err) {
            Err((class, message)) => {
                match class {
                    Some(class) => sheet.note(rows[*class], Tone::Bad, message, Some(first + 1)),
                    None => below.push(Block::Note(Tone::Bad, message.clone())),
                }
                Score::new(0.0, "A class can't be read")
            }
            Ok(_) if rows.is_empty() => Score::new(0.0, "No classes yet"),
            Ok(partition) => {
                for (class, row) in rows.iter().enumerate() {
                    match partition.inputs_where(|truths| truths[class]) {
                        Some(members) => {
                            sheet.note(*row, Tone::Plain, counted(members.count, "inputs"), None)
                        }
                        None => sheet.note(*row, Tone::Warning, "no valid input is in it", None),
                    }
                }
                judge(context, &settings, &surveyed, partition, &mut below)
            }
        });
    }
    let inputs = super::origin::problem(context)?.inputs;
    let names: Vec<String> = inputs.iter().map(|input| input.name.clone()).collect();
    let columns = [
        Column { suggestions: names.clone(), weight: 2, ..Column::named("Input") },
        Column { weight: 3, ..Column::named("Class") },
        Column {
            detail: format!("in C, over {}", names.join(", ")),
            weight: 10,
            ..Column::named("Condition")
        },
    ];
    let label =
        settings.max_classes.map_or("Classes".into(), |most| format!("Classes (at most {most})"));
    let mut blocks = vec![statement(context)?];
    blocks.extend(
        settings.max_classes.map(|most| Block::Text(format!("Use at most {most} classes."))),
    );
    blocks.push(Block::Grid(sheet.grid(label, columns[1 - first..].to_vec())));
    Ok(Panel { blocks: [blocks, below].concat(), score })
}

fn stray_input(subject: &Subject, class: &ClassText) -> Option<String> {
    if subject.inputs().find(&class.group).is_none() {
        return Some("start the row with the name of the input that it is a class of".into());
    }
    let other = inputs_in(subject, &class.when)
        .into_iter()
        .find(|name| !name.eq_ignore_ascii_case(&class.group))?;
    Some(format!("a class of {} can't depend on {other}", class.group))
}

/// A quarter each for no gaps and no overlaps. Once all inputs are in few enough classes, a quarter
/// for the share whose members are treated alike, and the last when that is all of them.
fn judge(
    context: &Context,
    settings: &Settings,
    surveyed: &Surveyed,
    partition: &Partition,
    blocks: &mut Vec<Block>,
) -> Score {
    let (subject, actions, parts) = (&surveyed.subject, &surveyed.actions, partition.blocks());
    let mut found = findings::of_partition(subject, partition);
    let gaps = partition.gaps().len();
    let overlaps = found.len() - gaps;
    let mixed = parts.iter().filter_map(|block| {
        let (usual, other) = (block.kinds[0], block.exception()?);
        let [one, two] = [usual, other].map(|kind| {
            format!("{}: {}", subject.inputs().describe(&kind.witness), actions.first(kind.actions))
        });
        let steps = vec![
            format!(
                "Some members lead to “{}” and others to “{}”.",
                actions.first(usual.actions),
                actions.first(other.actions)
            ),
            format!("{one}. But {two}."),
        ];
        Some(Finding {
            label: format!("Treated differently: {}", partition.describe(&block.combination)),
            steps,
            witness: Some(other.witness.clone()),
        })
    });
    found.extend(mixed);
    let alike = parts.len() + gaps + overlaps - found.len();
    let excess = settings.max_classes.filter(|most| partition.classes.len() > *most);
    found.extend(excess.map(|most| Finding {
        label: format!("{most} classes are enough"),
        steps: vec!["Join classes that the program never tells apart.".into()],
        witness: None,
    }));
    let noun = if partition.groups.len() > 1 { "combinations" } else { "classes" };
    blocks.push(Block::Facts(vec![
        ("Gaps".into(), gaps.to_string()),
        ("Overlaps".into(), overlaps.to_string()),
    ]));
    let note = if subject.domain().exact {
        String::new()
    } else {
        format!("Judged on {}", subject.domain().description)
    };
    blocks.push(Block::Meters(vec![Meter {
        label: format!("Uniform {noun}"),
        covered: alike,
        feasible: parts.len(),
        note,
    }]));
    blocks.extend(findings::blocks(context, &found));
    if context.mode == Mode::Practice {
        blocks.push(Block::tabs(context.work(), "_view", &["Map", "Tests"], |tab| match tab {
            "Map" => map(context, surveyed, partition, &found),
            _ => tests(subject, partition),
        }));
    }
    let uniform = match gaps == 0 && excess.is_none() {
        true if alike == parts.len() => 1.0,
        true => 0.5 * alike as f64 / parts.len() as f64,
        false => 0.0,
    };
    let share = 0.25 * f64::from(u8::from(gaps == 0) + u8::from(overlaps == 0)) + 0.5 * uniform;
    let faults = [(gaps, "gaps"), (overlaps, "overlaps")].into_iter().filter(|fault| fault.0 > 0);
    let faults: String = faults.map(|(count, noun)| counted(count, noun) + ", ").collect();
    let summary = format!("{faults}{alike} of {} {noun} uniform", parts.len());
    Score {
        missed: found.into_iter().map(|finding| finding.label).collect(),
        ..Score::new(share, summary)
    }
}

/// Combinations are too many to tell apart by colour, so uniform ones take that of their action.
fn map(
    context: &Context,
    surveyed: &Surveyed,
    partition: &Partition,
    found: &[Finding],
) -> Vec<Block> {
    let (subject, parts) = (&surveyed.subject, partition.blocks());
    let mut names = vec!["In no class".to_owned(), "In several classes".to_owned()];
    let mut region = |block: &crate::Block| {
        let name = match (partition.groups.len(), block.actions()) {
            (1, _) => partition.describe(&block.combination),
            (_, 0) => format!("Not uniform: {}", partition.describe(&block.combination)),
            (_, actions) => format!("Uniform: {}", surveyed.actions.first(actions)),
        };
        names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        })
    };
    let regions: Vec<usize> = parts.iter().map(&mut region).collect();
    findings::map(context, subject, found, names, &|point| {
        let values = subject.evaluate(&partition.predicates, point);
        let mut combination = Vec::new();
        for group in &partition.groups {
            match (0..group.len()).filter(|place| values[group[*place]] != 0).collect::<Vec<_>>()[..]
            {
                [] => return 0,
                [place] => combination.push(place),
                _ => return 1,
            }
        }
        parts
            .binary_search_by(|block| block.combination.cmp(&combination))
            .map_or(usize::MAX, |place| regions[place])
    })
}

fn tests(subject: &Subject, partition: &Partition) -> Vec<Block> {
    let parts = partition.blocks();
    let row = |block: &crate::Block| {
        TableRow::plain(
            [
                vec![partition.describe(&block.combination)],
                subject.inputs().cells(&block.kinds[0].witness),
            ]
            .concat(),
        )
    };
    let header =
        ["Class"].into_iter().chain(subject.inputs().iter().map(|input| input.name.as_str()));
    let caption =
        format!("One member of each: {} for strong normal testing", counted(parts.len(), "tests"));
    vec![Block::Table(Table::new(caption, header, parts.iter().take(MAX_SHOWN_TESTS).map(row)))]
}
