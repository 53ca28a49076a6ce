//! Runs a program on all its inputs at once, with expressions for values.

mod loops;
mod memory;

use crate::graph::{FALSE, Graph, NodeId, TRUE};
use crate::state::{Cell, State};
use crate::texts::Pieces;
use edgebook_lang::arithmetic::{Binary, Unary};
use edgebook_lang::{Function, Op, Pointer, Program, Scalar, Slot, UNSET};
use loops::Loops;

/// How many loop turns and calls are unrolled, over all paths. No step budget is below this, so a
/// program that can be flattened never runs out of steps.
pub const UNROLL_LIMIT: u32 = 400;
/// How many nodes one program may add, how many cells it may have, and how deep it may call.
const NODE_LIMIT: usize = 6_000;
const CELL_LIMIT: usize = 4_000;
const DEPTH_LIMIT: usize = 24;

/// The counterpart of [`edgebook_lang::Invocation`].
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub function: usize,
    pub arguments: &'a [NodeId],
    pub input: &'a [(Scalar, NodeId)],
    /// Whether to work out [`Flat::path`].
    pub trace: bool,
    /// Reading one of this many first inputs drops the text so far, as a prompt.
    pub prompted: usize,
    /// Cuts each loop short after this many turns, and recursion at this depth.
    pub most_turns: Option<u32>,
}

/// How a run ends, for any input. Where it faults, only `faulted` and `path` mean anything.
#[derive(Clone, Copy, Debug)]
pub struct Flat {
    pub value: NodeId,
    /// Whether it returned without a value.
    pub no_value: NodeId,
    pub text: NodeId,
    pub faulted: NodeId,
    /// Whether it called `exit` or ran out of input.
    pub stopped: NodeId,
    /// Whether it was cut short before any fault. Nothing else then means anything.
    pub unfinished: NodeId,
    /// A positive number. Inputs that share it take the same path.
    pub path: Option<NodeId>,
}

struct Flattener<'a> {
    graph: &'a mut Graph,
    pieces: &'a mut Pieces,
    program: &'a Program,
    input: &'a [(Scalar, NodeId)],
    prompted: usize,
    most_turns: Option<u32>,
    /// The states that have left the program other than by returning.
    ended: Vec<State>,
    steps: u32,
    turns: u32,
    node_limit: usize,
}

/// `None` if the program's loops or recursion can't be unrolled within the limits.
pub fn flatten(
    graph: &mut Graph,
    pieces: &mut Pieces,
    program: &Program,
    call: Call,
) -> Option<Flat> {
    if program.statics.len() > CELL_LIMIT {
        return None;
    }
    let cell =
        |&value: &i64| if value == UNSET { Cell::UNSET } else { Cell::of(graph.constant(value)) };
    let state = State {
        turns: Vec::new(),
        memory: program
            .statics
            .iter()
            .map(cell)
            .chain(call.arguments.iter().copied().map(Cell::of))
            .collect(),
        bounds: graph.bounds(),
        result: Cell::UNSET,
        text: FALSE,
        cursor: FALSE,
        faulted: FALSE,
        stopped: FALSE,
        unfinished: FALSE,
        path: call.trace.then_some(TRUE),
    };
    let node_limit = graph.size() + NODE_LIMIT;
    let mut flattener = Flattener {
        graph,
        pieces,
        program,
        input: call.input,
        prompted: call.prompted,
        most_turns: call.most_turns,
        ended: Vec::new(),
        steps: 0,
        turns: 0,
        node_limit,
    };
    let returned = flattener.function(call.function, state, program.statics.len(), 0)?;
    let mut ended = std::mem::take(&mut flattener.ended);
    ended.extend(returned);
    let State { result, text, faulted, stopped, unfinished, path, .. } =
        flattener.join(ended, 0)?;
    let left = graph.or(stopped, unfinished);
    let running = graph.not(left);
    Some(Flat {
        value: result.value,
        no_value: graph.and(result.unset, running),
        text,
        faulted,
        stopped,
        unfinished: graph.select(faulted, FALSE, unfinished),
        path,
    })
}

