//! Covering arrays, checked by brute force.

mod arrays;
mod cells;
mod pict;

use edgebook_covering::{Design, Model};

const TELEPHONE: &str = "Call: Local, Long distance, International\nBilling: Caller, Collect, 800\n\
                         Access: Loop, ISDN, PBX\nStatus: Available, Busy, Blocked";

fn design(source: &str, strength: usize) -> Design {
    Design::new(Model::parse(source).unwrap(), strength).unwrap()
}

fn array(design: &Design) -> Vec<Vec<usize>> {
    design.covering_array(&mut |_| {}).unwrap()
}

fn every_row(model: &Model) -> Vec<Vec<usize>> {
    model.parameters.iter().fold(vec![vec![]], |rows, parameter| {
        let extend =
            |row: Vec<usize>| (0..parameter.values.len()).map(move |v| [&row[..], &[v]].concat());
        rows.into_iter().flat_map(extend).collect()
    })
}
