//! Appends ops, and hands out slots, labels, points and sites.

use super::{Checked, Compiler, error};
use crate::{Op, Piece, Point, PointId, PointKind, Site, SiteKind, Slot, Span};

/// How many cells the globals, or one function's variables, may take.
pub const CELL_LIMIT: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Label(pub u32);

impl Compiler<'_> {
    pub fn emit(&mut self, op: Op) {
        self.program.code.push(op);
        self.program.spans.push(if self.hidden { Span::default() } else { self.body.span });
        self.program.live.push(self.body.top as u32);
    }

    /// Emits an op whose effect outlasts the function.
    pub fn emit_effect(&mut self, op: Op) {
        self.effects += 1;
        self.body.impure = true;
        self.emit(op);
    }

    pub fn temporary(&mut self) -> Slot {
        self.frame_slots(1)
    }

    pub fn frame_slots(&mut self, cells: usize) -> Slot {
        self.body.top += cells;
        self.body.frame = self.body.frame.max(self.body.top);
        Slot((self.body.top - cells) as i32)
    }

    pub fn static_slots(&mut self, cells: usize) -> Slot {
        let first = self.program.statics.len();
        self.program.statics.resize(first + cells, 0);
        Slot(!(first as i32))
    }

    /// Slots for a variable, within the limit.
    pub fn storage(&mut self, cells: usize, is_static: bool, span: Span) -> Checked<Slot> {
        let used = if is_static { self.program.statics.len() } else { self.body.top };
        if used.saturating_add(cells) > CELL_LIMIT {
            return error(
                span,
                "this needs too much memory",
                format!("keep to {CELL_LIMIT} elements in all"),
            );
        }
        Ok(if is_static { self.static_slots(cells) } else { self.frame_slots(cells) })
    }

    /// Frees the slots from `top` on.
    pub fn release(&mut self, top: usize) {
        if !self.body.careful {
            self.body.top = top;
        }
    }

    pub fn constant_slot(&mut self, value: i64) -> Slot {
        *self.constants.entry(value).or_insert_with(|| {
            self.program.statics.push(value);
            Slot(!(self.program.statics.len() as i32 - 1))
        })
    }

    pub fn piece(&mut self, piece: Piece) -> u32 {
        self.program.pieces.push(piece);
        self.program.pieces.len() as u32 - 1
    }

    pub fn label(&mut self) -> Label {
        self.body.labels.push(None);
        Label(self.body.labels.len() as u32 - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.body.labels[label.0 as usize] = Some(self.program.code.len() as u32);
    }

    /// Until the function ends, a jump's target is its label's number.
    pub fn jump(&mut self, label: Label) {
        self.emit(Op::Jump { target: label.0 });
    }

    pub fn branch(&mut self, test: Slot, when: bool, label: Label) {
        self.emit(Op::Branch { test, when, target: label.0 });
    }

    pub fn point(&mut self, kind: PointKind, span: Span) -> PointId {
        if let (true, Some(function)) = (self.analyse, self.body.function) {
            self.program.points.push(Point { kind, span, function });
        }
        (self.program.points.len() as PointId).saturating_sub(1)
    }

    pub fn pass(&mut self, point: PointId) {
        if self.analyse && self.body.function.is_some() {
            self.emit(Op::Mark(point));
        }
    }

    /// Makes a point and passes it here.
    pub fn mark(&mut self, kind: PointKind, span: Span) -> PointId {
        let point = self.point(kind, span);
        self.pass(point);
        point
    }

    /// Starts a node of the flow graph.
    pub fn begin(&mut self, kind: PointKind, span: Span) {
        self.body.span = span;
        self.body.owner = self.mark(kind, span);
    }

    /// Records a site, unless a macro hides its text.
    pub fn site(
        &mut self,
        span: Span,
        exact: bool,
        pure: bool,
        kind: impl FnOnce(&Self) -> SiteKind,
    ) {
        if self.analyse && exact {
            let kind = kind(self);
            self.program.sites.push(Site { kind, span, pure });
        }
    }

    /// Compiles something only to learn its type or constant value: no code or site is kept.
    pub fn without_code<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let (length, analyse) = (self.program.code.len(), std::mem::take(&mut self.analyse));
        let result = compile(self);
        self.analyse = analyse;
        self.program.code.truncate(length);
        self.program.spans.truncate(length);
        self.program.live.truncate(length);
        result
    }
}
