//! The cells of combinatorial design, and what they share.

mod explorer;
mod pictures;
mod suite;

pub use pictures::coverage_map;

use crate::{Design, Diagnostic, Model, Row};
use edgebook_panel::{Cache, CellError, CellKind, Context};
use edgebook_tables::{Input, InputKind, Shape};
use std::cell::OnceCell;
use std::rc::Rc;

pub const KINDS: &[CellKind] = &[explorer::KIND, suite::KIND];

/// A design, with its covering array once that has been asked for.
struct Prepared {
    source: String,
    design: Design,
    array: OnceCell<Result<Vec<Row>, Diagnostic>>,
}

impl Prepared {
    fn get(source: &str, strength: usize) -> Result<Rc<Self>, Diagnostic> {
        thread_local!(static CACHE: Cache<Prepared> = Cache::default());
        let prepare = || {
            let design = Design::new(Model::parse(source)?, strength)?;
            Ok(Self { source: source.to_owned(), design, array: OnceCell::new() })
        };
        CACHE.with(|cache| cache.get((source, strength), prepare))
    }

    fn array(&self, preview: &mut dyn FnMut(&[Row])) -> Result<&[Row], Diagnostic> {
        self.array
            .get_or_init(|| self.design.covering_array(preview))
            .as_deref()
            .map_err(Clone::clone)
    }
}

impl Model {
    /// What a table of this model's tests looks like.
    pub fn shape(&self) -> Shape {
        let input = |parameter: &crate::Parameter| {
            let spellings = parameter
                .values
                .iter()
                .flat_map(|v| (0..v.names.len()).map(|alias| v.spelling(alias)));
            Input::new(&parameter.name, InputKind::Choice(spellings.collect()))
        };
        Shape { inputs: self.parameters.iter().map(input).collect(), ..Shape::default() }
    }
}

fn model_source<'a>(
    context: &Context<'a>,
    model: &'a Option<String>,
    file: &Option<String>,
) -> Result<&'a str, CellError> {
    match (model, file) {
        (Some(model), None) => Ok(model),
        (None, Some(file)) => context.file(file),
        _ => Err(CellError("give either `model` or `file`".into())),
    }
}

fn pairwise() -> usize {
    2
}
