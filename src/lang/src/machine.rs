//! Runs a program on one input.

use crate::arithmetic::{Fault, Unary};
use crate::{Op, PointId, Pointer, Program, Scalar, Slot, Span, UNSET};

/// How many loop turns and calls a run may make before it counts as endless.
pub const STEP_LIMIT: u32 = 200_000;
/// How deep calls may nest.
pub const DEPTH_LIMIT: usize = 5_000;
/// How many cells a run may use, in all its frames.
const MEMORY_LIMIT: usize = 1 << 20;
/// How many bytes a run may print.
const OUTPUT_LIMIT: usize = 1 << 18;

/// Memory that is reused from run to run, and what the last run left.
#[derive(Default)]
pub struct Machine {
    /// What the last run printed.
    pub output: Vec<u8>,
    /// For each input that it read, how much had been printed by then.
    pub prompts: Vec<usize>,
    /// How many loop turns and calls the last run made.
    pub steps: u32,
    /// Where the last run stopped.
    pub place: Span,
    memory: Vec<i64>,
    callers: Vec<Caller>,
    /// An earlier state of this run. Meeting it again proves that a loop never ends.
    seen: (usize, usize, usize, Vec<i64>),
}

/// What to run.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub function: usize,
    /// One for each parameter, already of its type.
    pub arguments: &'a [i64],
    /// What `scanf` reads: each value is on a line of its own.
    pub input: &'a [(Scalar, i64)],
    pub step_limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With [`UNSET`] if no value was returned.
    Returned(i64),
    Exited(i64),
    /// The program asked for more input than there is.
    EndOfInput,
    Fault(Fault),
}

/// Told of each point that a run passes. `()` ignores them, and a `Vec` collects them.
pub trait Observer {
    /// A slot's value is `memory[slot.address(frame)]`.
    fn pass(&mut self, point: PointId, memory: &[i64], frame: usize);
}

struct Caller {
    resume: usize,
    frame: usize,
    result: Slot,
}

impl Machine {
    pub fn run(
        &mut self,
        program: &Program,
        invocation: Invocation,
        observer: &mut impl Observer,
    ) -> Ending {
        let function = &program.functions[invocation.function];
        self.output.clear();
        self.callers.clear();
        self.seen.0 = usize::MAX;
        self.prompts.clear();
        self.steps = 0;
        self.memory.clear();
        self.memory.extend_from_slice(&program.statics);
        self.memory.extend_from_slice(invocation.arguments);
        self.memory.resize(program.statics.len() + function.frame, UNSET);
        let mut next = function.code.start;
        let ending = self.execute(program, invocation, observer, &mut next);
        // A fault in library code is placed at the user's call.
        let calls = self.callers.iter().rev().map(|caller| caller.resume);
        let mut places = [next].into_iter().chain(calls).map(|next| program.spans[next - 1]);
        self.place = places.find(|span| span.end > 0).unwrap_or_default();
        ending.unwrap_or_else(Ending::Fault)
    }