impl Flattener<'_> {
    /// The state in which a function returns, if it ever does. Always going on from the earliest
    /// op lets the two sides of a fork meet again before either goes further.
    fn function(
        &mut self,
        index: usize,
        state: State,
        frame: usize,
        depth: usize,
    ) -> Option<Option<State>> {
        let function = &self.program.functions[index];
        if depth > DEPTH_LIMIT || frame + function.frame > CELL_LIMIT {
            return None;
        }
        let mut waiting = vec![(function.code.start, state)];
        let (mut returned, mut loops) = (Vec::new(), Loops::new(function, frame));
        while let Some(mut next) = waiting.iter().map(|&(next, _)| next).min() {
            let arrived = waiting
                .extract_if(.., |&mut (place, _)| place == next)
                .map(|(_, state)| state)
                .collect();
            let mut state = self.join(arrived, frame + self.live(function, next))?;
            state.memory.resize(frame + function.frame, Cell::UNSET);
            loop {
                let op = self.program.code[next];
                next += 1;
                match op {
                    Op::Jump { target } => {
                        match self.jump(&mut loops, next, target as usize, state)? {
                            Some(after) => (next, state) = (target as usize, after),
                            None => break,
                        }
                    }
                    Op::Branch { test, when, target } => {
                        let truth = self.graph.truth(state.memory[test.address(frame)].value);
                        let jumps = if when { truth } else { self.graph.not(truth) };
                        let (jumped, stayed) = self.fork(state, jumps);
                        if let Some(jumped) = jumped {
                            let jumped = self.jump(&mut loops, next, target as usize, jumped)?;
                            waiting.extend(jumped.map(|jumped| (target as usize, jumped)));
                        }
                        let Some(stayed) = stayed else { break };
                        state = stayed;
                    }
                    Op::Return { from } => {
                        state.result = state.memory[from.address(frame)];
                        break returned.push(state);
                    }
                    _ => match self.execute(op, state, frame, depth)? {
                        Some(after) => state = after,
                        None => break,
                    },
                }
                if waiting.iter().any(|&(place, _)| place <= next) {
                    break waiting.push((next, state));
                }
            }
        }
        Some(self.join(returned, frame))
    }

    /// The state after an op, unless the program ends there.
    fn execute(
        &mut self,
        op: Op,
        mut state: State,
        frame: usize,
        depth: usize,
    ) -> Option<Option<State>> {
        let at = |slot: Slot| slot.address(frame);
        let value = |slot: Slot| state.memory[at(slot)].value;
        let (to, result, faults) = match op {
            Op::Binary { op, scalar, to, left, right } => {
                let (left, right) = (value(left), value(right));
                (
                    to,
                    self.graph.binary(op, scalar, left, right),
                    self.graph.binary_faults(op, scalar, left, right),
                )
            }
            Op::Unary { op, scalar, to, from } => (
                to,
                self.graph.unary(op, scalar, value(from)),
                self.graph.unary_faults(op, scalar, value(from)),
            ),
            Op::Address { to, first, cells } => (
                to,
                self.graph.constant(Pointer { first: at(first), cells: cells as usize }.pack()),
                FALSE,
            ),
            Op::Offset { to, pointer, index, cells } => {
                let part = self.offset(value(pointer), value(index), cells as usize)?;
                (to, part, self.graph.equal(part, FALSE))
            }
            Op::Load { to, pointer, index } => {
                let cell = self.load(&state, value(pointer), value(index))?;
                (to, cell.value, cell.unset)
            }
            Op::HasInput { to } => (to, self.has_input(&state), FALSE),
            Op::Input { scalar, to } => return Some(self.read(state, scalar, at(to))),
            Op::Call { .. }
                if self.most_turns.is_some_and(|most| depth >= DEPTH_LIMIT.min(most as usize)) =>
            {
                self.cut(state);
                return Some(None);
            }
            Op::Call { function, to, arguments } => {
                self.step()?;
                let (top, count) = (
                    state.memory.len(),
                    self.program.functions[function as usize].parameters.len(),
                );
                state.memory.extend_from_within(at(arguments)..at(arguments) + count);
                let mut returned = self.function(function as usize, state, top, depth + 1)?;
                if let Some(state) = &mut returned {
                    state.memory[at(to)] = std::mem::replace(&mut state.result, Cell::UNSET);
                }
                return Some(returned);
            }
            Op::Exit { .. } | Op::Fail(_) => {
                *if matches!(op, Op::Fail(_)) { &mut state.faulted } else { &mut state.stopped } =
                    TRUE;
                self.ended.push(state);
                return Some(None);
            }
            _ => return self.update(op, &mut state, frame).map(|()| Some(state)),
        };
        state.memory[at(to)] = Cell::of(result);
        self.fault(&mut state, faults);
        (self.graph.size() < self.node_limit).then_some(Some(state))
    }

    /// The ops that compute no value.
    fn update(&mut self, op: Op, state: &mut State, frame: usize) -> Option<()> {
        let at = |slot: Slot| slot.address(frame);
        let cell = |slot: Slot| state.memory[at(slot)];
        match op {
            Op::Copy { to, from } => state.memory[at(to)] = cell(from),
            Op::Check { slot, .. } => {
                let unset = std::mem::replace(&mut state.memory[at(slot)].unset, FALSE);
                self.fault(state, unset);
            }
            Op::Clear { first, cells, zero } => {
                state.memory[at(first)..][..cells as usize].fill(if zero {
                    Cell::of(FALSE)
                } else {
                    Cell::UNSET
                });
            }
            Op::Store { pointer, index, from } => {
                let (pointer, index, from) = (cell(pointer).value, cell(index).value, cell(from));
                self.store(state, pointer, index, from)?;
            }
            Op::Print { piece, from } => {
                let (piece, value) = (&self.program.pieces[piece as usize], cell(from).value);
                let value =
                    if matches!(piece, edgebook_lang::Piece::Text(_)) { FALSE } else { value };
                state.text = self.graph.append(state.text, self.pieces.intern(piece), value);
            }
            Op::PrintString { piece, pointer } => {
                let pointer = cell(pointer).value;
                self.print_string(state, &self.program.pieces[piece as usize], pointer)?;
            }
            _ => {}
        }
        Some(())
    }

    fn has_input(&mut self, state: &State) -> NodeId {
        let count = self.graph.constant(self.input.len() as i64);
        self.graph.unequal(state.cursor, count)
    }

    fn read(&mut self, state: State, scalar: Scalar, to: usize) -> Option<State> {
        let more = self.has_input(&state);
        let (reading, starved) = self.fork(state, more);
        self.ended.extend(starved.map(|state| State { stopped: TRUE, ..state }));
        let mut state = reading?;
        let (mut value, mut faults) = (FALSE, FALSE);
        for (position, &(given, input)) in (0..).zip(self.input) {
            let position = self.graph.constant(position);
            let here = self.graph.equal(state.cursor, position);
            if here != FALSE {
                let converted = self.graph.unary(Unary::Convert(scalar), given, input);
                let fails = self.graph.unary_faults(Unary::Convert(scalar), given, input);
                (value, faults) = (
                    self.graph.select(here, converted, value),
                    self.graph.select(here, fails, faults),
                );
            }
        }
        state.memory[to] = Cell::of(value);
        let prompted = self.graph.constant(self.prompted as i64);
        let is_prompt = self.graph.binary(Binary::Less, Scalar::Long, state.cursor, prompted);
        state.text = self.graph.select(is_prompt, FALSE, state.text);
        state.cursor = self.graph.push_digit(state.cursor, 1, TRUE)?;
        self.fault(&mut state, faults);
        Some(state)
    }

    /// The states in which `condition` is true and false, where that can be.
    fn fork(&mut self, mut state: State, condition: NodeId) -> (Option<State>, Option<State>) {
        let opposite = self.graph.not(condition);
        if !state.allows(self.graph, opposite) || !state.allows(self.graph, condition) {
            let holds = state.allows(self.graph, condition);
            return if holds { (Some(state), None) } else { (None, Some(state)) };
        }
        let mut other = state.clone();
        for (state, condition, bit) in
            [(&mut state, condition, TRUE), (&mut other, opposite, FALSE)]
        {
            self.turns += 1;
            state.turn(self.graph, condition, self.turns);
            state.path = state.path.and_then(|path| self.graph.push_digit(path, 2, bit));
        }
        (Some(state), Some(other))
    }

    /// The run goes on after a fault, since nothing that it computes later is looked at.
    fn fault(&mut self, state: &mut State, condition: NodeId) {
        if condition != FALSE {
            state.faulted = self.graph.or(state.faulted, condition);
            state.path = state.path.and_then(|path| self.graph.push_digit(path, 2, condition));
        }
    }

    /// Joins the latest first, which nests the selections as the source does.
    fn join(&mut self, states: Vec<State>, cells: usize) -> Option<State> {
        let trimmed = states.into_iter().rev().map(|mut state| {
            state.memory.resize(cells, Cell::UNSET);
            state
        });
        trimmed.reduce(|later, earlier| {
            self.turns += 1;
            earlier.join(later, self.graph, self.turns)
        })
    }

    /// How many of a frame's cells may still be read at a place.
    fn live(&self, function: &Function, place: usize) -> usize {
        function.parameters.len().max(self.program.live[place] as usize)
    }

    fn step(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps <= UNROLL_LIMIT && self.graph.size() < self.node_limit).then_some(())
    }
}
