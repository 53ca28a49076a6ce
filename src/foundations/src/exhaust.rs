//! How long it takes to try every input, as domains grow.

use edgebook_charts::{Axis, BarSeries, Bars, number};
use edgebook_panel::{Block, CellError, CellKind, Context, Input, Panel, Table, TableRow};
use serde::Deserialize;

const RATES: [(&str, f64); 5] = [
    ("One a minute, by hand", 1.0 / 60.0),
    ("A thousand a second", 1e3),
    ("A million a second", 1e6),
    ("A billion a second", 1e9),
    ("A billion a second on each of a million machines", 1e15),
];
const USUAL_RATE: usize = 3;
const YEAR: f64 = 365.25 * 86_400.0;
const UNITS: [(&str, f64); 5] =
    [("years", YEAR), ("days", 86_400.0), ("hours", 3_600.0), ("minutes", 60.0), ("seconds", 1.0)];
const MAGNITUDES: [(&str, f64); 3] = [("trillion", 1e12), ("billion", 1e9), ("million", 1e6)];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const MOST_INPUTS: u32 = 8;
const MOST_BITS: u32 = 64;

pub const KIND: CellKind = CellKind {
    name: "exhaust",
    summary: "The time that it takes to try every input",
    template: r#"domains = [{ name = "Two bytes", values = [256, 256] }]"#,
    run,
    command: None,
    solve: None,
    secrets: &[],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    domains: Vec<Domain>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Domain {
    name: String,
    /// How many values each input has.
    values: Vec<f64>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let (settings, work): (Settings, _) = (context.settings()?, context.work());
    let rate = RATES
        .iter()
        .find(|(name, _)| Some(*name) == work.text("rate"))
        .unwrap_or(&RATES[USUAL_RATE]);
    let inputs = work.parsed("inputs").unwrap_or(2).clamp(1, MOST_INPUTS);
    let bits = work.parsed("bits").unwrap_or(16).clamp(1, MOST_BITS);
    let mut sizes: Vec<(String, f64)> = settings
        .domains
        .into_iter()
        .map(|domain| (domain.name, domain.values.iter().product()))
        .collect();
    if sizes.iter().any(|(_, size)| !(1.0..f64::MAX).contains(size)) {
        return Err(CellError(
            "each of `values` must be 1 or more, and their product below 1e308".to_owned(),
        ));
    }
    sizes.push((format!("Yours: {inputs} × {bits} bits"), libm::exp2(f64::from(inputs * bits))));

    let slider = |field, label, value: u32, max: u32| {
        Block::control(
            field,
            label,
            value.to_string(),
            Input::Slider { min: 1.0, max: max.into(), step: 1.0 },
        )
    };
    let rates = Input::Select(RATES.map(|(name, _)| name.to_owned()).to_vec());
    let rows = sizes.iter().map(|(name, size)| {
        TableRow::plain([name.clone(), roughly(*size), duration(size / rate.1)])
    });
    let bars = Bars {
        title: "Time to try every input".to_owned(),
        category_label: "Domain".to_owned(),
        categories: sizes.iter().map(|(name, _)| name.clone()).collect(),
        axis: Axis::new("Seconds, on a logarithmic scale").log(),
        series: vec![BarSeries::new(
            "Seconds",
            sizes.iter().map(|(_, size)| rounded(size / rate.1)),
        )],
        highlight: Some(sizes.len() - 1),
        ..Bars::default()
    };
    Ok(Panel::new(vec![
        Block::Toolbar(vec![
            slider("inputs", "Inputs", inputs, MOST_INPUTS),
            slider("bits", "Bits in each", bits, MOST_BITS),
            Block::control("rate", "Tests run", RATES[USUAL_RATE].0, rates),
        ]),
        Block::Table(Table::new("Trying every input", ["Domain", "Size", "Time"], rows)),
        Block::Figure(bars.figure()),
    ]))
}

fn duration(seconds: f64) -> String {
    match UNITS.iter().find(|(_, length)| seconds >= 2.0 * length) {
        Some((unit, length)) => format!("{} {unit}", roughly(seconds / length)),
        None => "under 2 seconds".to_owned(),
    }
}

/// "4.3", "585", "4.3 billion" or "1.8 × 10¹⁹".
fn roughly(value: f64) -> String {
    if value >= 1e15 {
        let text = format!("{value:.1e}");
        let (digits, power) = text.split_once('e').unwrap_or_default();
        let power: String =
            power.bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]).collect();
        return format!("{digits} × 10{power}");
    }
    match MAGNITUDES.iter().find(|(_, size)| value >= *size) {
        Some((word, size)) => format!("{} {word}", roughly(value / size)),
        None if value >= 100.0 => number(value.round()),
        None => number(rounded(value)),
    }
}

/// To two significant digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
