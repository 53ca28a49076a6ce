//! Prints the size of each benchmark model's covering array beside PICT's, and the time taken.
//! Arguments are further models: PICT files, or shapes such as `4^3,2^10@3`.

use edgebook_covering::{Design, Model};
use std::time::Instant;

/// Shapes, with the rows of PICT (commit c3dad2b, default options).
const MODELS: [(&str, usize); 9] = [
    ("3^4@2", 12),
    ("3^13@2", 19),
    ("4^15,3^17,2^29@2", 38),
    ("4^1,3^39,2^35@2", 28),
    ("2^100@2", 16),
    ("10^20@2", 213),
    ("3^6@3", 47),
    ("4^6@3", 111),
    ("5^7@3", 242),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let given: Vec<_> = std::env::args().skip(1).map(|name| (name, None)).collect();
    let standard = MODELS.map(|(name, rows)| (name.to_owned(), Some(rows))).to_vec();
    println!("| Model | First array | after | Final array | after | Share of PICT's rows |");
    println!("|---|---|---|---|---|---|");
    for (name, pict) in if given.is_empty() { standard } else { given } {
        let (source, strength) = name.split_once('@').unwrap_or((&name, "2"));
        let model = if source.contains('^') {
            let mut sizes = Vec::new();
            for (values, count) in source.split(',').filter_map(|part| part.split_once('^')) {
                sizes.extend(vec![values.parse::<usize>()?; count.parse()?]);
            }
            Model::of_sizes(&sizes)
        } else {
            Model::parse(&std::fs::read_to_string(source)?)?
        };
        let start = Instant::now();
        let design = Design::new(model, strength.parse()?)?;
        let mut first = None;
        let rows = design.covering_array(&mut |rows| {
            first.get_or_insert((rows.len(), start.elapsed().as_millis()));
        })?;
        let time = start.elapsed().as_millis();
        assert_eq!(design.score(&design.model.spell(&rows)).covered, design.feasible());
        let ((first, early), rows) = (first.unwrap_or_default(), rows.len());
        let share = pict.map_or(String::new(), |pict| format!("{:.2}", rows as f64 / pict as f64));
        println!("| {name} | {first} | {early} ms | {rows} | {time} ms | {share} |");
    }
    Ok(())
}
