//! The controls of a random run: its operational profile, its length and its seed.

use super::percent;
use crate::{MAX_USES, Profile, Use};
use edgebook_engine::Subject;
use edgebook_panel::*;

const LENGTHS: [usize; 7] = [10, 30, 100, 300, 1_000, 3_000, 10_000];

/// The longest range that fits a narrow column.
const NARROW_LETTERS: usize = 7;

pub struct Run {
    /// Made of the rows that can be read.
    pub profile: Profile,
    pub tests: usize,
    pub seed: u64,
    pub grid: Option<Block>,
    /// For a toolbar.
    pub controls: Vec<Block>,
}

impl Run {
    /// With no `starter`, the profile is uniform and has no grid.
    pub fn new(
        context: &Context,
        subject: &Subject,
        starter: Option<&Rows>,
        tests: usize,
    ) -> Result<Self, CellError> {
        crate::check_countable(subject).map_err(CellError)?;
        if !LENGTHS.contains(&tests) {
            return Err(CellError(format!("`tests` is one of {LENGTHS:?}")));
        }
        let tests =
            context.work().parsed("tests").filter(|tests| LENGTHS.contains(tests)).unwrap_or(tests);
        let typed = context.work().text("seed").map_or(Ok(1), |text| text.trim().parse::<u64>());
        let seed = *typed.as_ref().unwrap_or(&1);
        let (profile, grid) = starter
            .map(|starter| read_profile(subject, Sheet::new(context, "profile", starter)))
            .unzip();
        let lengths = Input::Select(LENGTHS.map(|length| length.to_string()).into());
        let next = Work::of("seed", seed.wrapping_add(1).to_string());
        let controls = vec![
            Block::control("tests", "Tests", tests.to_string(), lengths),
            Block::Control(Control {
                field: "seed".into(),
                label: "Seed".into(),
                value: seed.to_string(),
                input: Input::Line,
                error: typed.err().map(|_| "A seed is a whole number.".into()),
            }),
            Block::Button(Button::set("Next seed", next)),
        ];
        Ok(Self { profile: profile.unwrap_or_default(), tests, seed, grid, controls })
    }
}

fn read_profile(subject: &Subject, mut sheet: Sheet) -> (Profile, Block) {
    let (mut rows, mut uses) = (Vec::new(), Vec::new());
    for row in sheet.filled() {
        let columns = 1..subject.inputs().0.len() + 2;
        let cells: Vec<&str> = columns.map(|column| sheet.cell(row, column)).collect();
        let (message, column) = match Use::read(subject, &cells) {
            Err((column, message)) => (message, Some(column + 1)),
            Ok(_) if uses.len() == MAX_USES => {
                (format!("A profile has at most {MAX_USES} rows."), None)
            }
            Ok(read) => {
                rows.push(row);
                uses.push(read);
                continue;
            }
        };
        sheet.note(row, Tone::Bad, format!("Left out. {message}"), column);
    }
    let total: f64 = uses.iter().map(|kind| kind.weight).sum();
    for (row, kind) in rows.into_iter().zip(&uses) {
        sheet.note(row, Tone::Plain, format!("{} of use", percent(kind.weight / total)), None);
    }
    let inputs = subject.inputs().iter().map(|input| {
        let detail = input.range();
        let weight = if detail.len() > NARROW_LETTERS { 2 } else { 1 };
        Column { detail, weight, ..Column::named(&input.name) }
    });
    let own = [Column { weight: 2, ..Column::named("Kind of use") }, Column::named("Weight")];
    let grid = sheet.grid("Operational profile", own.into_iter().chain(inputs).collect());
    (Profile { uses }, Block::Grid(grid))
}
