//! A course as the page reads it: already parsed, with whatever its mode holds back removed.

use crate::{Files, Mode, Settings};
use serde::{Deserialize, Serialize};

/// Everything that a learner is handed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Book {
    /// Keeps this course's saved work and caches apart from any other's.
    pub id: String,
    pub title: String,
    /// HTML from [`crate::prose`], for the home page.
    pub introduction: String,
    pub pages: Vec<Page>,
    /// What the cells read.
    pub files: Files,
    /// When not empty, the learner is asked for their id, and [`Book::variant_for`] picks the
    /// files that are laid over `files`.
    pub variants: Vec<Files>,
    /// The percentage of all marks that passes.
    pub pass_mark: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// Its address is `#/ID`, and a cell's is `#/ID/CELL`.
    pub id: String,
    pub title: String,
    /// The heading that it is listed under.
    pub part: String,
    /// One sentence for the contents.
    pub summary: String,
    /// A glossary, the hand-in page or the like: listed apart, and outside the order of lessons.
    pub aside: bool,
    /// The Markdown that a learner may copy and edit. Empty when the mode holds anything back.
    pub source: String,
    /// What follows the title.
    pub items: Vec<Item>,
    /// Whether it has only what the contents and progress need: see [`Book::opening`].
    pub is_outline: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Item {
    /// HTML from [`crate::prose`].
    Prose(String),
    Cell(Placement),
}

/// A cell as a page places it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub kind: String,
    pub id: String,
    pub title: Option<String>,
    /// The cells of this page that it reads. [`Placement::EVERY_CELL`] stands for each scored or
    /// answered cell of the book, whose ids are then given as `PAGE/CELL`.
    pub of: Vec<String>,
    #[serde(with = "crate::compact_settings")]
    pub settings: Settings,
    pub mode: Mode,
    /// Whether it counts towards the learner's progress.
    pub exercise: bool,
    /// Its weight in the total that the page works out.
    pub marks: f64,
    /// The percentage below which it earns no marks.
    pub pass_mark: Option<f64>,
}

impl Placement {
    pub const EVERY_CELL: &str = "*";
}

impl Page {
    pub fn cells(&self) -> impl Iterator<Item = &Placement> {
        self.items.iter().filter_map(|item| match item {
            Item::Cell(cell) => Some(cell),
            Item::Prose(_) => None,
        })
    }
    /// A heading as an address names it.
    pub fn slug(heading: &str) -> String {
        let words = heading.split(|character: char| !character.is_alphanumeric());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
    }
}

impl Book {
    /// What a first visit needs: the first page with its problems, and the outline of the others.
    pub fn opening(&self) -> Self {
        let mut opening = self.clone();
        let reads_other_pages = |cell: &Placement| {
            cell.of.iter().any(|id| id == Placement::EVERY_CELL || id.contains('/'))
        };
        let whole = self.pages.iter().take(1).filter(|page| !page.cells().any(reads_other_pages));
        for page in opening.pages.iter_mut().skip(whole.count()) {
            let outline = |cell: &Placement| {
                Item::Cell(Placement { settings: Settings::new(), title: None, ..cell.clone() })
            };
            page.items = page.cells().map(outline).collect();
            (page.source, page.is_outline) = (String::new(), true);
        }
        let cells = opening.pages.iter().flat_map(Page::cells);
        let settings = serde_json::to_string(&cells.map(|cell| &cell.settings).collect::<Vec<_>>());
        let is_needed = |path: &String| {
            let problem = path.strip_prefix("problems/").and_then(|rest| rest.split('/').next());
            problem
                .zip(settings.as_ref().ok())
                .is_none_or(|(name, settings)| settings.contains(name))
        };
        if opening.pages.iter().any(|page| page.is_outline) {
            for files in opening.variants.iter_mut().chain([&mut opening.files]) {
                files.retain(|path, _| is_needed(path));
            }
        }
        opening
    }
    /// The share of all marks earned, given each exercise's share.
    pub fn total(&self, mut share_of: impl FnMut(&Page, &Placement) -> f64) -> f64 {
        let (mut earned, mut possible) = (0.0, 0.0);
        for page in &self.pages {
            for cell in page.cells().filter(|cell| cell.exercise) {
                earned += cell.marks * earned_share(share_of(page, cell), cell.pass_mark);
                possible += cell.marks;
            }
        }
        if possible > 0.0 { earned / possible } else { 0.0 }
    }

    /// Which of `count` variants a student gets. Case and surrounding space don't matter.
    pub fn variant_for(student_id: &str, count: usize) -> usize {
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = student_id.trim().to_lowercase().bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
        ((hash ^ (hash >> 32)) % count.max(1) as u64) as usize
    }
}

/// Whether a share from 0 to 1 reaches a pass mark given as a percentage.
pub fn passes(share: f64, pass_mark: Option<f64>) -> bool {
    const ROUNDING: f64 = 1e-9;
    share * 100.0 + ROUNDING >= pass_mark.unwrap_or(0.0)
}

/// An exercise's share as it counts in a grade: nothing below its pass mark.
pub fn earned_share(share: f64, pass_mark: Option<f64>) -> f64 {
    if passes(share, pass_mark) { share.clamp(0.0, 1.0) } else { 0.0 }
}