    #[inline(always)]
    fn execute(
        &mut self,
        program: &Program,
        Invocation { mut input, step_limit, .. }: Invocation,
        observer: &mut impl Observer,
        next: &mut usize,
    ) -> Result<Ending, Fault> {
        let mut frame = program.statics.len();
        loop {
            let op = &program.code[*next];
            *next += 1;
            let memory = self.memory.as_mut_slice();
            let at = move |slot: Slot| slot.address(frame);
            match *op {
                Op::Copy { to, from } => memory[at(to)] = memory[at(from)],
                Op::Binary { op, scalar, to, left, right } => {
                    memory[at(to)] = op.apply(scalar, memory[at(left)], memory[at(right)])?;
                }
                Op::Unary { op, scalar, to, from } => {
                    memory[at(to)] = op.apply(scalar, memory[at(from)])?;
                }
                Op::Check { slot, fault } if memory[at(slot)] == UNSET => return Err(fault),
                Op::Check { .. } => {}
                Op::Clear { first, cells, zero } => {
                    memory[at(first)..][..cells as usize].fill(if zero { 0 } else { UNSET });
                }
                Op::Address { to, first, cells } => {
                    memory[at(to)] = Pointer { first: at(first), cells: cells as usize }.pack();
                }
                Op::Offset { to, pointer, index, cells } => {
                    let whole = Pointer::unpack(memory[at(pointer)]);
                    let part = whole.offset(memory[at(index)], cells as usize);
                    memory[at(to)] = part.ok_or(Fault::BadIndex)?.pack();
                }
                Op::Load { to, pointer, index } => {
                    match *element(memory, at(pointer), at(index))? {
                        UNSET => return Err(Fault::Uninitialised),
                        value => memory[at(to)] = value,
                    }
                }
                Op::Store { pointer, index, from } => {
                    *element(memory, at(pointer), at(index))? = memory[at(from)];
                }
                Op::Branch { test, when, .. } if (memory[at(test)] != 0) != when => {}
                Op::Jump { target } | Op::Branch { target, .. } => {
                    if (target as usize) < *next {
                        self.step(step_limit)?;
                        self.watch_for_repeat(*next, input.len())?;
                    }
                    *next = target as usize;
                }
                Op::Call { function, to, arguments } => {
                    let callee = &program.functions[function as usize];
                    let top = memory.len();
                    if self.callers.len() >= DEPTH_LIMIT || top + callee.frame > MEMORY_LIMIT {
                        return Err(Fault::DeepRecursion);
                    }
                    self.step(step_limit)?;
                    self.callers.push(Caller { resume: *next, frame, result: to });
                    let first = at(arguments);
                    self.memory.extend_from_within(first..first + callee.parameters.len());
                    self.memory.resize(top + callee.frame, UNSET);
                    (frame, *next) = (top, callee.code.start);
                }
                Op::Return { from } => {
                    let value = memory[at(from)];
                    let Some(caller) = self.callers.pop() else {
                        return Ok(Ending::Returned(value));
                    };
                    memory[caller.result.address(caller.frame)] = value;
                    if self.callers.len() < self.seen.1 {
                        self.seen.0 = usize::MAX;
                    }
                    self.memory.truncate(frame);
                    (frame, *next) = (caller.frame, caller.resume);
                }
                Op::Exit { status } => return Ok(Ending::Exited(memory[at(status)])),
                Op::Fail(fault) => return Err(fault),
                Op::Print { .. } | Op::PrintString { .. } if self.output.len() > OUTPUT_LIMIT => {
                    return Err(Fault::TooMuchOutput);
                }
                Op::Print { piece, from } => {
                    program.pieces[piece as usize].print(memory[at(from)], &mut self.output);
                }
                Op::PrintString { piece, pointer } => {
                    let text = Pointer::unpack(memory[at(pointer)]).string(memory)?;
                    program.pieces[piece as usize].print_string(&text, &mut self.output);
                }
                Op::HasInput { to } => memory[at(to)] = (!input.is_empty()).into(),
                Op::Input { scalar, to } => {
                    let Some(&(given, value)) = input.split_off_first() else {
                        return Ok(Ending::EndOfInput);
                    };
                    self.prompts.push(self.output.len());
                    memory[at(to)] = Unary::Convert(scalar).apply(given, value)?;
                }
                Op::Mark(point) => observer.pass(point, memory, frame),
            }
        }
    }

    #[inline]
    fn step(&mut self, limit: u32) -> Result<(), Fault> {
        self.steps += 1;
        if self.steps > limit { Err(Fault::EndlessLoop) } else { Ok(()) }
    }

    /// Remembers the state now and then, and compares the next few turns with it.
    #[inline]
    fn watch_for_repeat(&mut self, next: usize, unread: usize) -> Result<(), Fault> {
        let (place, depth, input, memory) = &mut self.seen;
        let now = (next, self.callers.len(), unread);
        match self.steps % 256 {
            32 => {
                (*place, *depth, *input) = now;
                memory.clone_from(&self.memory);
            }
            33..=36 if (*place, *depth, *input) == now && *memory == self.memory => {
                return Err(Fault::EndlessLoop);
            }
            _ => {}
        }
        Ok(())
    }
}

#[inline]
fn element(memory: &mut [i64], pointer: usize, index: usize) -> Result<&mut i64, Fault> {
    let address = Pointer::unpack(memory[pointer]).element(memory[index]);
    address.and_then(|address| memory.get_mut(address)).ok_or(Fault::BadIndex)
}

impl Observer for () {
    #[inline]
    fn pass(&mut self, _: PointId, _: &[i64], _: usize) {}
}

impl Observer for Vec<PointId> {
    #[inline]
    fn pass(&mut self, point: PointId, _: &[i64], _: usize) {
        self.push(point);
    }
}
