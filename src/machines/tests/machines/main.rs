//! The machine engine against textbook values and against brute force.

mod brute_force;
mod completeness;
mod formats;
mod languages;
mod statecharts;
mod textbook;

use edgebook_machines::generate::{Method, generate};
use edgebook_machines::suite::Test;
use edgebook_machines::{Builder, Kind, Machine, Word};
use fastrand::Rng;

fn read(source: &str) -> Machine {
    edgebook_machines::formats::read(source).unwrap().machine
}

fn refusal(source: &str) -> String {
    edgebook_machines::formats::read(source).unwrap_err().to_string()
}

/// A machine of the built-in course.
fn course(name: &str) -> Machine {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../exercises/machines");
    read(&std::fs::read_to_string(format!("{folder}/{name}.machine")).unwrap())
}

fn suite(machine: &Machine, method: &str, extra_states: usize) -> Vec<Test> {
    generate(machine, Method::named(method).unwrap(), extra_states).unwrap().tests
}

fn below(random: &mut Rng, bound: usize) -> usize {
    random.u32(..bound as u32) as usize
}

/// Each cell has a transition with the chance `filled` in 10. Most outputs are 0, so that states
/// are hard to tell apart.
fn random_machine(
    random: &mut Rng,
    kind: Kind,
    states: usize,
    inputs: usize,
    filled: u8,
) -> Machine {
    let mut builder = Builder::new(kind);
    let outputs = if kind == Kind::Acceptor { ["reject", "accept"] } else { ["0", "1"] };
    for output in outputs {
        builder.output(output).unwrap();
    }
    let output = |random: &mut Rng| outputs[usize::from(random.u8(..3) == 0)];
    for state in 0..states {
        builder.state(&format!("s{state}")).unwrap();
        builder.state_output(state, output(random)).unwrap();
    }
    for input in &["a", "b", "c", "d"][..inputs] {
        builder.input(input).unwrap();
        for from in 0..states {
            if random.u8(..10) < filled {
                builder.transition(from, input, output(random), below(random, states)).unwrap();
            }
        }
    }
    builder.finish(0).unwrap()
}

/// Every word of at most `length` inputs, shortest first.
fn words(inputs: usize, length: usize) -> Vec<Word> {
    let spell = |length: usize, code: usize| -> Word {
        (0..length as u32).rev().map(|place| code / inputs.pow(place) % inputs).collect()
    };
    (0..=length).flat_map(|n| (0..inputs.pow(n as u32)).map(move |code| spell(n, code))).collect()
}

/// Runs a deterministic machine without the engine. A refusal is `None`.
fn answers(machine: &Machine, mut state: usize, word: &[usize]) -> Vec<Option<usize>> {
    let step = |&input: &usize| {
        let transition =
            machine.transitions.iter().find(|t| (t.from, t.input) == (state, input))?;
        state = transition.to;
        Some(transition.output)
    };
    word.iter().map(step).collect()
}

/// Damages `sample` in many seeded ways, and hands each result to `attempt`.
fn fuzz(sample: &str, attempt: impl Fn(&str)) {
    let mut random = Rng::with_seed(sample.len() as u64);
    let odd: Vec<char> = "{}[]()<>\"\\/:,;|-#.=*+?0 9\né→ε".chars().collect();
    for _ in 0..1500 {
        let mut letters: Vec<char> = sample.chars().collect();
        for _ in 0..random.u8(1..5) {
            let at = below(&mut random, letters.len());
            match random.u8(..4) {
                0 => letters[at] = odd[below(&mut random, odd.len())],
                1 => letters.insert(at, odd[below(&mut random, odd.len())]),
                2 => drop(letters.drain(at.max(1)..(at + 6).min(letters.len()))),
                _ => letters.insert(at, letters[below(&mut random, letters.len())]),
            }
        }
        attempt(&letters.into_iter().collect::<String>());
    }
}
