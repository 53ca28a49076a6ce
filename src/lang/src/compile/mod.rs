//! Checks a syntax tree and turns it into register code, in one pass.

mod calls;
mod console;
mod decisions;
mod declarations;
mod emit;
mod expressions;
mod functions;
mod library;
mod places;
mod scope;
mod statements;

use crate::syntax::{self, tree::Item};
use crate::{Diagnostic, PointId, Program, SOURCE_LIMIT, Slot, Span};
use emit::Label;
use scope::{Enumeration, Symbol};
use std::collections::BTreeMap;

/// How many errors are reported; later ones mostly follow from these.
const ERROR_LIMIT: usize = 10;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Also finds the points, variables and mutation sites, and makes runs report their points.
    pub analyse: bool,
    /// More source, which may call the program's functions but is no part of what is tested.
    pub driver: &'a str,
}

/// The program, or what is wrong with the source, in order of place.
pub fn compile(source: &str, options: Options) -> Result<Program, Vec<Diagnostic>> {
    if source.len() > SOURCE_LIMIT {
        let message = format!("the program is longer than the limit of {SOURCE_LIMIT} bytes");
        return Err(vec![Diagnostic::new(Span::default(), message)]);
    }
    let mut errors = Vec::new();
    let items = syntax::parse(source, &mut errors);
    let driver = syntax::parse(options.driver, &mut errors);
    let mut compiler = Compiler { analyse: options.analyse, errors, ..Compiler::default() };
    if compiler.errors.is_empty() {
        compiler.unit(&items);
        (compiler.analyse, compiler.hidden) = (false, true);
        compiler.unit(&driver);
        compiler.library_bodies();
    }
    let Compiler { program, mut errors, .. } = compiler;
    errors.sort_by_key(|error| error.span);
    errors.dedup_by(|one, other| one.span == other.span || one.message == other.message);
    errors.truncate(ERROR_LIMIT);
    if errors.is_empty() { Ok(program) } else { Err(errors) }
}

type Checked<T> = Result<T, Box<Diagnostic>>;

#[derive(Default)]
struct Compiler<'a> {
    program: Program,
    errors: Vec<Diagnostic>,
    analyse: bool,
    /// Whether library or driver code is being compiled.
    hidden: bool,
    /// Innermost last.
    scope: Vec<(&'a str, Symbol)>,
    /// Where the innermost block's names start in `scope`.
    block_start: usize,
    enumerations: Vec<Enumeration<'a>>,
    constants: BTreeMap<i64, Slot>,
    /// Library functions that are called and not yet compiled.
    wanted: Vec<(usize, syntax::tree::Function<'static>)>,
    /// Whether the end of the last input's line is still unread.
    pending_newline: Option<Slot>,
    /// Counts what changes state, so that a stretch of code can be known to change none.
    effects: usize,
    body: Body<'a>,
}

/// The state of the function that is being compiled.
#[derive(Default)]
struct Body<'a> {
    function: Option<usize>,
    /// The first free slot, and the most that were ever in use.
    top: usize,
    frame: usize,
    /// Set when a jump can skip a declaration: slots are never reused, and every read is checked.
    careful: bool,
    impure: bool,
    /// The op that each label stands before.
    labels: Vec<Option<u32>>,
    named_labels: Vec<(syntax::tree::Name<'a>, Label)>,
    break_to: Option<Label>,
    continue_to: Option<Label>,
    /// The statement or decision that is being compiled, and the function's way out.
    owner: PointId,
    leave: PointId,
    span: Span,
}

impl<'a> Compiler<'a> {
    /// Declares everything first, so that a function may call one that is defined below it.
    fn unit(&mut self, items: &[Item<'a>]) {
        let mut bodies = Vec::new();
        for item in items {
            let declared = match item {
                Item::Declaration(declaration) => self.declaration(declaration),
                Item::Function(function) => self
                    .define_function(function)
                    .map(|index| bodies.push((index, function, self.scope.len()))),
            };
            self.report(declared);
        }
        for (index, function, visible) in bodies {
            let later = self.scope.split_off(visible);
            self.function_body(index, function);
            self.scope.extend(later);
        }
        self.report_undefined_functions();
    }

    fn report<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(*error)).ok()
    }
}

fn error<T>(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
    Err(Diagnostic::new(span, message).hint(hint).into())
}
