//! The controls of a random run: its operational profile, its length and its seed.

use super::Sheet;
use crate::{MAX_USES, Profile, Use};
use edgebook_engine::Subject;
use edgebook_panel::*;

const LENGTHS: [usize; 7] = [10, 30, 100, 300, 1_000, 3_000, 10_000];

pub struct Run {
    /// None while a row can't be read.
    pub profile: Option<Profile>,
    pub tests: usize,
    pub seed: u64,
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
        let seed: u64 = context.work().parsed("seed").unwrap_or(1);
        let mut run = Self { profile: Some(Profile::default()), tests, seed, controls: Vec::new() };
        if let Some(starter) = starter {
            run.read_profile(subject, Sheet::new(context, "profile", starter));
        }
        run.controls.push(Block::Toolbar(vec![
            Block::control(
                "tests",
                "Tests",
                tests.to_string(),
                Input::Select(LENGTHS.map(|length| length.to_string()).into()),
            ),
            Block::control("seed", "Seed", seed.to_string(), Input::Line),
            Block::Button(Button::set(
                "Next seed",
                Work::of("seed", seed.wrapping_add(1).to_string()),
            )),
        ]));
        Ok(run)
    }

    fn read_profile(&mut self, subject: &Subject, mut sheet: Sheet) {
        let (rows, mut uses) = (sheet.filled(), Vec::new());
        for row in &rows {
            let cells: Vec<&str> =
                (1..subject.inputs().0.len() + 2).map(|column| sheet.cell(*row, column)).collect();
            match Use::read(subject, &cells) {
                Ok(_) if uses.len() == MAX_USES => sheet.note(
                    *row,
                    Tone::Bad,
                    format!("a profile has at most {MAX_USES} rows"),
                    None,
                ),
                Ok(read) => uses.push(read),
                Err((column, message)) => sheet.note(*row, Tone::Bad, message, Some(column + 1)),
            }
        }
        self.profile = (uses.len() == rows.len()).then_some(Profile { uses });
        let uses = self.profile.iter().flat_map(|profile| &profile.uses);
        let total: f64 = uses.clone().map(|kind| kind.weight).sum();
        for (row, kind) in rows.iter().zip(uses) {
            sheet.note(
                *row,
                Tone::Plain,
                format!("{} of use", super::percent(kind.weight / total)),
                None,
            );
        }
        let inputs = subject
            .inputs()
            .iter()
            .map(|input| Column { detail: input.range(), ..Column::named(&input.name) });
        let columns =
            [Column { weight: 2, ..Column::named("Kind of use") }, Column::named("Weight")]
                .into_iter()
                .chain(inputs);
        self.controls.push(Block::Grid(sheet.grid("Operational profile", columns.collect())));
    }
}
