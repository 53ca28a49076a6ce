//! Follows pointers and indices that depend on the input.

use super::Flattener;
use crate::graph::{FALSE, Graph, NodeId, TRUE};
use crate::state::{Cell, State};
use edgebook_lang::{Piece, Pointer};
use std::collections::BTreeSet;

/// How many cells one index may choose among.
const CHOICE_LIMIT: i64 = 400;

impl Flattener<'_> {
    /// Unset where the index is bad, since both are faults.
    pub(super) fn load(&mut self, state: &State, pointer: NodeId, index: NodeId) -> Option<Cell> {
        let targets = self.targets(state, pointer, index)?;
        let choose = |other, &(when, address): &(NodeId, usize)| {
            Cell::select(self.graph, when, state.memory[address], other)
        };
        Some(targets.iter().fold(Cell::UNSET, choose))
    }

    pub(super) fn store(
        &mut self,
        state: &mut State,
        pointer: NodeId,
        index: NodeId,
        value: Cell,
    ) -> Option<()> {
        let mut stored = FALSE;
        for (when, address) in self.targets(state, pointer, index)? {
            state.memory[address] = Cell::select(self.graph, when, value, state.memory[address]);
            stored = self.graph.or(stored, when);
        }
        let missed = self.graph.not(stored);
        self.fault(state, missed);
        Some(())
    }

    /// Null where the index is bad.
    pub(super) fn offset(
        &mut self,
        pointer: NodeId,
        index: NodeId,
        cells: usize,
    ) -> Option<NodeId> {
        self.graph.map_alternatives(pointer, |graph, pointer| {
            let whole = Pointer::unpack(graph.value(pointer)?);
            Some(choices(graph, index, whole.cells + 1)?.into_iter().fold(
                FALSE,
                |other, (when, index)| {
                    let part = graph.constant(whole.offset(index, cells).map_or(0, Pointer::pack));
                    graph.select(when, part, other)
                },
            ))
        })
    }

    pub(super) fn print_string(
        &mut self,
        state: &mut State,
        piece: &Piece,
        pointer: NodeId,
    ) -> Option<()> {
        let (mut text, mut faults) = (None, FALSE);
        for (when, string) in self.pointers(pointer)? {
            let cells =
                state.memory.get(string.first..string.first + string.cells).unwrap_or_default();
            let (printed, fails) = self.print_cells(state.text, piece, cells)?;
            text = Some(text.map_or(printed, |other| self.graph.select(when, printed, other)));
            faults = self.graph.select(when, fails, faults);
        }
        state.text = text?;
        self.fault(state, faults);
        Some(())
    }

    /// The text with a string after it, and whether the string is unset or has no end.
    fn print_cells(
        &mut self,
        mut text: NodeId,
        piece: &Piece,
        cells: &[Cell],
    ) -> Option<(NodeId, NodeId)> {
        let known = |cell: &Cell| self.graph.value(cell.value).filter(|_| cell.unset == FALSE);
        let constants: Vec<i64> = cells.iter().map_while(known).collect();
        if let Ok(string) = (Pointer { first: 0, cells: constants.len() }).string(&constants) {
            let mut printed = Vec::new();
            piece.print_string(&string, &mut printed);
            return Some((
                self.graph.append(text, self.pieces.intern(&Piece::Text(printed)), FALSE),
                FALSE,
            ));
        } else if *piece != Piece::plain(b's') {
            return None;
        }
        let (character, mut going, mut faults) =
            (self.pieces.intern(&Piece::plain(b'c')), TRUE, FALSE);
        for cell in cells {
            let (unset, more) = (self.graph.and(going, cell.unset), self.graph.truth(cell.value));
            (faults, going) = (self.graph.or(faults, unset), self.graph.and(going, more));
            let longer = self.graph.append(text, character, cell.value);
            text = self.graph.select(going, longer, text);
        }
        Some((text, self.graph.or(faults, going)))
    }

    /// Each cell that `pointer[index]` can be, and when it is.
    fn targets(
        &mut self,
        state: &State,
        pointer: NodeId,
        index: NodeId,
    ) -> Option<Vec<(NodeId, usize)>> {
        let mut targets = Vec::new();
        for (this_array, array) in self.pointers(pointer)? {
            for (this_index, index) in choices(self.graph, index, array.cells)? {
                let address = array.element(index).filter(|&address| address < state.memory.len());
                targets.extend(
                    address.map(|address| (self.graph.and(this_array, this_index), address)),
                );
            }
        }
        (self.graph.size() < self.node_limit).then_some(targets)
    }

    /// Each value that a pointer can have, and when it has it.
    fn pointers(&mut self, pointer: NodeId) -> Option<Vec<(NodeId, Pointer)>> {
        let mut values = BTreeSet::new();
        self.graph.map_alternatives(pointer, |graph, node| {
            values.insert(graph.value(node)?);
            Some(FALSE)
        })?;
        let condition = |value| {
            let when = self.graph.map_alternatives(pointer, |graph, node| {
                Some((graph.value(node)? == value).into())
            });
            Some((when?, Pointer::unpack(value)))
        };
        values.into_iter().map(condition).collect()
    }
}

/// Each value below `count` that an index can have, and when it has it.
fn choices(graph: &mut Graph, index: NodeId, count: usize) -> Option<Vec<(NodeId, i64)>> {
    let interval = graph.interval(index);
    let (low, high) = (interval.low.max(0), interval.high.min(count as i64 - 1));
    let condition = |value| {
        let constant = graph.constant(value);
        (graph.equal(index, constant), value)
    };
    (high.saturating_sub(low) < CHOICE_LIMIT).then(|| (low..=high).map(condition).collect())
}
