//! Cuts short the loops that don't unroll, and recognises inputs on which one never ends.

use super::Flattener;
use crate::graph::{FALSE, NodeId, TRUE};
use crate::state::State;
use edgebook_lang::{Function, Op, Slot};
use std::collections::BTreeSet;
use std::ops::Range;

/// The loops that are turning in one call of a function.
pub struct Loops<'a> {
    function: &'a Function,
    frame: usize,
    turning: Vec<Loop>,
}

struct Loop {
    head: usize,
    turns: u32,
    /// The state two turns before it is cut short, which catches a loop that alternates too.
    earlier: Option<State>,
}

impl<'a> Loops<'a> {
    pub fn new(function: &'a Function, frame: usize) -> Self {
        Self { function, frame, turning: Vec::new() }
    }
}

impl Flattener<'_> {
    /// Takes the jump that ends just before `from`. The state goes on, unless it is cut short.
    pub(super) fn jump(
        &mut self,
        loops: &mut Loops,
        from: usize,
        target: usize,
        mut state: State,
    ) -> Option<Option<State>> {
        if target >= from {
            return Some(Some(state));
        }
        self.step()?;
        let Some(most) = self.most_turns else { return Some(Some(state)) };
        loops.turning.retain(|other| other.head <= target);
        let known = loops.turning.pop_if(|last| last.head == target);
        let mut own = known.unwrap_or(Loop { head: target, turns: 0, earlier: None });
        own.turns += 1;
        let going_on = if own.turns < most {
            own.earlier = own.earlier.or_else(|| (own.turns + 2 == most).then(|| state.clone()));
            Some(state)
        } else {
            let before = own.earlier.take();
            let repeats =
                before.and_then(|before| self.repeats(loops, target..from, &before, &state));
            self.fault(&mut state, repeats.unwrap_or(FALSE));
            self.cut(state);
            None
        };
        loops.turning.push(own);
        Some(going_on)
    }

    pub(super) fn cut(&mut self, state: State) {
        self.ended.push(State { unfinished: TRUE, ..state });
    }

    /// Whether some turns changed nothing that steers the loop. They then come round for
    /// ever, so the run can only end in a fault.
    fn repeats(
        &mut self,
        loops: &Loops,
        body: Range<usize>,
        before: &State,
        after: &State,
    ) -> Option<NodeId> {
        let jumps_back = |place: usize| match self.program.code[place] {
            Op::Jump { target } | Op::Branch { target, .. } if target as usize <= place => {
                Some((place, target as usize))
            }
            _ => None,
        };
        let into_body =
            |(place, target): &(usize, usize)| body.contains(target) && place + 1 != body.end;
        let others: Vec<_> =
            loops.function.code.clone().filter_map(jumps_back).filter(into_body).collect();
        // With another way back in, the two states needn't be of one run.
        others
            .iter()
            .all(|&(place, target)| body.contains(&place) && target > body.start)
            .then_some(())?;
        let live = loops.frame + self.live(loops.function, body.start);
        let steering = others.is_empty().then(|| self.steering(loops, body)).flatten();
        let mut changed = self.graph.unequal(before.cursor, after.cursor);
        for cell in
            (0..live).filter(|cell| steering.as_ref().is_none_or(|cells| cells.contains(cell)))
        {
            let (before, after) = (before.memory[cell], after.memory[cell]);
            for (one, other) in [(before.value, after.value), (before.unset, after.unset)] {
                let differs = self.graph.unequal(one, other);
                changed = self.graph.or(changed, differs);
            }
        }
        Some(self.graph.not(changed))
    }

    /// The cells that an innermost loop's branches depend on, unless pointers or calls hide that.
    fn steering(&self, loops: &Loops, body: Range<usize>) -> Option<BTreeSet<usize>> {
        let at = |slot: Slot| slot.address(loops.frame);
        let mut cells = BTreeSet::new();
        loop {
            let known = cells.clone();
            for place in body.clone().rev() {
                match self.program.code[place] {
                    Op::Branch { test, .. } => cells.extend([at(test)]),
                    Op::Copy { to, from } | Op::Unary { to, from, .. }
                        if cells.contains(&at(to)) =>
                    {
                        cells.extend([at(from)])
                    }
                    Op::Binary { to, left, right, .. } if cells.contains(&at(to)) => {
                        cells.extend([at(left), at(right)])
                    }
                    Op::Address { .. }
                    | Op::Offset { .. }
                    | Op::Load { .. }
                    | Op::Store { .. }
                    | Op::Call { .. } => return None,
                    _ => {}
                }
                // A temporary's slot is used again for other values.
                cells.split_off(&(loops.frame + self.live(loops.function, place)));
            }
            if cells == known {
                return Some(cells);
            }
        }
    }
}
