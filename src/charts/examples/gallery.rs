//! Prints a page with one chart of each kind, light and dark, and their times to standard error.

use edgebook_charts::*;
use edgebook_panel::{Figure, Tone};
use std::time::Instant;

fn main() {
    println!("<!doctype html><meta charset=utf-8><style>{THEME_CSS}");
    println!("body{{font-family:sans-serif;columns:360px}} div{{break-inside:avoid}}</style>");
    let mut shown = 0;
    let mut show = |draw: &dyn Fn() -> Figure| {
        let time = |_| {
            let start = Instant::now();
            std::hint::black_box(draw());
            start.elapsed()
        };
        let (figure, best) = (draw(), (0..20).map(time).min().unwrap_or_default());
        eprintln!("| {} | {best:.0?} | {} bytes |", figure.title, figure.svg.len());
        println!("<div style='color-scheme:{}'>{}</div>", ["light", "dark"][shown % 2], figure.svg);
        shown += 1;
    };
    let (bars, lines, scatter) = (bars(), lines(), scatter());
    show(&|| bars.figure());
    show(&|| lines.figure());
    show(&|| scatter.figure());
    for space in [space(49), space(10_000)] {
        show(&|| space.figure());
    }
    for matrix in [matrix(8, 20), matrix(343, 150)] {
        show(&|| matrix.figure());
    }
    for graph in [flow_graph(), machine(4, 2), machine(7, 2), machine(57, 12)] {
        show(&|| graph.figure());
    }
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| (*name).to_owned()).collect()
}

fn bars() -> Bars {
    Bars {
        title: "What each technique finds".into(),
        categories: names(&["Boundary values", "Decision table", "Your suite"]),
        axis: Axis::percent("Share found"),
        series: vec![
            BarSeries::new("Mutants", [61.5, 88.0, 100.0]),
            BarSeries::new("Seeded faults", [25.0, 75.0, 0.0]),
        ],
        highlight: Some(2),
        ..Bars::default()
    }
}

fn lines() -> Lines {
    let curve =
        |rate: f64| (1..1000).map(move |n| (n as f64, 100.0 * n as f64 / (n as f64 + rate)));
    let band = curve(40.0).map(|(x, y)| (x, y * 0.8, y * 1.1)).collect();
    let steps = [(1.0, 10.0), (3.0, 40.0), (9.0, 70.0), (13.0, 85.0)];
    Lines {
        title: "Saturation".into(),
        x: Axis::new("Tests").log(),
        y: Axis::percent("Mutants killed"),
        lines: vec![
            Line { band, ..Line::new("Random", curve(40.0)) },
            Line::new("Your suite", steps).styled(LineStyle::Steps),
            Line::new("Predicted", curve(90.0)).styled(LineStyle::Dashed),
        ],
    }
}

fn scatter() -> Scatter {
    let mut dots = vec![Dot::new("bva", 13.0, 60.0), Dot::new("robust", 19.0, 62.0)];
    dots.extend([Dot::new("weak-robust", 13.0, 60.0), Dot::new("worst-case", 125.0, 81.0)]);
    dots.push(Dot { highlight: true, ..Dot::new("Your suite", 15.0, 64.0) });
    let (x, y) = (Axis::new("Tests"), Axis::percent("Faults found"));
    Scatter { title: "Effort against faults".into(), x, y, dots }
}

fn space(count: usize) -> InputSpace {
    let mut random = fastrand::Rng::with_seed(1);
    let region = |a: i32, b: i32| match () {
        () if a + b <= 100 || (a - b).abs() >= 100 => 0,
        () if a == b || a == 100 || b == 100 => 1,
        () => 2,
    };
    let cells = (0..40_000).map(|cell| region(cell % 200 + 1, cell / 200 + 1)).collect();
    let point = |index| {
        let tone = if index % 17 == 3 { Tone::Bad } else { Tone::Plain };
        TestPoint { x: random.u8(1..=200).into(), y: random.u8(1..=200).into(), tone, index }
    };
    let points = vec![(1.0, 99.0), (99.0, 1.0)];
    InputSpace {
        title: format!("{count} tests where c = 100"),
        x: Axis::new("a").range(0.5, 200.5),
        y: Axis::new("b").range(0.5, 200.5),
        regions: Regions { names: names(&["Flat", "Isosceles", "Scalene"]), columns: 200, cells },
        borders: vec![Border { name: "a + b = c".into(), points, ..Border::default() }],
        points: (0..count).map(point).collect(),
        point_names: vec![(Tone::Plain, "right".into()), (Tone::Bad, "wrong".into())],
        highlight: Some((100.0, 100.0, "Selected".into())),
        click_field: None,
    }
}

fn matrix(rows: usize, columns: usize) -> Matrix {
    let cell = |index: usize| (index / columns / 4 * (index % columns / 2) % 7 / 3) as u8;
    let levels = [("missed", Tone::Plain), ("reached", Tone::Warning), ("killed", Tone::Good)];
    Matrix {
        title: format!("{rows} tests against {columns} mutants"),
        row_label: "Test".into(),
        column_label: "Mutant".into(),
        rows: (1..=rows).map(|row| row.to_string()).collect(),
        columns: (1..=columns).map(|column| format!("m{column}")).collect(),
        levels: levels.map(|(name, tone)| Level::new(name, tone)).into(),
        cells: (0..rows * columns).map(cell).collect(),
        highlight_row: Some(5),
        ..Matrix::default()
    }
}

fn flow_graph() -> Graph {
    let labels = ["entry", "n = 0\ni = 1", "i < count", "a[i] > 0", "n++", "a[i] < -9", "i++"];
    let shape = |label: &str| if label.contains(['<', '>']) { Shape::Decision } else { Shape::Box };
    let mut nodes: Vec<_> = labels.iter().map(|label| Node::new(*label, shape(label))).collect();
    nodes.extend([Node::new("return n", Shape::Box), Node::new("exit", Shape::DoubleRound)]);
    let plain = [(0, 1), (1, 2), (4, 6), (6, 2), (7, 8)].map(|(a, b)| Edge::new(a, b, ""));
    let decisions = [(2, 3, 7), (3, 4, 5), (5, 8, 6)];
    let branches = decisions.map(|(at, yes, no)| [Edge::new(at, yes, "T"), Edge::new(at, no, "F")]);
    let mut edges: Vec<_> = plain.into_iter().chain(branches.into_iter().flatten()).collect();
    (nodes[4].tone, nodes[5].tone, edges[7].tone, edges[8].tone) =
        (Tone::Good, Tone::Bad, Tone::Good, Tone::Bad);
    let legend = vec![(Tone::Good, "covered".into()), (Tone::Bad, "missed".into())];
    Graph { title: "A flow graph".into(), nodes, edges, legend, ..Graph::default() }
}

fn machine(states: u8, inputs: u8) -> Graph {
    let mut random = fastrand::Rng::with_seed(3);
    let mut edges = Vec::new();
    for (from, input) in (0..states).flat_map(|from| (0..inputs).map(move |input| (from, input))) {
        let to = if input > 3 { from } else { (from + random.u8(0..4)) % states };
        edges.push(Edge::new(from.into(), to.into(), format!("{}/0", char::from(b'a' + input))));
    }
    Graph {
        title: format!("A machine with {states} states"),
        direction: Direction::LeftRight,
        nodes: (0..states).map(|state| Node::new(format!("s{state}"), Shape::Round)).collect(),
        edges,
        start: Some(0),
        legend: Vec::new(),
    }
}
