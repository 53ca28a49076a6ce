//! Sizes and times of the complete methods with one extra state.
//!
//! `cargo run --release -p edgebook-machines --example machines-benchmark -- [MODEL.dot...]` prints a row
//! for each file, and for three seeded random machines.

use edgebook_machines::generate::{Method, generate};
use edgebook_machines::{Builder, Kind, Machine, Result, formats};
use std::path::Path;
use std::time::Instant;

/// The input symbols of AALpy 2.0.0's Wp method with one extra state, without duplicates and
/// prefixes, on models from its repository.
const AALPY: [(&str, usize); 3] = [
    ("TCP_Linux_Client", 21_515),
    ("mosquitto__two_client_will_retain", 23_480),
    ("tcp_server_ubuntu_trans", 348_458),
];

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    println!("| Model | States | Inputs | W | Wp | `complete` | Of Wp | Of AALpy's Wp | Seconds |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for path in std::env::args().skip(1) {
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
        measure(&name, &formats::read(&std::fs::read_to_string(&path)?)?.machine)?;
    }
    for (states, inputs, outputs) in [(10, 3, 2), (40, 5, 3), (150, 8, 2)] {
        measure(&format!("random, {outputs} outputs"), &random(states, inputs, outputs)?)?;
    }
    Ok(())
}

fn measure(name: &str, machine: &Machine) -> Result<()> {
    let w = generate(machine, Method::W, 1)?.symbols();
    let wp = generate(machine, Method::Wp, 1)?.symbols();
    let began = Instant::now();
    let complete = generate(machine, Method::Complete, 1)?.symbols();
    let seconds = began.elapsed().as_secs_f64();
    let share = |of: usize| format!("{:.2}", complete as f64 / of as f64);
    let peer = AALPY.iter().find(|peer| peer.0 == name).map_or(String::new(), |peer| share(peer.1));
    let (states, inputs) = (machine.states.len(), machine.inputs.len());
    println!(
        "| {name} | {states} | {inputs} | {w} | {wp} | {complete} | {} | {peer} | {seconds:.2} |",
        share(wp)
    );
    Ok(())
}

/// The first input leads round all the states, so each is reachable.
fn random(states: u32, inputs: u32, outputs: u32) -> Result<Machine> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut builder = Builder::new(Kind::Mealy);
    for state in 0..states {
        for input in 0..inputs {
            let target = if input == 0 { (state + 1) % states } else { random.u32(..states) };
            let (from, to) =
                (builder.state(&state.to_string())?, builder.state(&target.to_string())?);
            builder.transition(from, &input.to_string(), &random.u32(..outputs).to_string(), to)?;
        }
    }
    builder.finish(0)
}
